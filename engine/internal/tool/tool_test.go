package tool_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"kafkasandbox/engine"
	"kafkasandbox/engine/internal/tool"
	"kafkasandbox/engine/text"
)

// Exact output is compared with a real broker's in build/conformance. These tests cover what cannot be recorded there:
// timeouts, terminals, copies of a running tool, and the sandbox's own advice.

const createOrders = "kafka-topics.sh --create --topic orders --replica-assignment 1,2,3\n"

func mustRun(t *testing.T, sandbox *engine.Sandbox, script string) engine.Outcome {
	t.Helper()
	outcome := sandbox.Run("test", script)
	if !outcome.OK {
		t.Fatalf("%s\n%s%s", script, outcome.Stderr, outcome.Output())
	}
	return outcome
}

func withOrders(t *testing.T) *engine.Sandbox {
	t.Helper()
	sandbox := engine.New(1)
	mustRun(t, sandbox, createOrders)
	return sandbox
}

func wantWords(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func TestExamplesRunAndFlagsHaveHelp(t *testing.T) {
	for _, entry := range tool.Commands() {
		mustRun(t, withOrders(t), entry.Example)
		for _, flag := range entry.Flags {
			if flag.Shown() && text.M(flag.Help).Error() == flag.Help {
				t.Errorf("%s --%s has no help", entry.Name, flag.Name)
			}
		}
	}
}

func TestAdvice(t *testing.T) {
	for line, want := range map[string]string{
		"kafka-topics --describe --topic ordres":                                                           "Did you mean orders?",
		"kafka-topics --create --topic t --partition 3":                                                    "--partitions",
		"kafka-topics --create --topic t --config retention.mss=1":                                         "retention.ms?",
		"kafka-topics --list --zookeeper localhost:2181":                                                   "--bootstrap-server",
		"kafka-configs --alter --topic orders --add-config retention.mss=1":                                "retention.ms?",
		"kafka-console-producer --topic t --broker-list localhost:9092":                                    "Use --bootstrap-server",
		"kafka-configs --alter --broker 1 --add-config num.partitions=2":                                   "broker restart",
		"kafka-configs --describe --entity-type users":                                                     "only for topics",
		"kafka-console-producer --topic orders --compression-codec":                                        "does not model",
		"kafka-console-consumer --topic orders --formatter-property print.kye=true":                        "print.key?",
		"kafka-consumer-groups --reset-offsets --group g --topic orders --to-datetime 2027-01-01T00:00:00": "milliseconds",
		"printf '{\\n,}' > f.json; kafka-delete-records --offset-json-file f.json":                         "line 2",
		"kafka-producer-perf-test --topic t --num-records 50000000 --record-size 1 --throughput -1":        "--num-records",
	} {
		outcome := withOrders(t).Run("test", line)
		wantWords(t, outcome.Stderr+outcome.ErrorLine(), want)
	}
}

func TestToolsTimeOutWithoutBrokers(t *testing.T) {
	for _, test := range []struct {
		line, want string
		after      time.Duration
	}{
		{"kafka-topics --list", "Timed out waiting for a node assignment. Call: listTopics", time.Minute},
		{"kafka-topics --list --command-config quick.properties", "Timed out", 2 * time.Second},
		{"kafka-consumer-groups --describe --group g", "TimeoutException", 30 * time.Second},
		{"kafka-leader-election --election-type unclean --all-topic-partitions", "Timeout waiting for election results", 30 * time.Second},
		{"echo x | kafka-console-producer --topic orders", "not present in metadata after 60000 ms", time.Minute},
	} {
		sandbox := withOrders(t)
		mustRun(t, sandbox, "echo default.api.timeout.ms=2000 > quick.properties; broker crash 1; broker crash 2; broker crash 3")
		before := sandbox.Now()
		outcome := sandbox.Run("test", test.line)
		wantWords(t, outcome.Stdout+outcome.Stderr, test.want)
		if took := sandbox.Now().Sub(before); took.Round(time.Second) != test.after {
			t.Errorf("%s took %v, want %v", test.line, took, test.after)
		}
	}
}

func TestAdminClientFollowsFailover(t *testing.T) {
	got := mustRun(t, engine.New(1), `
kafka-topics --create --topic t --replica-assignment 1:2
seq 1 5 | kafka-console-producer --topic t
kafka-console-consumer --topic t --group g --from-beginning --max-messages 2 > read.txt
broker crash --coordinator-of g
kafka-consumer-groups --reset-offsets --group g --topic t --shift-by 1 --execute --export
kafka-get-offsets --topic t`)
	wantWords(t, got.Stdout, "t,0,3\n", "t:0:5\n")
}

func TestOnePartitionWithoutLeaderDoesNotHideTheOthers(t *testing.T) {
	got := mustRun(t, withOrders(t), "broker stop 2\nkafka-get-offsets --topic orders")
	if want := "orders:0:0\norders:2:0\n"; got.Stdout != want {
		t.Errorf("got %q, want %q", got.Stdout, want)
	}
	wantWords(t, got.Stderr, "Skip getting offsets for topic-partition orders-1")
}

func screen(sandbox *engine.Sandbox, id engine.TerminalID) string {
	var out strings.Builder
	for _, line := range sandbox.Scrollback(id, 100) {
		out.WriteString(line.Text + "\n")
	}
	return out.String()
}

func TestTypingInOneTerminalPrintsInAnother(t *testing.T) {
	const budget = 1_000_000
	sandbox := withOrders(t)
	typing := engine.FirstTerminal
	reading, err := sandbox.OpenTerminal()
	if err != nil {
		t.Fatal(err)
	}
	sandbox.Enter(reading, "kafka-console-consumer --topic orders --group g --property print.key=true")
	sandbox.Enter(typing, "kafka-console-producer --topic orders --property parse.key=true --property key.separator=:")
	sandbox.Advance(10*time.Second, budget)
	if terminal := sandbox.Terminal(typing); terminal.Prompt != ">" || !terminal.Reading {
		t.Errorf("the producer is not prompting: %+v", terminal)
	}
	sandbox.Enter(typing, "k:first")
	sandbox.Advance(2*time.Second, budget)
	// The second line is still lingering at Ctrl-C, and must not be lost.
	sandbox.Enter(typing, "k:second")
	sandbox.Interrupt(typing)
	sandbox.Advance(time.Second, budget)
	sandbox.Interrupt(reading)
	sandbox.Advance(time.Second, budget)
	wantWords(t, screen(sandbox, reading), "k\tfirst\nk\tsecond\n", "Processed a total of 2 messages")
	mustRun(t, sandbox, "expect group g members is 0; expect group g lag is 0")
}

func TestCopyOfRunningToolEndsAlike(t *testing.T) {
	const script = createOrders + `
seq 1 20 | kafka-console-producer --topic orders
kafka-producer-perf-test --topic orders --num-records 30 --record-size 5 --throughput 10 --transaction-duration-ms 1000
kafka-console-consumer --topic orders --group g --from-beginning --isolation-level read_committed
kafka-consumer-groups --reset-offsets --group g --all-topics --shift-by -1 --execute
kafka-consumer-groups --describe --all-groups`
	whole := mustRun(t, engine.New(1), script)
	wantWords(t, whole.Stderr, "Processed a total of 50 messages")
	sandbox := engine.New(1)
	run := sandbox.Start("test", script)
	for !sandbox.Continue(run, 7) {
		sandbox = sandbox.Copy()
	}
	if got := sandbox.Outcome(run); got.Stdout != whole.Stdout {
		t.Errorf("got:\n%s\nwant:\n%s", got.Output(), whole.Stdout)
	}
}

func TestPerfTestKeepsItsRate(t *testing.T) {
	got := mustRun(t, withOrders(t), "kafka-producer-perf-test --topic orders --num-records 1200 --record-size 1024 --throughput 100").Stdout
	lines := strings.Split(strings.TrimSpace(got), "\n")
	var count int
	var perSecond, megabytes float64
	if _, err := fmt.Sscanf(lines[len(lines)-1], "%d records sent, %f records/sec (%f MB/sec)", &count, &perSecond, &megabytes); err != nil {
		t.Fatal(err)
	}
	if len(lines) != 3 || count != 1200 || perSecond < 98 || perSecond > 101 || megabytes != 0.10 {
		t.Errorf("want two progress lines and 1200 records at 100 a second:\n%s", got)
	}
}

// Any mix of a tool's flags and awkward values ends, and leaves a cluster that still answers.
func TestRandomFlagsNeverCrash(t *testing.T) {
	values := []string{"", "0", "1", "-1", "2", "orders", "orders:0", "orders:", ":", ",", "g", "a=b", "=", "[", "1:2,", "plan.json", "99999999999999999999"}
	random := rand.New(rand.NewPCG(1, 2))
	for _, entry := range tool.Commands() {
		sandbox := withOrders(t)
		mustRun(t, sandbox, `echo '{"topics":[{"topic":"orders"}],"partitions":[{"topic":"orders","partition":-1,"offset":-7,"replicas":[1]}]}' > plan.json`)
		for range 150 {
			words := []string{entry.Name}
			for range 1 + random.IntN(5) {
				// The flags that matter most come first in the table.
				flag := entry.Flags[random.IntN(1+random.IntN(len(entry.Flags)))]
				if words = append(words, "--"+flag.Name); flag.Value != "" {
					words = append(words, values[random.IntN(len(values))])
				}
			}
			run := sandbox.Start("test", engine.Line(words...))
			if !sandbox.Continue(run, 50_000) {
				if entry.Name != "kafka-console-consumer" {
					t.Errorf("%q did not end", words)
				}
				sandbox.Cancel(run)
			}
		}
		mustRun(t, sandbox, "kafka-topics --list")
	}
}
