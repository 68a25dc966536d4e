package engine

import (
	"slices"
	"strings"
	"testing"
	"time"

	"kafkasandbox/engine/internal/shell"
)

func TestWhatIsTypedInOneTerminalAppearsInAnother(t *testing.T) {
	s := withOrders(t)
	second, _ := s.OpenTerminal()
	s.Enter(second, "kafka-console-consumer.sh --topic orders")
	s.Enter(FirstTerminal, "kafka-console-producer.sh --topic orders")
	seconds(s, 5)
	if state := s.Terminal(FirstTerminal); !state.Reading || state.Prompt != ">" || s.NeedsClock() {
		t.Fatalf("the producer's terminal is %+v", state)
	}
	s.Enter(FirstTerminal, "echo $HOME")
	seconds(s, 2)
	s.EndInput(FirstTerminal)
	s.Interrupt(second)
	seconds(s, 1)
	wantScreen(t, s, FirstTerminal, "$ kafka-console-producer.sh --topic orders", ">echo $HOME")
	if shown := screen(s, second); !strings.HasSuffix(shown, "\necho $HOME\n^C\nProcessed a total of 1 messages\n") {
		t.Errorf("the consumer's terminal shows\n%s", shown)
	}
	if s.Terminal(FirstTerminal).Busy || s.Terminal(second).Busy {
		t.Error("a terminal is still busy")
	}
}

