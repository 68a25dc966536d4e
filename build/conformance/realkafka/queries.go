package realkafka

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const none = "-"

// ask answers a query from the real cluster and from what the real clients reported.
func (r *Referee) ask(ctx context.Context, q query) (string, error) {
	if value, ok := r.score.answer(q); ok {
		return value, nil
	}
	switch q.kind + " " + q.field {
	case "topic partitions":
		partitions, err := r.partitionsOf(ctx, q.name)
		return strconv.Itoa(len(partitions)), err
	case "topic records":
		return numeral(r.topicRecords(ctx, q.name))
	case "partition start", "partition high-watermark", "partition last-stable":
		return numeral(r.offset(ctx, q.name, q.field))
	case "partition leader", "partition replicas", "partition isr":
		reply, err := r.java.call(ctx, request{Op: "partition", Name: q.name})
		p := reply.Partition
		return map[string]string{"leader": orNone(p.Leader), "replicas": list(p.Replicas), "isr": list(slices.Sorted(slices.Values(p.Isr)))}[q.field], err
	case "partition end", "partition segments":
		reply, err := r.java.call(ctx, request{Op: "log", Name: q.name})
		return map[string]string{"end": orNone(reply.Log.End), "segments": orNone(reply.Log.Segments)}[q.field], err
	case "partition offsets", "partition records":
		stored, _, err := r.stored(ctx, q.name)
		return map[string]string{"offsets": list(slices.Sorted(maps.Keys(stored))), "records": orNone(len(stored))}[q.field], err
	case "producer lost":
		return numeral(r.lost(ctx, q.name))
	}
	if q.kind == "group" {
		return r.askCoordinator(ctx, q)
	}
	return "", fmt.Errorf("the recorder cannot answer %v", q)
}

func (r *Referee) askCoordinator(ctx context.Context, q query) (string, error) {
	reply, err := r.java.call(ctx, request{Op: "group", Name: q.name})
	if err != nil {
		return "", err
	}
	switch group := reply.Group; q.field {
	case "state":
		return group.State, nil
	case "members":
		return orNone(group.Members), nil
	case "idle":
		return orNone(group.Idle), nil
	case "coordinator":
		return orNone(group.Coordinator), nil
	case "committed":
		return offsetIn(group.Committed, q.partition), nil
	case "lag":
		return numeral(r.lag(ctx, q.name, group.Committed))
	case "missed":
		return numeral(r.missed(ctx, q.name, group.Committed))
	}
	return "", fmt.Errorf("the recorder cannot answer %v", q)
}

// answer serves the queries that need no broker.
func (s *score) answer(q query) (value string, ok bool) {
	s.Lock()
	defer s.Unlock()
	if g := s.groups[q.name]; q.kind == "group" && g != nil {
		number, ok := map[string]int{
			"generation": g.generation, "processed": g.processed, "distinct": g.distinct(),
			"duplicates": g.processed - g.distinct(), "total": int(g.total),
		}[q.field]
		return orNone(number), ok
	}
	if c := s.clients[q.name]; (q.kind == "producer" || q.kind == "consumer") && c != nil {
		value, ok = map[string]string{
			"acked": orNone(countAll(c.acked)), "failed": orNone(c.failed), "error": cmp.Or(c.lastError, none),
			"processed": orNone(countAll(c.processed)), "offsets": list(c.processed[q.partition]),
			"assigned": list(slices.SortedFunc(maps.Keys(c.positions), comparePartitions)), "position": offsetIn(c.positions, q.partition),
		}[q.field]
	}
	return value, ok
}

func (r *Referee) partitionsOf(ctx context.Context, topic string) ([]string, error) {
	reply, err := r.java.call(ctx, request{Op: "topic", Name: topic})
	partitions := make([]string, reply.Topic.Partitions)
	for i := range partitions {
		partitions[i] = topic + "-" + strconv.Itoa(i)
	}
	return partitions, err
}

func (r *Referee) offset(ctx context.Context, partition, field string) (int64, error) {
	reply, err := r.java.call(ctx, request{Op: "offset", Name: partition, Field: field})
	return reply.Offset, err
}

