package fact

// How many facts and flights are kept. Older ones are dropped, and the numbering shows how many.
const (
	KeptFacts   = 500
	KeptRoutine = 32
	KeptFlights = 64
)

// Log keeps the latest facts.
type Log struct {
	// Told holds notices and warnings, and Routine the rest.
	Told    Ring[Fact]
	Routine Ring[Fact]
	Flights Ring[Flight]
}

// Count is how many facts there have ever been.
func (l *Log) Count() int64 { return l.Told.Total + l.Routine.Total }

// Add numbers a fact and keeps it.
func (l *Log) Add(f *Fact) {
	f.Number = l.Count() + 1
	if f.Level == Routine {
		l.Routine.Add(f, KeptRoutine)
	} else {
		l.Told.Add(f, KeptFacts)
	}
}

// Flight is a batch on its way between a client and a partition, for the page to animate.
type Flight struct {
	At        int64
	Client    string
	Topic     string
	Partition int32
	// Fetched is set on the way to a consumer.
	Fetched bool
	Count   int32
	// Key is the first record's key.
	Key    string
	HasKey bool
}

// Ring keeps the latest items.
type Ring[T any] struct {
	// Total counts every item ever added.
	Total int64
	items []T
}

// Add keeps an item, dropping the oldest when there are already as many as the capacity.
func (r *Ring[T]) Add(item *T, capacity int) {
	if len(r.items) < capacity {
		r.items = append(r.items, *item)
	} else {
		r.items[r.Total%int64(capacity)] = *item
	}
	r.Total++
}

// Since copies, oldest first, the items still kept that were added after the first `seen`.
func (r *Ring[T]) Since(seen int64) []T {
	var items []T
	for n := max(seen, r.Total-int64(len(r.items))); n < r.Total; n++ {
		items = append(items, r.items[n%int64(len(r.items))])
	}
	return items
}