func TestAStatementCanSpanLines(t *testing.T) {
	s := New(DefaultSeed)
	for _, line := range []string{`echo a \`, `"b`, `c" |`, "cat", "cat <<END", "", "E", "END", "echo 'dropped"} {
		s.Enter(FirstTerminal, line)
	}
	if !s.Terminal(FirstTerminal).Continuing {
		t.Error("an open quote does not ask for more")
	}
	s.Interrupt(FirstTerminal)
	s.Enter(FirstTerminal, "echo z")
	wantScreen(t, s, FirstTerminal, `$ echo a \`, `> "b`, `> c" |`, "> cat", "a b", "c",
		"$ cat <<END", "> ", "> E", "> END", "", "E", "$ echo 'dropped", "> ^C", "$ echo z", "z")
	if history := s.History(FirstTerminal); len(history) != 3 || history[1] != "cat <<END\n\nE\nEND" {
		t.Errorf("the history is %q", history)
	}
}

func TestPastedLinesWaitTheirTurnAndGoOnAfterAFailure(t *testing.T) {
	s := New(DefaultSeed)
	s.Enter(FirstTerminal, "sleep 5\r\ncat nothing; echo a\r\nprintf b; printf c\r\n")
	wantScreen(t, s, FirstTerminal, "$ sleep 5")
	if moved := s.Tick(time.Millisecond, true, unlimited); moved != 5*time.Second {
		t.Errorf("a frame moved %v, where sleep should jump", moved)
	}
	wantScreen(t, s, FirstTerminal, "$ sleep 5", "$ cat nothing; echo a",
		"There is no file nothing; ls lists the files in the sandbox.", "a", "$ printf b; printf c", "bc")
}

func TestAPausedClockMovesOnlyForALineThatNeedsIt(t *testing.T) {
	s := withOrders(t)
	if s.Tick(time.Second, true, unlimited) != 0 {
		t.Error("a paused clock moved")
	}
	s.Enter(FirstTerminal, "consumer crash c1; wait group billing members is 0")
	if moved := s.Tick(time.Second, true, unlimited); moved != time.Second || !s.NeedsClock() {
		t.Errorf("a waiting line moved the clock by %v", moved)
	}
	before := s.Elapsed()
	for !s.Hurry(10) {
	}
	if took := s.Elapsed() - before; took < 40*time.Second || took > 45*time.Second || s.Terminal(FirstTerminal).Busy {
		t.Errorf("hurrying took %v, not the rest of the session timeout", took)
	}
}

func TestAButtonWorksWhileItsTerminalIsBusy(t *testing.T) {
	s := withOrders(t)
	s.Enter(FirstTerminal, "cat")
	good := s.Press(FirstTerminal, "producer send shop --value x && producer flush shop")
	bad := s.Press(FirstTerminal, "producer flush shpo")
	if outcome := s.Outcome(bad); !outcome.Done || outcome.OK || outcome.Cause.Error() != "There is no producer shpo. Did you mean shop?" {
		t.Errorf("the bad line gave %+v", outcome)
	}
	if s.Outcome(good).Done {
		t.Error("a flush ended without time passing")
	}
	if s.Hurry(unlimited); !s.Outcome(good).OK || !s.Terminal(FirstTerminal).Reading {
		t.Errorf("the good line gave %+v in %+v", s.Outcome(good), s.Terminal(FirstTerminal))
	}
}

func TestSkipCanPauseEndlessStreams(t *testing.T) {
	s := withOrders(t)
	mustRun(t, s, "producer send shop --rate 1; sleep 10.5")
	run := s.Press(FirstTerminal, SkipLine(24*time.Hour, s.EndlessStreams()))
	for !s.Outcome(run).Done {
		s.Tick(time.Millisecond, false, 1000)
	}
	wantOutput(t, s, "expect producer shop sent at-least 11 and sent at-most 12", "")
	if streams := s.EndlessStreams(); !slices.Equal(streams, []string{"shop"}) {
		t.Errorf("afterwards the streams are %v", streams)
	}
}

func TestCtrlCAtThePromptEndsBackgroundJobs(t *testing.T) {
	s := New(DefaultSeed)
	s.Enter(FirstTerminal, "sleep 1 && echo never &")
	if state := s.Terminal(FirstTerminal); state.Busy || state.Background != 1 || s.NeedsClock() {
		t.Errorf("the terminal is %+v", state)
	}
	s.Interrupt(FirstTerminal)
	seconds(s, 2)
	wantScreen(t, s, FirstTerminal, "$ sleep 1 && echo never &", "$ ^C")
}

func TestANewClusterEndsWhatElseIsRunning(t *testing.T) {
	s := withOrders(t)
	s.Enter(FirstTerminal, "kafka-console-consumer --topic orders")
	waiting := s.Press(FirstTerminal, "sleep 1h")
	seconds(s, 5)
	mustRun(t, s, "cluster; sleep 10")
	if cause := s.Outcome(waiting).Cause; s.Terminal(FirstTerminal).Busy || cause.ID != "shell.cluster-replaced" {
		t.Errorf("the button ended with %v in %+v", cause, s.Terminal(FirstTerminal))
	}
}

func TestScrollbackIsCappedAndSaysSo(t *testing.T) {
	s := New(DefaultSeed)
	s.Enter(FirstTerminal, "seq 6000; printf '%9000s' x")
	lines, state := s.Scrollback(FirstTerminal, 2), s.Terminal(FirstTerminal)
	if lines[0].Text != "6000" || len(lines[1].Text) != shell.MaxLineBytes || state.Lines != 6002 || state.Dropped != 6001-shell.KeptLines {
		t.Errorf("the terminal is %+v and ends with %q", state, lines[0].Text)
	}
	if s.Enter(FirstTerminal, "clear"); screen(s, FirstTerminal) != "" {
		t.Error("clear left lines")
	}
}

func TestStepStopsAtEachFact(t *testing.T) {
	s := withOrders(t)
	mustRun(t, s, "sleep 10; consumer crash c1")
	facts := s.world().Env.Facts.Count()
	for !s.StepToFact(10) {
	}
	if told := s.world().Env.Facts.Told.Since(0); s.world().Env.Facts.Count() == facts || told[len(told)-1].At != int64(s.world().Now()) {
		t.Errorf("the step ended at %v, where nothing was reported", s.Now())
	}
	quiet := New(DefaultSeed)
	if quiet.StepToFact(unlimited); quiet.Elapsed() != 10*time.Minute {
		t.Errorf("in a quiet cluster a step took %v", quiet.Elapsed())
	}
}

func TestTheHookSeesWhatLastsOnlyAMoment(t *testing.T) {
	s := withOrders(t)
	condition, err := ParseCondition("group @any state is completingrebalance")
	if err != nil {
		t.Fatal(err)
	}
	met := false
	s.OnChange(func() {
		_, holds := s.Check(condition)
		met = met || holds
	})
	s.Enter(FirstTerminal, "consumer start c2 --topic orders --group billing")
	revision := s.Revision()
	seconds(s, 60)
	if value, holds := s.Check(condition); !met || holds || value != "Stable" || s.Revision() == revision {
		t.Errorf("met is %v, and now the state is %s", met, value)
	}
}

func TestCompletion(t *testing.T) {
	s := withOrders(t)
	for line, want := range map[string]string{
		"prod":                                   "producer",
		"echo a | bin/kafka-topics.sh --cre":     "--create",
		"network d":                              "delay drop-reply",
		"producer flush ":                        "shop",
		"consumer seek c1 ":                      "orders-0 orders-1 orders-2",
		"consumer start c2 --commit a":           "auto after",
		"consumer start c2 --group g --gr":       "",
		"consumer start c2 --config max.poll.re": "max.poll.records=",
		"producer send shop --key 'a | b' --f":   "--file",
		"network cut shop c":                     "controller c1",
		"cat < sa":                               "sample.csv",
		"show group ":                            "billing",
		"wait group billing l":                   "lag",
		"expect group billing state is St":       "Stable",
		"expect topic orders records at-":        "at-least at-most",
		"help consumer re":                       "resume restart remove",
		"nonsense ":                              "",
	} {
		completion := s.Complete(line)
		var got []string
		for _, candidate := range completion.Candidates {
			got = append(got, candidate.Text)
		}
		if strings.Join(got, " ") != want || completion.From != strings.LastIndexByte(line, ' ')+1 {
			t.Errorf("%q completes from %d to %q, want %q", line, completion.From, got, want)
		}
	}
}
