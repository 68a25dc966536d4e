package conformance

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestDifference(t *testing.T) {
	for name, test := range map[string]struct {
		property, kafka, other string
		same                   bool
	}{
		"topic ids":               {"", "TopicId: NVzUUWheQRuBflfDG5vhcg\tx", "TopicId: yIw8xSuSQkqyp8eInTTF1A\tx", true},
		"coordinator's address":   {"", "g 127.0.0.1:28504  (1)      range", "g localhost:9092  (1)       range", true},
		"coordinator's id":        {"", "g 127.0.0.1:28504  (1)      range", "g 127.0.0.1:28504  (2)      range", false},
		"the wall clock":          {"", "CreateTime:1798913578411", "CreateTime:1798761600005", true},
		"a time that was given":   {"", "CreateTime:1577836800000", "CreateTime:1577836800001", false},
		"the kind of timestamp":   {"", "CreateTime:1798913578411", "LogAppendTime:1798913578411", false},
		"column widths":           {"", "GROUP  TOPIC", "GROUP TOPIC", false},
		"order":                   {"", "a\nb", "b\na", false},
		"any order":               {"any-order", "a\nb", "b\na", true},
		"any order, a row twice":  {"any-order", "a\nb", "b\na\na", false},
		"any word order":          {"any-word-order", "of [a], [b]", "of [b], [a]", true},
		"another word":            {"any-word-order", "of [a], [b]", "of [a], [c]", false},
		"interleaved":             {"any-interleaving", "P0\t1\nP1\t2\nP0\t3", "P1\t2\nP0\t1\nP0\t3", true},
		"reordered in partition":  {"any-interleaving", "P0\t1\nP0\t3", "P0\t3\nP0\t1", false},
		"another partition":       {"any-partition", "t:0:10\nt:1:0", "t:0:0\nt:1:10", true},
		"spread over partitions":  {"any-partition", "t:0:10\nt:1:0", "t:0:5\nt:1:5", false},
		"other brokers":           {"any-brokers", "Replicas: 1,2", "Replicas: 3,1", true},
		"fewer brokers":           {"any-brokers", "Replicas: 1,2", "Replicas: 3", false},
		"other measurements":      {"any-numbers", "1.5 ms", "20 ms", true},
		"other words and numbers": {"any-numbers", "1.5 ms", "20 s", false},
	} {
		difference := Difference(Statement{Properties: strings.Fields(test.property)}, Answer{Stdout: Lines(test.kafka)}, Answer{Stdout: Lines(test.other)})
		if (difference == "") != test.same {
			t.Errorf("%s: want same = %v, got %q", name, test.same, difference)
		}
	}
}

func TestErrorLinesAndStatusCountButNoiseDoesNot(t *testing.T) {
	kafka := Answer{Status: 1, Stderr: []string{
		"[2027-01-02 18:03:46,204] WARN [Producer clientId=p] retrying (org.apache.kafka.clients.NetworkClient)",
		"some.Exception: the cause", "Caused by: other.Exception", HelpLeftOut,
	}}
	if difference := Difference(Statement{}, kafka, Answer{Status: 1, Stderr: []string{"some.Exception: the cause"}}); difference != "" {
		t.Error(difference)
	}
	for _, other := range []Answer{
		{Status: 0, Stderr: []string{"some.Exception: the cause"}},
		{Status: 1, Stderr: []string{"some.Exception: another cause"}},
		{Status: 1, Stdout: []string{"some.Exception: the cause"}},
	} {
		if Difference(Statement{}, kafka, other) == "" {
			t.Errorf("%+v passed for Kafka's answer", other)
		}
	}
}

func TestARecordingFitsOnlyItsScenario(t *testing.T) {
	const script = "# comment\n! tool --flag #~ any-order\ncat <<END | tool\nline\nEND\n"
	scenario, err := parseScenario("s", []byte(script))
	want := []Statement{
		{Line: 2, Text: "tool --flag", MustFail: true, Properties: []string{"any-order"}},
		{Line: 3, Text: "cat <<END | tool\nline\nEND"},
	}
	if err != nil || !reflect.DeepEqual(scenario.Statements, want) {
		t.Fatalf("got %+v, %v", scenario.Statements, err)
	}

	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "recordings"), 0o755); err != nil {
		t.Fatal(err)
	}
	answers := []Answer{{Statement: want[0].Text, Stdout: []string{"", "$ padded "}, Stderr: []string{"no"}, Status: 1}, {Statement: want[1].Text}}
	if err := WriteRecording(dir, "s", answers); err != nil {
		t.Fatal(err)
	}
	if read, err := ReadRecording(dir, scenario); err != nil || !reflect.DeepEqual(read, answers) {
		t.Errorf("read back %+v, %v", read, err)
	}
	scenario.Statements[0].Text += " --more"
	if _, err := ReadRecording(dir, scenario); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("a changed statement gave %v", err)
	}
}