// stored gives the values of the leader's data records by offset, and its log start offset.
func (r *Referee) stored(ctx context.Context, partition string) (values map[int64]string, start int64, err error) {
	if start, err = r.offset(ctx, partition, "start"); err != nil {
		return nil, 0, err
	}
	reply, err := r.java.call(ctx, request{Op: "log", Name: partition})
	values = map[int64]string{}
	for _, record := range reply.Log.Records {
		if record.Offset >= start {
			values[record.Offset] = record.Value
		}
	}
	return values, start, err
}

func (r *Referee) topicRecords(ctx context.Context, topic string) (count int64, err error) {
	partitions, err := r.partitionsOf(ctx, topic)
	for _, partition := range partitions {
		stored, _, err := r.stored(ctx, partition)
		if err != nil {
			return 0, err
		}
		count += int64(len(stored))
	}
	return count, err
}

// lost counts acknowledged records whose offset is now empty or holds another value.
func (r *Referee) lost(ctx context.Context, producer string) (count int64, err error) {
	r.score.Lock()
	acked := maps.Clone(r.score.clients[producer].acked)
	r.score.Unlock()
	for partition, records := range acked {
		stored, start, err := r.stored(ctx, partition)
		if err != nil {
			return 0, err
		}
		for _, record := range records {
			if value, there := stored[record.Offset]; record.Offset >= start && (!there || value != record.Value) {
				count++
			}
		}
	}
	return count, nil
}

// lag is -1 while a followed partition holds records and has no commit.
func (r *Referee) lag(ctx context.Context, group string, committed map[string]int64) (lag int64, err error) {
	followed := slices.Collect(maps.Keys(committed))
	for _, c := range r.clients {
		for _, topic := range c.options.topics {
			if c.options.group == group {
				partitions, err := r.partitionsOf(ctx, topic)
				if err != nil {
					return 0, err
				}
				followed = append(followed, partitions...)
			}
		}
	}
	slices.Sort(followed)
	for _, partition := range slices.Compact(followed) {
		end, err := r.offset(ctx, partition, "high-watermark")
		commit, has := committed[partition]
		if err != nil || !has && end > 0 {
			return -1, err
		}
		lag += end - commit
	}
	return lag, nil
}

// missed counts the data records, stored or deleted, between the group's first position and its
// commit or last processed record that it never processed. It does not know aborted records.
func (r *Referee) missed(ctx context.Context, name string, committed map[string]int64) (count int64, err error) {
	r.score.Lock()
	group := r.score.groups[name]
	first, seen := maps.Clone(group.first), map[string][]int64{}
	for partition, offsets := range group.seen {
		seen[partition] = slices.Sorted(maps.Keys(offsets))
	}
	r.score.Unlock()
	for partition, from := range first {
		stored, start, err := r.stored(ctx, partition)
		if err != nil {
			return 0, err
		}
		reached := slices.Max(append([]int64{committed[partition]}, seen[partition]...))
		for offset := from; offset < reached; offset++ {
			_, processed := slices.BinarySearch(seen[partition], offset)
			if _, there := stored[offset]; !processed && (there || offset < start) {
				count++
			}
		}
	}
	return count, nil
}

func countAll[T any](byPartition map[string][]T) (count int) {
	for _, items := range byPartition {
		count += len(items)
	}
	return count
}

func comparePartitions(a, b string) int {
	topicOf := func(partition string) string { return partition[:strings.LastIndex(partition, "-")] }
	return cmp.Or(strings.Compare(topicOf(a), topicOf(b)), cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

func offsetIn(offsets map[string]int64, partition string) string {
	if offset, ok := offsets[partition]; ok {
		return orNone(offset)
	}
	return none
}

func numeral(number int64, err error) (string, error) { return orNone(number), err }

func orNone[N int | int64](number N) string {
	if number < 0 {
		return none
	}
	return strconv.FormatInt(int64(number), 10)
}

func list[T any](items []T) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = fmt.Sprint(item)
	}
	return cmp.Or(strings.Join(texts, ","), none)
}
