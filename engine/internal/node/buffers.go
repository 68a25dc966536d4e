package node

// MaxBufferedBytes is how much memory the records that producers have yet to deliver may take together. Kafka bounds
// only each producer's share, and by a setting.
const MaxBufferedBytes = 256 << 20

type buffers struct {
	held  map[ID]int64
	total int64
}

func (b *buffers) release(id ID) {
	b.total -= b.held[id]
	delete(b.held, id)
}

// BuffersFull reports that producers hold more than MaxBufferedBytes.
func (e *Env) BuffersFull() bool { return e.buffers.total > MaxBufferedBytes }

// Buffer notes how many bytes this actor's producer holds now.
func (c Context) Buffer(bytes int64) {
	b := &c.buffers
	if change := bytes - b.held[c.Self]; change != 0 {
		if b.held == nil {
			b.held = map[ID]int64{}
		}
		b.held[c.Self], b.total = bytes, b.total+change
	}
}

// BufferRoom is how many bytes it may hold, beside what the others do.
func (c Context) BufferRoom() int64 {
	return MaxBufferedBytes - c.buffers.total + c.buffers.held[c.Self]
}
