// Package txn is the transaction coordinator: it gives out producer ids and epochs, remembers which partitions a
// transaction has touched, and ends it with markers. What a marker does to a log is the partition log's job.
package txn

import (
	"encoding/json"
	"slices"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// State is where a transactional id stands, under Kafka's name for it.
type State string

// The states.
const (
	Empty          State = "Empty"
	Ongoing        State = "Ongoing"
	PrepareCommit  State = "PrepareCommit"
	PrepareAbort   State = "PrepareAbort"
	CompleteCommit State = "CompleteCommit"
	CompleteAbort  State = "CompleteAbort"
)

// Transaction is the state of one transactional id, as it is written to the transaction log. Each change returns
// a new value, which counts only once the log has replicated it.
type Transaction struct {
	State    State
	Producer protocol.ProducerSession
	// Marker is the session that the markers carry. It differs from Producer only when the epochs have run out.
	Marker protocol.ProducerSession
	// EndedBy is the session whose own request ended the last transaction, so that its retry is recognised.
	// Its epoch is -1 when the coordinator ended it.
	EndedBy    protocol.ProducerSession
	Timeout    sim.Duration
	StartedAt  sim.Time
	Partitions []protocol.TopicPartition
}

var nobody = protocol.ProducerSession{ID: -1, Epoch: -1}

func (t Transaction) ending() bool { return t.State == PrepareCommit || t.State == PrepareAbort }

// initialized is the state for a new holder of the id. The higher epoch fences the one before.
func (t Transaction) initialized(timeout sim.Duration) Transaction {
	t.Producer.Epoch++
	return Transaction{State: Empty, Producer: t.Producer, EndedBy: nobody, Timeout: timeout}
}

func (t Transaction) withPartitions(now sim.Time, added []protocol.TopicPartition) Transaction {
	if t.State != Ongoing {
		t.State, t.StartedAt, t.Partitions = Ongoing, now, nil
	}
	all := slices.Concat(t.Partitions, added)
	slices.SortFunc(all, protocol.TopicPartition.Compare)
	t.Partitions = slices.Compact(all)
	return t
}

// prepared decides the outcome. The epoch rises with every ending, so a late write from this transaction can
// never slip into the next.
func (t Transaction) prepared(commit bool, by protocol.ProducerSession) Transaction {
	t.State, t.EndedBy = PrepareAbort, by
	if commit {
		t.State = PrepareCommit
	}
	t.Producer.Epoch++
	t.Marker = t.Producer
	return t
}

func (t Transaction) completed() Transaction {
	if t.Partitions = nil; t.State == PrepareCommit {
		t.State = CompleteCommit
	} else {
		t.State = CompleteAbort
	}
	return t
}

func (t Transaction) committing() bool { return t.State == PrepareCommit || t.State == CompleteCommit }

// timesOutAt is when an open transaction becomes due for an abort.
func (t Transaction) timesOutAt() sim.Time {
	if t.State != Ongoing {
		return sim.Never
	}
	return t.StartedAt.Add(t.Timeout)
}

func (t Transaction) encode() string {
	encoded, _ := json.Marshal(t) // Plain data always encodes.
	return string(encoded)
}

func decode(value string) (t Transaction, err error) {
	err = json.Unmarshal([]byte(value), &t)
	return t, err
}
