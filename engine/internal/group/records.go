package group

import (
	"encoding/json"
	"strings"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
)

// The records of __consumer_offsets are keyed as Kafka keys them, so that compaction keeps the latest of each thing.
// They are text where Kafka's are binary: a key is KIND/SUBJECT/GROUP and a value is JSON.
const (
	groupRecord  = "group"
	memberRecord = "member"
	offsetRecord = "offset"
)

func groupKey(name string) string { return groupRecord + "//" + name }

func memberKey(name, id string) string {
	return memberRecord + "/" + strings.ReplaceAll(id, "/", "%2F") + "/" + name
}

func offsetKey(name string, tp protocol.TopicPartition) string {
	return offsetRecord + "/" + tp.String() + "/" + name
}

func parseKey(key string) (kind, subject, name string) {
	kind, rest, _ := strings.Cut(key, "/")
	subject, name, _ = strings.Cut(rest, "/")
	return kind, subject, name
}

// savedGroup is the value of a group's record. A classic group is saved whole, once a generation; under KIP-848
// members change one at a time and have records of their own.
type savedGroup struct {
	header
	Members []*member `json:",omitempty"`
}

func encode[T savedGroup | *member | commit](value T) record.Bytes {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // These types hold only strings and integers.
	}
	return record.Of(string(text))
}

func (t *turn) write(key string, value record.Bytes) {
	t.records.Append(&record.Record{Timestamp: t.Now.Millis(), Key: record.Of(key), Value: value})
}

// saveMembership writes what has changed. After a failure the marks stay, so the next turn tries again.
func (t *turn) saveMembership() protocol.Error {
	g := t.group
	if g == nil {
		return protocol.None
	}
	for _, id := range g.departed {
		t.write(memberKey(g.name, id), record.Null)
	}
	if g.unsaved {
		saved := savedGroup{header: g.header}
		if g.isClassic() {
			saved.Members = g.members
		}
		t.write(groupKey(g.name), encode(saved))
	}
	if !g.isClassic() {
		for _, m := range g.members {
			if m.unsaved {
				t.write(memberKey(g.name, m.ID), encode(m))
			}
		}
	}
	if t.records.Count() == 0 {
		return protocol.None
	}
	if err := t.flush(); err != protocol.None {
		return err
	}
	g.unsaved, g.departed = false, nil
	for _, m := range g.members {
		m.unsaved = false
	}
	return protocol.None
}
