package engine

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"kafkasandbox/engine/internal/datafile"
	"kafkasandbox/engine/internal/export"
)

// numbered repeats text with 0, 1, 2 and so on in place of #.
func numbered(text string, count int) string {
	var all strings.Builder
	for n := range count {
		all.WriteString(strings.ReplaceAll(text, "#", strconv.Itoa(n)))
	}
	return all.String()
}

// The figures are written out, as docs/limits.md has them, so that a change to one is noticed here.
func TestEachSizePassesAtItsLimitAndIsRefusedPastIt(t *testing.T) {
	const producer = "producer start p --topic t\n"
	number := func(format string) func(int) string { return func(n int) string { return fmt.Sprintf(format, n) } }
	letters := func(format string) func(int) string {
		return func(n int) string { return fmt.Sprintf(format, strings.Repeat("x", n)) }
	}
	handler := func(body string) func(int) string {
		return number("cat > h.py <<EOF\n" + body + "\nEOF\ncode run h.py 'f(%d)'")
	}
	for name, limit := range map[string]struct {
		most    int
		script  func(int) string
		refusal string
	}{
		"brokers":    {50, number("cluster --brokers %d"), "from 1 to 50"},
		"added":      {50, func(n int) string { return "cluster --brokers 49" + strings.Repeat("; broker add", n-49) }, "1 to 50 brokers"},
		"partitions": {2500, number("kafka-topics --create --topic t --partitions %d"), "at most 2500 partitions"},
		"clients":    {1000, func(n int) string { return numbered("producer start p# --topic t\n", n) }, "at most 1000"},
		"name":       {100, letters("producer start %s --topic t"), "100"},
		"latency":    {100, number("cluster --latency %dms"), "100"},
		"duration":   {3650, number("sleep %dd"), "3650"},
		"count":      {1_000_000_000, number(producer + "producer send p --count %d"), "to 1000000000"},
		"rate":       {5_000_000, number(producer + "producer send p --rate %d"), "to 5000000"},
		"size":       {256 << 20, number(producer + "producer send p --size %d"), "to 268435456"},
		"streams": {100, func(n int) string {
			return producer + strings.Repeat("producer send p --rate 1\n", n)
		}, "100"},
		"records": {3_000_000, number(producer + "producer send p --count %d; producer flush p; producer send p"), "is full"},
		"seq":     {10_000_000, number("seq %d > /dev/null"), "at most 10000000"},
		"width":   {999_999, number("printf %%%ds a"), "does not know"},
		"file":    {255, letters("> %s"), "255"},
		"listed":  {10_000, number("kafka-topics --create --topic t; records find t --limit %d"), "10000"},
		"values": {6, func(n int) string {
			return "compare linger.ms" + numbered(" #", n) + " --rows 1"
		}, "2 to 6 values"},
		"compared consumers": {100, number("compare acks 0 1 --consumers %d --show-script"), "100"},
		"bits":               {1024, handler("def f(n):\n    return (1 << 500 << 500 << (n - 1001)) > 0"), "1024"},
	} {
		t.Run(name, func(t *testing.T) {
			mustRun(t, New(DefaultSeed), limit.script(limit.most))
			wantFailure(t, New(DefaultSeed), limit.script(limit.most+1), limit.refusal)
		})
	}
}

func TestAHandlerSendsSoMuchAndNoMore(t *testing.T) {
	for sends, want := range map[string]string{
		"range(1000):\n        send('t0')": "-", "range(1001):\n        send('t0')": "HandlerError",
		"range(100):\n        send('t%d' % i)": "-", "range(101):\n        send('t%d' % i)": "HandlerError",
	} {
		wantOutput(t, withOrders(t), "cat > h.py <<EOF\ndef handle(record, state):\n    for i in "+sends+"\nEOF\n"+
			"consumer restart c1 --handler h.py; producer send shop; sleep 20; show consumer c1 error", want+"\n")
	}
}

func TestTheLongestScriptRuns(t *testing.T) {
	// The mistake on its second line spares the parser the rest.
	longest := "echo read\n)" + strings.Repeat(" ", MaxScriptBytes-len("echo read\n)"))
	if outcome := New(DefaultSeed).Run("test", longest); outcome.Stdout != "read\n" {
		t.Errorf("it gave %q", outcome.Output())
	}
	if outcome := New(DefaultSeed).Run("test", longest+" "); outcome.Stdout != "" || !strings.Contains(outcome.ErrorLine(), "64 MB") {
		t.Errorf("one byte more gave %q", outcome.Output())
	}
}

