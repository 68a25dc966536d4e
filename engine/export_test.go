package engine

import (
	"encoding/json"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func exported(t *testing.T, script string) (files map[string]string, notes string) {
	t.Helper()
	s := New(DefaultSeed)
	mustRun(t, s, script)
	before := s.Digest()
	setUp := s.Export()
	if s.Digest() != before {
		t.Error("the export changed the sandbox")
	}
	files = map[string]string{}
	for _, file := range setUp.Files {
		if _, twice := files[file.Name]; twice || path.Clean("/" + file.Name)[1:] != file.Name {
			t.Errorf("a file is named %q", file.Name)
		}
		files[file.Name] = file.Content
	}
	_, notes, _ = strings.Cut(files["README.md"], "no counterpart")
	return files, notes
}

func wantIn(t *testing.T, content string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(content, piece) {
			t.Errorf("%q is not in\n%s", piece, content)
		}
	}
}

func TestAnExportCarriesTheSettingsOver(t *testing.T) {
	files, notes := exported(t, `cluster --brokers 2 --config log.retention.hours=1
		kafka-topics --create --topic t --partitions 3 --replication-factor 2 --config cleanup.policy=compact,delete
		producer start p --topic t --client librdkafka --config acks=1 --config queue.buffering.max.ms=20
		producer send p --rate 2 --value tick
		producer send p --count 5 --key 'k{n%2}'
		producer restart p
		producer start P --topic t --config buffer.memory=100000
		consumer start c --topic t --group g --commit before --config group.protocol=consumer --config max.poll.records=4`)
	wantIn(t, files["compose.yaml"], `KAFKA_ADVERTISED_LISTENERS: "INTERNAL://kafka-2:19092,HOST://127.0.0.1:9093"`,
		`ports: ["127.0.0.1:9093:9092"]`, `KAFKA_LOG_RETENTION_HOURS: "1"`, `KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "2"`)
	wantIn(t, files["create-topics.sh"], "--topic=t --partitions 3 --replication-factor 2", "--config cleanup.policy=compact,delete")
	wantIn(t, files["produce-p.py"], "acks=1,", "linger_ms=20,", "support.Hashing(support.crc32)",
		"for n in range(5):\n    send(\"t\", key=\"k\" + str(n % 2), value=\"\")\n\nfor n in support.paced(support.for_ever(), per_second=2):")
	wantIn(t, files["produce-P-2.py"], `value="hello"`)
	wantIn(t, files["consume-c.py"], "enable_auto_commit=False", "max_poll_records=4,", "(consumer):\n    consumer.commit()\n    for record")
	wantIn(t, notes, "group.protocol=consumer", "buffer.memory=100000")
}

func TestUsersTextStaysTextInAnExport(t *testing.T) {
	const listStrings = `import ast, json, sys
print(json.dumps([node.value for code in json.load(sys.stdin) for node in ast.walk(ast.parse(code))
    if isinstance(node, ast.Constant) and isinstance(node.value, str)]))`
	awkward := []string{`"`, `'`, `'"`, `a"\`, "\"\n\x01\u2028😀", `""" + x + """`, "$(x) `y` ${z}", "../../up"}
	var script strings.Builder
	for i, words := range awkward {
		name := string(rune('a'+i)) + `/../"'`
		script.WriteString(Line("producer", "start", "p"+name, "--topic", "t") + "\n" +
			Line("producer", "send", "p"+name, "--key", "key"+words, "--header", "name"+words+"=header"+words) + "\n" +
			Line("consumer", "start", "c"+name, "--topic", "t", "--group", "group"+words, "--sum", "sum"+words) + "\n")
	}
	files, _ := exported(t, script.String())
	var programs []string
	for name, content := range files {
		if !regexp.MustCompile(`^[\w.-]+$`).MatchString(name) {
			t.Errorf("a file is named %q", name)
		}
		if strings.HasSuffix(name, ".py") {
			programs = append(programs, content)
		}
	}
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("reading the programs back needs python3")
	}
	input, _ := json.Marshal(programs)
	python := exec.CommandContext(t.Context(), "python3", "-X", "utf8", "-c", listStrings)
	python.Stdin = strings.NewReader(string(input))
	output, err := python.CombinedOutput()
	var literals []string
	if err != nil || json.Unmarshal(output, &literals) != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, words := range awkward {
		for _, place := range []string{"key", "name", "header", "group", "sum"} {
			if !slices.Contains(literals, place+words) {
				t.Errorf("Python does not read %q back", place+words)
			}
		}
	}
}
