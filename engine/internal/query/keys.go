package query

import (
	"kafkasandbox/engine/internal/partlog"
	"kafkasandbox/engine/internal/record"
)

// Cache lets a question about a topic's keys read each record once, however often it is asked. It never changes an
// answer. Its zero value is empty.
type Cache struct{ topics map[string]*keyIndex }

// keyIndex is what the records read so far say about a topic's keys, headers and timestamps.
type keyIndex struct {
	// homes gives each key's partition, or several.
	homes                               map[string]int32
	split, keyless, tombstones          int64
	withHeaders, backdated, appendTimed int64
	read                                []readSoFar
}

const several = -1

// readSoFar is enough about one log to tell whether it has only grown since.
type readSoFar struct {
	start, records int64
	last           *record.Batch
	timestamp      int64
}

func (r *readSoFar) stillIn(log *partlog.Log) bool {
	if r.last == nil {
		return true
	}
	if log == nil || log.LogStartOffset() != r.start || log.RecordsBetween(r.start, r.last.NextOffset()) != r.records {
		return false
	}
	for batch := range log.Batches(r.last.LastOffset()) {
		return batch == r.last
	}
	return false
}

func (a *asked) keys() *keyIndex {
	partitions := partitionsOf(a.World, a.name)
	index := a.cache.topics[a.name]
	valid := index != nil && len(index.read) == len(partitions)
	for i := 0; valid && i < len(partitions); i++ {
		valid = index.read[i].stillIn(a.log(partitions[i]))
	}
	if !valid {
		index = &keyIndex{homes: map[string]int32{}, read: make([]readSoFar, len(partitions))}
		if a.cache.topics == nil {
			a.cache.topics = map[string]*keyIndex{}
		}
		a.cache.topics[a.name] = index
	}
	for _, tp := range partitions {
		if log := a.log(tp); log != nil {
			index.catchUp(tp.Partition, log)
		}
	}
	return index
}

func (k *keyIndex) catchUp(partition int32, log *partlog.Log) {
	read := &k.read[partition]
	read.start = log.LogStartOffset()
	from := read.start
	if read.last != nil {
		from = read.last.NextOffset()
	}
	for batch := range log.Batches(from) {
		read.last = batch
		for cursor := batch.Cursor(); batch.Control == record.Data && cursor.Next(); {
			if cursor.Offset >= from {
				if cursor.Timestamp < read.timestamp {
					k.backdated++
				}
				if batch.LogAppendTime {
					k.appendTimed++
				}
				read.records, read.timestamp = read.records+1, cursor.Timestamp
				k.note(partition, &cursor.Record)
			}
		}
	}
}

func (k *keyIndex) note(partition int32, r *record.Record) {
	if r.IsTombstone() {
		k.tombstones++
	}
	if r.Headers.Len() > 0 {
		k.withHeaders++
	}
	switch home, known := k.homes[r.Key.Text]; {
	case !r.Key.Present:
		k.keyless++
	case !known:
		k.homes[r.Key.Text] = partition
	case home != partition && home != several:
		k.homes[r.Key.Text] = several
		k.split++
	}
}
