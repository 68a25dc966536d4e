package engine

import (
	"fmt"
	"strings"
	"testing"
)

const (
	naiveHandler = `def handle(record, state):
    state["total"] = state.get("total", 0) + json.loads(record.value)["amount"]
`
	carefulHandler = `def handle(record, state):
    event = json.loads(record.value)
    seen = state.setdefault("seen", set())
    if event["id"] not in seen:
        seen.add(event["id"])
        state["total"] = state.get("total", 0) + event["amount"]
`
	fromStart = " --config auto.offset.reset=earliest"
)

func withHandler(t testing.TB, code string) *Sandbox {
	t.Helper()
	s := New(DefaultSeed)
	if err := s.AddFile("h.py", []byte(code)); err != nil {
		t.Fatal(err)
	}
	if outcome := s.Run("setup", "kafka-topics --create --topic t\nproducer start p --topic t"); !outcome.OK {
		t.Fatal(outcome.ErrorLine())
	}
	return s
}

func TestOnlyAHandlerThatDropsRepeatsKeepsTheTotalRight(t *testing.T) {
	const send = `producer send p --count 100 --value '{"id": "e{n}", "amount": {n}}'` + "\n"
	// The amounts 0 to 99 make 4,950. The naive handler counts them twice, and the 30 before the crash (435) again.
	for code, total := range map[string]string{carefulHandler: "4950\n", naiveHandler: "10335\n"} {
		wantOutput(t, withHandler(t, code), send+send+`producer flush p
			consumer start c --topic t --group g --handler h.py --work 10ms --commit after`+fromStart+`
			wait group g processed is 30
			consumer crash c
			consumer restart c
			wait group g lag is 0
			expect group g processed is 230
			show group g total`, total)
	}
}

func TestAPoisonRecordBlocksUntilItGoesToADeadLetterTopic(t *testing.T) {
	s := withHandler(t, naiveHandler)
	mustRun(t, s, `printf '%s\n' '{"amount": 1}' '{"amount": 2}' oops '{"amount": 8}' '{"amount": 16}' | kafka-console-producer --topic t
		consumer start c --topic t --group g --handler h.py --commit after --config max.poll.records=1`+fromStart)
	for range 3 {
		mustRun(t, s, `wait consumer c error is HandlerError
			expect consumer c error-line is 2 and state is crashed
			expect group g committed t-0 is 2 and total is 3
			consumer restart c`)
	}
	wantOutput(t, s.Copy(), `consumer restart c --poll manual
		wait consumer c assigned is t-0
		consumer seek c t-0 3
		consumer poll c
		wait group g committed t-0 is 4
		show group g total`, "11\n")
	wantOutput(t, s, `cat > h.py <<'END'
def handle(record, state):
    event = json.decode(record.value, None)
    if event == None:
        print("set aside", record.offset)
        send("t.dead", key=record.key, value=record.value)
        return
    state["total"] = state.get("total", 0) + event["amount"]
END
		consumer restart c
		wait group g committed t-0 is 5
		show group g stored total
		consumer logs c
		kafka-console-consumer --topic t.dead --from-beginning`, "27\nset aside 2\noops\n")
}

func TestWhatAHandlerSendsToSeveralTopicsCommitsWithItsOffsets(t *testing.T) {
	s := withHandler(t, `def handle(record, state):
    send("a", value=record.value)
    send("b", value=record.value)
`)
	const read = "\nkafka-console-consumer --from-beginning --isolation-level read_committed --topic "
	wantOutput(t, s, `seq 1 6 | kafka-console-producer --topic t
		consumer start c --topic t --group g --handler h.py --work 1s --transactional-id x --config max.poll.records=2`+fromStart+`
		wait group g processed is 3
		sleep 500ms
		consumer crash c
		consumer restart c
		wait group g lag is 0
		expect topic a records is 7`+read+"a"+read+"b", strings.Repeat("1\n2\n3\n4\n5\n6\n", 2))
}

func TestAHandlerSeesTheWholeRecord(t *testing.T) {
	s := withHandler(t, "def handle(record, state):\n    print(record)\n")
	wantOutput(t, s, `producer send p --key k --tombstone --header a=1 --timestamp 1798761600123
		consumer start c --topic t --group g --handler h.py`+fromStart+`
		wait group g processed is 1
		show consumer c printed`,
		"Record(topic='t', partition=0, offset=0, key='k', value=None, headers=[('a', '1')], timestamp=1798761600123)\n")
}

func TestAHandlerIsReadHoweverItWasSaved(t *testing.T) {
	windows := strings.ReplaceAll(naiveHandler, "\n", "\r\n")
	wide := "\xff\xfe" + strings.Join(strings.Split(windows, ""), "\x00") + "\x00"
	for _, content := range []string{"\ufeff" + windows, wide, strings.ReplaceAll(naiveHandler, "    ", "\t")} {
		mustRun(t, withHandler(t, content), `producer send p --value '{"amount": 5}'
			consumer start c --topic t --group g --handler h.py`+fromStart+"\nwait group g total is 5")
	}
	wantFailure(t, withHandler(t, "# \xef\xf0\xe8\n"), "consumer start c --topic t --group g --handler h.py", "not a text file")
}

func TestAMistakeInTheFileLeavesTheRunningConsumerAlone(t *testing.T) {
	s := withHandler(t, naiveHandler)
	mustRun(t, s, "consumer start c --topic t --group g --handler h.py\nprintf 'x = 1\\nimport json\\n' > h.py")
	wantFailure(t, s, "consumer restart c", "h.py, line 2: There is no import here")
	mustRun(t, s, "expect consumer c state is running\nconsumer restart c --handler ''\nexpect consumer c handler is -")
}

func TestASlowHandlerHandsControlBackBetweenRecords(t *testing.T) {
	s := withHandler(t, "def handle(record, state):\n    for i in range(100000):\n        pass\n")
	mustRun(t, s, "producer send p --count 400\nproducer flush p\nconsumer start c --topic t --group g --handler h.py"+fromStart+"\nwait group g processed above 0")
	s.Advance(1e12, 1000)
	mustRun(t, s, "expect group g processed below 5")
}

func TestCodeRunCallsAFunction(t *testing.T) {
	s := withHandler(t, "print('loaded')\ndef half(n):\n    return 1 / n\n")
	wantOutput(t, s, "code run h.py 'half(2)'", "loaded\n0.5\n")
	wantFailure(t, s, "code run h.py 'half(0)'", "h.py, line 3: The code divides by zero")
}

func BenchmarkNaiveHandler(b *testing.B) { benchmarkHandler(b, naiveHandler) }

func BenchmarkCarefulHandler(b *testing.B) { benchmarkHandler(b, carefulHandler) }

func benchmarkHandler(b *testing.B, code string) {
	const records = 100_000
	for b.Loop() {
		b.StopTimer()
		s := withHandler(b, code)
		s.Run("fill", fmt.Sprintf(`producer send p --count %d --value '{"id": "e{n}", "amount": {n%%100}}'; producer flush p`, records))
		b.StartTimer()
		script := fmt.Sprintf("consumer start c --topic t --group g --handler h.py%s\nwait group g processed is %d", fromStart, records)
		if outcome := s.Run("read", script); !outcome.OK {
			b.Fatal(outcome.ErrorLine())
		}
	}
}
