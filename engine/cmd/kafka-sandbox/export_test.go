package main

import (
	"archive/zip"
	"io/fs"
	"os"
	"strings"
	"testing"
)

func TestExportTakesTheFilesBesideTheScript(t *testing.T) {
	t.Chdir(t.TempDir())
	const code = "def handle(record, state):\n    pass\n"
	for name, content := range map[string]string{
		"a.sh": "producer start p --topic t; producer send p --file rows.csv\nconsumer start c --topic t --group g --handler h.py\nnetwork cut p broker-1",
		"h.py": code, "rows.csv": "a;b\r\n1;2\r\n",
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if _, _, status := invoke("", "export", "a.sh", "h.py"); status != statusMisused {
		t.Errorf("writing over h.py ended with status %d", status)
	}
	if stdout, stderr, _ := invoke("", "export", "a.sh"); !strings.Contains(stdout, "Network faults are left out") {
		t.Fatalf("got %q and %q", stdout, stderr)
	}
	archive, err := zip.OpenReader("kafka-setup.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = archive.Close() }()
	for name, want := range map[string]string{
		"handlers/h.py": code, "data/rows.csv": "a;b\r\n1;2\r\n",
		"data/rows.records.jsonl": `{"key":null,"value":"{\"a\":\"1\",\"b\":\"2\"}","timestamp":null}` + "\n",
	} {
		if got, err := fs.ReadFile(archive, "kafka-setup/"+name); string(got) != want {
			t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
		}
	}
}
