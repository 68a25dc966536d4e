package engine

import (
	"fmt"
	"strings"
	"testing"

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
