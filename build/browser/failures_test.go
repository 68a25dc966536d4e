package browser_test

import (
	"strings"
	"testing"

	"kafkasandbox/build/browser"
)

func TestLoseAnAcknowledgedRecordThenPreventIt(t *testing.T) {
	p := browser.Open(t, browser.Options{})
	startAfresh(p)
	p.Choose("time.speed", "Speed 0.1×") // The leader must crash before it drops its followers from the ISR.
	create(p, "+ Topic", "topic", "ledger", "partitions", "1", "min.insync.replicas", "2")
	create(p, "+ Producer", "name", "till", "acks", "1")
	p.Click("topic.show-replicas:ledger")
	onPartition := func(action string) {
		p.Click("partition.menu:ledger-0")
		p.Click(action + ":ledger-0")
	}
	send(p, "till", "safe")
	p.WaitForTextIn("producer:till", "1 acknowledged")

	onPartition("partition.stall")
	send(p, "till", "doomed")
	p.WaitForTextIn("producer:till", "2 acknowledged")
	p.WaitForTextIn("topic:ledger", "not replicated yet")
	onPartition("partition.crash-leader")
	skip(p, "1 min")
	p.Click("producer:till >> 1 lost")
	p.Click("stretches >> ledger-0, offset 1")
	p.Locate("record:ledger-0@lost:1")

	p.Click("Heal the network")
	p.Click("lane:ledger-0 >> Start")
	skip(p, "1 min")
	p.WaitForTextIn("lane:ledger-0", "3 of 3 replicas in sync")
	choose(p, "till", "producer.settings")
	submit(p, "acks", "all")

	onPartition("partition.stall")
	send(p, "till", "kept")
	p.WaitForTextIn("topic:ledger", "not replicated yet")
	p.WaitForTextIn("producer:till", "0 acknowledged")
	onPartition("partition.crash-leader")
	skip(p, "1 min")
	p.WaitForTextIn("producer:till", "1 acknowledged")
	if card := p.Text("producer:till"); strings.Contains(card, "lost") {
		t.Errorf("acks=all lost a record: %q", card)
	}
	if copies := strings.Count(p.Text("lane:ledger-0"), "kept"); copies != 3 {
		t.Errorf("the record is on %d brokers, want the crashed leader and both others", copies)
	}
}

func TestDoubleATotalThenMendIt(t *testing.T) {
	p := browser.Open(t, browser.Options{})
	startAfresh(p)
	create(p, "+ Topic", "topic", "payments", "partitions", "1")
	create(p, "+ Producer", "name", "till")
	create(p, "producer.stream:till", "rate", "100", "count", "3") // Each has an id of its own and an amount of 10.

	crashBeforeCommit := func(group, consumer string, more ...string) {
		create(p, "+ Group", append([]string{"group", group, "name", consumer, "commit", "never", "sum", "amount"}, more...)...)
		p.WaitForTextIn("group:"+group, "total 30")
		choose(p, consumer, "consumer.crash")
		p.Click("consumer:" + consumer + " >> Start again")
		skip(p, "1 min")
		p.WaitForTextIn("group:"+group, "6 processed")
	}
	crashBeforeCommit("naive", "n1")
	p.WaitForTextIn("group:naive", "total 60")
	p.Click("group:naive >> 3 duplicates")
	p.Click("stretches >> payments-0, offsets 0–2")
	p.Click("record:payments-0:1")
	p.WaitForTextIn("inspector", "naive: 2 times, by n1, n1")
	p.Click("sheet.close")

	crashBeforeCommit("careful", "k1", "dedupe", "id")
	if total := p.Text("group:careful >> total"); total != "total 30" {
		t.Errorf("with repeats dropped the card reads %q", total)
	}
}

func TestWatchACompaction(t *testing.T) {
	p := browser.Open(t, browser.Options{})
	startAfresh(p)
	p.Choose("time.speed", "Speed 0.1×")
	create(p, "+ Topic", "topic", "stock", "partitions", "1", "cleanup.policy", "compact", "segment.ms", "30000")
	create(p, "+ Producer", "name", "clerk")
	for _, key := range []string{"a", "b", "a", "a"} {
		send(p, "clerk", key)
	}
	skip(p, "1 min")
	p.WaitForTextIn("lane:stock-0", "0 a 1 b 2 a 3 a 4 next")

	// The tombstone opens a new segment, which lets the cleaner at the old one.
	p.Type("key:clerk", "b")
	choose(p, "clerk", "producer.tombstone")
	skip(p, "1 min")
	p.WaitForTextIn("lane:stock-0", "0 gap 1 b 2 gap 3 a 4 b 5 next")
	p.WaitForTextIn("topic:stock", "tombstone: deletes its key")
	p.WaitForTextIn("facts", "ompact")
}
