package engine

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"kafkasandbox/engine/internal/shell"
)

func TestAScriptThatWouldNeverEndIsStopped(t *testing.T) {
	s := withOrders(t)
	wantFailure(t, s, "kafka-console-consumer --topic orders &\nwait", "test:2: This line would wait for ever: only Ctrl-C")
	wantFailure(t, s, "kafka-console-consumer --topic orders --max-messages 1", "nothing has happened")
	s.driver.eventLimit = 20_000
	wantOutput(t, s, "producer send shop --rate 1; sleep 10", "")
	wantFailure(t, s, "sleep 3650d", "limit on work")
	if replayed, err := Replay(s.Journal()); err != nil || replayed.Digest() != s.Digest() {
		t.Errorf("the replay of stopped scripts differs (%v)", err)
	}
}

func TestTheLimitOnWorkFallsAtOnePlaceForAnyBudget(t *testing.T) {
	digests := map[uint64]bool{}
	for _, budget := range []int{7, 200, unlimited} {
		s := withOrders(t)
		s.driver.eventLimit = 20_000
		run := s.Start("test", "network cut broker-1 broker-2; sleep 365d")
		for !s.Continue(run, budget) {
		}
		digests[s.Digest()] = true
	}
	if len(digests) != 1 {
		t.Errorf("three budgets gave %d sessions", len(digests))
	}
}

func TestATypedLineHasTheLimitOnWorkOfAScript(t *testing.T) {
	for name, rush := range map[string]func(*Sandbox){
		"in the page": func(s *Sandbox) { s.Tick(time.Millisecond, false, 500) },
		"hurried":     func(s *Sandbox) { s.Hurry(500) },
	} {
		s := withOrders(t)
		s.driver.eventLimit = 20_000
		for _, line := range []string{"network cut broker-1 broker-2; sleep 5m", "sleep 5m", "sleep 365d"} {
			for s.Enter(FirstTerminal, line); s.NeedsClock(); {
				rush(s)
			}
			if _, limits := s.LastLimit(); (limits == 1) != (line == "sleep 365d") {
				t.Errorf("%s, %d limits were met after %s", name, limits, line)
			}
		}
		if shown := screen(s, FirstTerminal); !strings.Contains(shown, "limit on work") {
			t.Errorf("%s, the terminal shows\n%s", name, shown)
		}
		if replayed, err := Replay(s.Journal()); err != nil || replayed.Digest() != s.Digest() {
			t.Errorf("%s, the replay differs (%v)", name, err)
		}
	}
}

func TestAMillionSynchronousSendsFitInAScript(t *testing.T) {
	const share = 200
	s := New(DefaultSeed)
	mustRun(t, s, "kafka-topics --create --topic t --partitions 12 --replication-factor 3; producer start p --topic t"+
		numbered("\nconsumer start c# --topic t --group g", 4)+"\nsleep 10")
	s.driver.eventLimit = MaxScriptEvents / share
	send := "producer send p --sync --key 'k{n}' --size 100 --count %d; producer flush p; wait group g processed at-least %[1]d"
	mustRun(t, s, fmt.Sprintf(send, 1_000_000/share))
	wantFailure(t, s, fmt.Sprintf(send, 1_500_000/share), "limit on work")
}

func TestWorkThatTakesFewEventsCountsToo(t *testing.T) {
	for _, script := range []string{
		strings.Repeat("seq 100000 > /dev/null\n", 1000),
		strings.Repeat("ls\n", 10_000),
		"producer send shop --size 2000000 --count 1000000000; producer flush shop",
		"producer send shop --size 500000 --count 100; producer flush shop; kafka-console-consumer --topic orders --from-beginning > /dev/null",
	} {
		s := withOrders(t)
		s.driver.eventLimit = 50_000
		run := s.Start("test", script)
		if s.Continue(run, 100) {
			t.Errorf("%.60q ended within a small budget", script)
		}
		if s.Continue(run, unlimited); !strings.Contains(s.Outcome(run).ErrorLine(), "limit on work") {
			t.Errorf("%.60q ended with %q", script, s.Outcome(run).ErrorLine())
		}
	}
}

func TestALineThatRestsAfterMuchOutputEnds(t *testing.T) {
	s := New(DefaultSeed)
	if s.Enter(FirstTerminal, "seq 1000000 > a\necho next"); s.Terminal(FirstTerminal).Running != "seq 1000000 > a" {
		t.Errorf("the terminal is %+v", s.Terminal(FirstTerminal))
	}
	if moved := s.Tick(time.Second, true, unlimited); moved != time.Microsecond {
		t.Errorf("the clock moved by %v", moved)
	}
	wantScreen(t, s, FirstTerminal, "$ seq 1000000 > a", "$ echo next", "next")
}

func TestFillingTheStoreFailsTheRunningLine(t *testing.T) {
	s := withOrders(t)
	wantFailure(t, s, "consumer stop c1; producer send shop --count 100000000\nproducer flush shop", "test:2: The sandbox is full")
	wantFailure(t, s, "producer send shop --count 100000\necho never", "test:1: The sandbox is full")
	mustRun(t, s, "expect topic orders records at-least 3000000; sleep 8d; expect topic orders records is 0")
	if _, count := s.LastLimit(); count != 1 {
		t.Errorf("the clock met %d limits, want 1", count)
	}
}

func TestTheClockHasAnEnd(t *testing.T) {
	s := New(DefaultSeed)
	mustRun(t, s, "cluster --start 2199-12-31T23:59:00Z; sleep 59")
	wantFailure(t, s, "sleep 2", "2199")
	wantFailure(t, s, "wait cluster topics is 1", "2199")
	if seconds(s, 5); s.Now().Year() != 2200 {
		t.Errorf("the clock is at %v", s.Now())
	}
}

func TestFilesAndOutputAreBounded(t *testing.T) {
	s := New(DefaultSeed)
	half := make([]byte, MaxFileBytes/2)
	for _, name := range []string{"a", "b", "b"} {
		if err := s.AddFile(name, half); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.AddFile("c", []byte("x")); err == nil || len(s.Files()) != 3 {
		t.Errorf("one byte too many gave %v and the files %v", err, s.Files())
	}
	wantFailure(t, s, "echo x >> a", "does not fit")
	wantOutput(t, s, "cat a b | cat > /dev/null", "")
	wantFailure(t, s, "cat a b sample.csv | sleep 1", "output is larger")

	s = New(DefaultSeed)
	for i := range shell.MaxFiles {
		mustRun(t, s, fmt.Sprintf("> file-%d", i))
	}
	wantFailure(t, s, "> one-more", "at most 200 files")
}

func TestJobsAndTerminalsAreBounded(t *testing.T) {
	s := New(DefaultSeed)
	mustRun(t, s, strings.Repeat("sleep 1 &\n", shell.MaxJobs-1)+"wait")
	mustRun(t, s, strings.Repeat("echo &\n", 2*shell.MaxJobs))
	wantFailure(t, s, strings.Repeat("sleep 1 &\n", shell.MaxJobs), "at most 200 jobs")
	for open := 1; open <= shell.MaxTerminals; open++ {
		if _, err := s.OpenTerminal(); (err == nil) != (open < shell.MaxTerminals) {
			t.Errorf("with %d terminals open, another gave %v", open, err)
		}
	}
}
