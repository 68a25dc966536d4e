package ui

import (
	"testing"
	"time"
)

const ledger = "kafka-topics.sh --create --topic ledger --replica-assignment 1:2:3 --config min.insync.replicas=2\n"

func TestARetrysCopyIsCountedExplainedAndFound(t *testing.T) {
	s := openScreen(t, ledger+"producer start till --topic ledger --config enable.idempotence=false\nnetwork drop-reply till\n")
	s.click("producer.send:till")
	s.play(time.Second)
	s.expect("producer:till", "1 stored twice")
	s.expect("facts", "from offset 0, and again at offset 1")
	s.expect("topic:ledger", "a second copy")
	s.click("trouble.doubled:till")
	s.expect("stretches", "ledger-0, offset 1")
}

func TestAFollowerLeavesTheISRWhenItsCountdownEnds(t *testing.T) {
	s := openScreen(t, ledger+"producer start till --topic ledger\nsleep 5s\nnetwork cut broker-1 broker-3\nproducer send till\nsleep 1s\n")
	s.click("topic.show-replicas:ledger")
	// It is 30 s behind at about 35 s, and the leader checks every 15 s.
	s.expect("replica:ledger-0@3", "out of sync in 39 s")
	s.play(38 * time.Second)
	s.expect("lane:ledger-0", "3 of 3")
	s.play(2 * time.Second)
	s.expect("lane:ledger-0", "2 of 3")
}

func TestAConsumerSaysThatATransactionHoldsItBack(t *testing.T) {
	s := openScreen(t, ledger+`producer start till --topic ledger --config transactional.id=till
consumer start c --topic ledger --group g --config auto.offset.reset=earliest --config isolation.level=read_committed
producer begin till
producer send till
sleep 10s
`)
	s.expect("consumer:c", "waits for an open transaction")
	s.click("producer.commit:till")
	s.play(time.Second)
	s.expect("consumer:c", "reads partition 0")
}

func TestAGroupWhoseCoordinatorIsDownIsNotShownAsEmpty(t *testing.T) {
	s := openScreen(t, `kafka-topics --create --topic t --partitions 1
		consumer start c --topic t --group g
		wait group g state is Stable
		broker crash --coordinator-of g`)
	badge := func() string { return (&GroupCard{App: s.App, Group: &s.stage.Groups[0]}).state().words }
	if got := badge(); got != "No coordinator" {
		t.Errorf("with its coordinator down the group is %q", got)
	}
	if s.play(20 * time.Second); badge() != "Stable" {
		t.Errorf("with a new coordinator the group is %q", badge())
	}
}
