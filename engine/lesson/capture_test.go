package lesson

import (
	"slices"
	"strings"
	"testing"
	"time"

	"kafkasandbox/engine"
)

func TestACapturedSetupMakesTheSameWorld(t *testing.T) {
	const rows = "key,note\r\nEND,\"```\"\r\nb,'$x' \\\r\n"
	sandbox := engine.New(engine.DefaultSeed)
	sandbox.Advance(5*time.Hour, engine.MaxScriptEvents)
	enter := func(lines ...string) {
		for _, line := range lines {
			sandbox.Enter(engine.FirstTerminal, line)
			sandbox.Advance(2*time.Second, engine.MaxScriptEvents)
		}
	}
	enter(`kafka-topics.sh --create \`, "--topic t --partitions 2", "kafka-topix", "kafka-console-producer.sh --topic t", "END", "cluster")
	sandbox.EndInput(engine.FirstTerminal)
	for name, content := range map[string]string{"my rows.csv": inUTF16(rows), "old.csv": "\xea\xeb\xfe\xf7\n"} {
		if err := sandbox.AddFile(name, []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	enter("kafka-console-consumer.sh --topic t --from-beginning")
	sandbox.Interrupt(engine.FirstTerminal)
	sandbox.Press(engine.FirstTerminal, "producer start p --topic t")
	enter("producer send p --file 'my rows.csv' --key-column key", "consumer start c --topic t --group g --config auto.offset.reset=earliest", "", "", "", "")

	script, leftOut := new(Worker).Capture(sandbox.Journal())
	if !slices.Equal(leftOut, []string{"old.csv", "kafka-topix"}) || strings.Contains(script, "sleep 5h") {
		t.Errorf("left out %q of:\n%s", leftOut, script)
	}
	made, problem := new(Worker).ownWorld(mustParse(t, "# T\n## S\n### Setup\n"+Fenced(script)), 0)
	if problem != nil {
		t.Fatal(problem)
	}
	for query, want := range map[string]string{"topic t partitions": "2", "topic t records": "4", "group g processed": "4", "group g lag": "0"} {
		if got, _ := made.Ask(query); got != want {
			t.Errorf("%s is %s, want %s, after:\n%s", query, got, want, script)
		}
	}
	if got, _ := made.File("my rows.csv"); got != Cleaned(rows) {
		t.Errorf("the file became %q", got)
	}
}

func TestDataInCodeBlocksIsNotMarkup(t *testing.T) {
	flood := strings.Repeat("a_b\n", maxMarkup+1)
	for source, fits := range map[string]bool{
		"```sh\n" + flood + "```\n":      true,
		"````\n```\n" + flood + "````\n": true,
		"```\n```\n" + flood:             false,
		"~~~\n```\n~~~\n" + flood:        false,
		"  ```\n```\n" + flood:           false,
		"```\n  ```\n" + flood:           false,
		"``` `\n" + flood:                false,
	} {
		if _, err := Text(source); (err == nil) != fits {
			t.Errorf("%.14q: %v", source, err)
		}
	}
}