func TestAnExportTakesSoMuchData(t *testing.T) {
	for extra, leftOut := range []bool{false, true} {
		s, file := New(DefaultSeed), "words\n"+strings.Repeat("x", export.MaxDataBytes-len("words\n")+extra)
		if err := s.AddFile("a.csv", []byte(file)); err != nil {
			t.Fatal(err)
		}
		mustRun(t, s, "producer start p --topic t; producer send p --file a.csv")
		noted := false
		for _, file := range s.Export().Files {
			noted = noted || file.Name == "README.md" && strings.Contains(file.Content, "32 MB")
		}
		if noted != leftOut {
			t.Errorf("with %d bytes too many, that the file is left out is %v", extra, noted)
		}
	}
}

func TestAnExportKeepsSoManySends(t *testing.T) {
	for extra, noted := range []bool{false, true} {
		_, notes := exported(t, "producer start p --topic t\n"+strings.Repeat("producer send p\n", 1000+extra))
		if strings.Contains(notes, "only its first") != noted {
			t.Errorf("with %d sends too many, the notes are %q", extra, notes)
		}
	}
}

func TestRecordsAreExportedUpToASize(t *testing.T) {
	const line = "producer flush p; records export t > /dev/null"
	s := New(DefaultSeed)
	mustRun(t, s, "producer start p --topic t\n"+sendMegabytes("p", 127)+line)
	wantFailure(t, s, sendMegabytes("p", 1)+line, "at most 128 MB")
}

func TestAVariantDoesSoMuchWork(t *testing.T) {
	// Printing the file's 6,888,896 bytes is charged as 26,909 events, so 8 million are passed at the 298th time.
	printing := func(times int) string {
		return "compare a 1 2 --script - <<'END'\necho {a}; seq 1000000 > f\n" + strings.Repeat("cat f > /dev/null\n", times-1) + "sleep 1\nEND"
	}
	s := New(DefaultSeed)
	s.driver.eventLimit *= 2
	mustRun(t, s, printing(295))
	wantFailure(t, s, printing(305), "8 million events")
}

// sendMegabytes orders records that really take that much memory, which padding does not.
func sendMegabytes(producer string, count int) string {
	return fmt.Sprintf("producer send %s --count %d --value %s\n", producer, 2*count, strings.Repeat("x", 1<<19))
}

func TestTheLogsHoldSoManyBytes(t *testing.T) {
	s := withOrders(t)
	mustRun(t, s, sendMegabytes("shop", 511)+"producer flush shop")
	wantFailure(t, s, sendMegabytes("shop", 2)+"producer flush shop; producer send shop", "or 512 MB")
}

func TestProducersHoldSoManyBytesTogether(t *testing.T) {
	s := withOrders(t)
	mustRun(t, s, numbered(`producer start p# --topic orders --config buffer.memory=9000000000; producer send p#; producer flush p#
		network cut p# broker-1; network cut p# broker-2; network cut p# broker-3
	`, 2))
	mustRun(t, s, sendMegabytes("p0", 200)+sendMegabytes("p1", 55)+"sleep 1")
	wantFailure(t, s, sendMegabytes("p1", 100_000)+"sleep 1", "at most 256 MB")
	mustRun(t, s, "producer crash p1\n"+sendMegabytes("p0", 55)+"sleep 1")
}

// The sizes that a large course might need are far below the limits, and have to work all at once.
func TestALargeClusterWorksWithAllItsSizesAtOnce(t *testing.T) {
	const rowBytes = 64
	s, rows := New(DefaultSeed), datafile.MaxBytes/rowBytes-1
	file := largeFile(rows)
	if err := s.AddFile("large.csv", append(file, strings.Repeat("\n", datafile.MaxBytes-len(file))...)); err != nil {
		t.Fatal(err)
	}
	mustRun(t, s, "cluster --brokers 30\n"+
		numbered("kafka-topics --create --topic t# --partitions 10 --replication-factor 3; producer start p# --topic t#\n", 200)+
		numbered("consumer start a# --topic t# --group g# --config auto.offset.reset=earliest\n", 200)+
		numbered("consumer start b# --topic t# --group g# --config auto.offset.reset=earliest\n", 100)+
		"producer send p0 --file large.csv\n"+
		numbered("producer send p# --count 6000 --key 'k{n}' --size 100\n", 200)+
		numbered("producer flush p#\n", 200)+
		"sleep 15; expect group @every lag is 0 and duplicates is 0; expect topic @every under-replicated is 0")
	wantOutput(t, s, "show cluster records", fmt.Sprintln(rows+200*6000))
}
