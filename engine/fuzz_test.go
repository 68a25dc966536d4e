package engine

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// FuzzCommands gives any text to a small world, as a script and as typed lines. It may be refused, but the sandbox
// must come back within its budget of events, and still run and draw.
func FuzzCommands(f *testing.F) {
	const events, longest = 1500, 2000
	for _, line := range commandSamples(f) {
		f.Add(line, false)
	}
	f.Add("kafka-console-producer --topic orders --property parse.key=true --property key.separator=:\na:1\n", true)
	// The parser gives its error twice for an open here-document in the background.
	f.Add("cat <<EOF > a && ! cat b 2>&1 | cat >> a &\nx\nEOF\nwait", true)

	base := New(DefaultSeed)
	if outcome := base.Run("set-up", fuzzedWorld); !outcome.OK {
		f.Fatal(outcome.ErrorLine())
	}
	base.driver.eventLimit = events
	f.Fuzz(func(t *testing.T, lines string, typed bool) {
		if len(lines) > longest {
			t.Skip()
		}
		s := base.Copy()
		s.Complete(lines)
		if typed {
			s.Enter(FirstTerminal, lines)
			s.Advance(time.Minute, events)
			s.Interrupt(FirstTerminal)
		} else if outcome := s.Run("fuzz", lines); !outcome.Done || outcome.OK != (outcome.ErrorLine() == "") {
			t.Fatalf("the script ended as %+v", outcome)
		}
		s.Advance(time.Second, events/10)
		s.Stage()
		screen(s, FirstTerminal)
	})
}

const fuzzedWorld = `cluster --config offsets.topic.num.partitions=1 --config transaction.state.log.num.partitions=1 --config group.initial.rebalance.delay.ms=0
kafka-topics --create --topic orders --partitions 2 --replication-factor 2
producer start shop --topic orders
producer send shop --count 6 --key 'k{n%3}' --value '{"amount":{n}}'
consumer start c1 --topic orders --group billing --config auto.offset.reset=earliest
wait group billing processed is 6`

// commandSamples are the example of every command, and the lines of the test scripts.
func commandSamples(f *testing.F) (lines []string) {
	for _, command := range table().Commands {
		lines = append(lines, command.Example)
	}
	scripts, _ := filepath.Glob("testdata/*.sh")
	for _, name := range scripts {
		script, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		lines = append(lines, strings.Split(string(script), "\n")...)
	}
	return lines
}
