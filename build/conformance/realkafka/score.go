package realkafka

import (
	"encoding/json"
	"sync"
)

// score keeps what the real clients reported: the figures that no broker knows.
type score struct {
	sync.Mutex
	clients map[string]*clientScore
	groups  map[string]*groupScore
}

type clientScore struct {
	options   clientOptions
	lastError string

	acked  map[string][]storedRecord // by partition
	failed int

	processed map[string][]int64 // by partition, in the order processed
	positions map[string]int64   // of the assigned partitions; -1 when not known
}

type groupScore struct {
	generation int
	processed  int
	seen       map[string]map[int64]bool // by partition and offset
	// first is the lowest offset that the group has stood at in each partition.
	first map[string]int64
	ids   map[string]bool
	total int64
}

func newScore() *score {
	return &score{clients: map[string]*clientScore{}, groups: map[string]*groupScore{}}
}

func (s *score) reset() {
	s.Lock()
	defer s.Unlock()
	clear(s.clients)
	clear(s.groups)
}

func (s *score) start(name string, options clientOptions) {
	s.Lock()
	defer s.Unlock()
	s.clients[name] = &clientScore{options: options, acked: map[string][]storedRecord{}, processed: map[string][]int64{}}
	if s.groups[options.group] == nil {
		s.groups[options.group] = &groupScore{seen: map[string]map[int64]bool{}, first: map[string]int64{}, ids: map[string]bool{}}
	}
}

func (s *score) observe(event message) {
	s.Lock()
	defer s.Unlock()
	client := s.clients[event.Name]
	if client == nil {
		return
	}
	group := s.groups[client.options.group]
	switch event.Event {
	case "acked":
		client.acked[event.TopicPartition] = append(client.acked[event.TopicPartition], storedRecord{event.Offset, event.Value})
	case "failed":
		client.failed++
		client.lastError = event.Error
	case "error":
		client.lastError = event.Error
	case "state":
		client.positions = event.Positions
		group.generation = max(group.generation, event.Generation)
		for partition, position := range event.Positions {
			group.standAt(partition, position)
		}
	case "processed":
		client.processed[event.TopicPartition] = append(client.processed[event.TopicPartition], event.Offset)
		group.process(event, client.options)
	}
}

func (g *groupScore) standAt(partition string, offset int64) {
	if first, known := g.first[partition]; offset >= 0 && (!known || offset < first) {
		g.first[partition] = offset
	}
}

func (g *groupScore) process(event message, options clientOptions) {
	g.processed++
	g.standAt(event.TopicPartition, event.Offset)
	if g.seen[event.TopicPartition] == nil {
		g.seen[event.TopicPartition] = map[int64]bool{}
	}
	g.seen[event.TopicPartition][event.Offset] = true

	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(event.Value), &fields) != nil {
		return
	}
	if id := string(fields[options.dedupe]); options.dedupe != "" {
		if g.ids[id] {
			return
		}
		g.ids[id] = true
	}
	var amount int64
	if json.Unmarshal(fields[options.sum], &amount) == nil {
		g.total += amount
	}
}

func (g *groupScore) distinct() (count int) {
	for _, offsets := range g.seen {
		count += len(offsets)
	}
	return count
}
