package producer

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// Ticket numbers the application's steps. Done says when one has ended.
type Ticket int64

// The application is one thread that takes its steps in order; each stream has a thread of its own.
type application struct {
	steps  []step
	issued Ticket
	// allowance is how many more records may be handed over at this instant.
	allowance int
	// room is how much of the sandbox's memory its batches may take at this instant.
	room  int64   `sim:"transient"`
	space scratch `sim:"transient"`
}

type stepKind uint8

const (
	sendStep stepKind = iota
	flushStep
	closeStep
	initStep
	beginStep
	offsetsStep
	commitStep
	abortStep
	topicStep
)

type step struct {
	kind    stepKind
	job     Job
	offsets protocol.TxnOffsets
	topic   string
	// flushing is set once the step has sealed the batches up to lastBatch.
	flushing  bool
	lastBatch batchNumber
}

// Handing a record over takes the application a microsecond. Doing it in turns lets the sender run in between,
// and bounds the work of one event.
const (
	recordsPerTurn = 1000
	turnLength     = recordsPerTurn * sim.Microsecond
)

// So many records, or bytes, are handed over in about the time that the sandbox takes for one event.
const recordsPerEvent, bytesPerEvent = 8, 4000

// MaxStreams is how many streams one producer may run at once.
const MaxStreams = 100

func (a *application) enqueue(next step) Ticket {
	a.issued++
	next.job.Ticket = a.issued
	a.steps = append(a.steps, next)
	return a.issued
}

func (p *Producer) do(ctx node.Context, next step) Ticket {
	if p.Phase != Running {
		return p.app.issued
	}
	ticket := p.app.enqueue(next)
	if next.kind == closeStep {
		p.Phase = Closing
	}
	p.work(ctx)
	return ticket
}

// Done reports whether a step has ended, well or not. A send has ended once its records are handed over.
func (p *Producer) Done(ticket Ticket) bool {
	return len(p.app.steps) == 0 || p.app.steps[0].job.Ticket > ticket
}

// Send gives the application an order.
func (p *Producer) Send(ctx node.Context, order Order) error {
	name := text.S("name", p.Options.Name)
	switch {
	case p.Phase != Running:
		return text.M("producer.not-running", name)
	case p.Transactional() && !p.Txn.begun:
		return text.M("producer.send-needs-transaction", name)
	case order.Rate > 0 && len(p.Streams) >= MaxStreams:
		return text.M("producer.too-many-streams", name, text.N("limit", MaxStreams))
	}
	if p.Metadata.Topics == nil {
		p.Metadata.Topics = []string{p.Options.Topic}
		p.Metadata.Refresh(ctx)
	}
	p.do(ctx, step{kind: sendStep, job: Job{Order: order}})
	return nil
}

// Flush ends when all that was ordered (of an endless stream: sent so far) is acknowledged or has failed.
func (p *Producer) Flush(ctx node.Context) Ticket { return p.do(ctx, step{kind: flushStep}) }

// Close ends the streams, flushes, aborts an open transaction and exits. It is done when Running is false.
func (p *Producer) Close(ctx node.Context) {
	p.EndStreams(ctx)
	p.do(ctx, step{kind: closeStep})
}

// EndStreams drops the orders that have a rate.
func (p *Producer) EndStreams(ctx node.Context) {
	p.Streams = nil
	p.app.steps = slices.DeleteFunc(p.app.steps, func(s step) bool { return s.job.Rate > 0 })
	if p.Running() {
		p.work(ctx)
	}
}

// PauseStreams holds or resumes the streams. A resumed stream does not make up for the pause.
func (p *Producer) PauseStreams(ctx node.Context, paused bool) {
	for i := range p.Streams {
		if stream := &p.Streams[i]; stream.Paused != paused {
			stream.Paused, stream.Blocked = paused, NotBlocked
			stream.pace(ctx.Now)
		}
	}
	if p.Running() {
		p.work(ctx)
	}
}

// Streaming reports whether an endless stream is running.
func (p *Producer) Streaming() bool {
	return slices.ContainsFunc(p.Streams, func(stream Job) bool { return stream.Count == Endless && !stream.Paused })
}

// Queued counts the records that the application will hand to the client as soon as it can.
func (p *Producer) Queued() (count int64) {
	for i := range p.app.steps {
		if job := &p.app.steps[i].job; job.Rate == 0 {
			count += job.Count - job.Sent
		}
	}
	return count
}

// Waiting adds to Queued what the streams that have a count will send later.
func (p *Producer) Waiting() int64 {
	count := p.Queued()
	for i := range p.Streams {
		count += max(p.Streams[i].Count-p.Streams[i].Sent, 0)
	}
	return count
}

// BlockedOn says what a send() is waiting for.
func (p *Producer) BlockedOn() Blocked {
	if len(p.app.steps) > 0 && p.app.steps[0].job.Blocked != NotBlocked {
		return p.app.steps[0].job.Blocked
	}
	for i := range p.Streams {
		if p.Streams[i].Blocked != NotBlocked {
			return p.Streams[i].Blocked
		}
	}
	return NotBlocked
}

// runApplication takes steps until one has to wait, and returns when to look again.
func (p *Producer) runApplication(ctx node.Context) sim.Time {
	wake := sim.Never
	for i := 0; i < len(p.Streams); i++ {
		if finished := p.runStream(ctx, &p.Streams[i], &wake); finished {
			p.Streams = slices.Delete(p.Streams, i, i+1)
			i--
		}
	}
	for len(p.app.steps) > 0 && p.takeStep(ctx, &p.app.steps[0], &wake) && p.Running() {
		p.app.steps = p.app.steps[1:]
	}
	return wake
}

func (p *Producer) runStream(ctx node.Context, stream *Job, wake *sim.Time) (finished bool) {
	if p.streamsHeld() {
		stream.pace(ctx.Now)
		return false
	}
	return !stream.Paused && p.runJob(ctx, stream, wake)
}

// streamsHeld is true between transactions, when a stream has nowhere to write.
func (p *Producer) streamsHeld() bool {
	return p.Transactional() && (p.Txn.State != TransactionOpen || p.Txn.holdStreams)
}

func (p *Producer) takeStep(ctx node.Context, current *step, wake *sim.Time) (done bool) {
	switch current.kind {
	case sendStep:
		if current.job.Rate == 0 {
			return p.runJob(ctx, &current.job, wake)
		}
		stream := current.job
		stream.pace(ctx.Now)
		if !p.runStream(ctx, &stream, wake) {
			p.Streams = append(p.Streams, stream)
		}
		return true
	case flushStep:
		return p.flush(current)
	case topicStep:
		return p.turnTo(ctx, current)
	case closeStep:
		if p.flush(current) && p.abortTransaction(ctx) {
			p.report(ctx, fact.Fact{Kind: fact.ProducerClosed, Level: fact.Routine})
			p.end(ctx, Closed)
		}
		return false
	default:
		return p.takeTransactionStep(ctx, current)
	}
}

func (p *Producer) flush(current *step) (done bool) {
	if !current.flushing {
		ending := func(stream Job) bool { return stream.Count != Endless && !stream.Paused }
		if !p.streamsHeld() && slices.ContainsFunc(p.Streams, ending) {
			return false
		}
		current.flushing, current.lastBatch = true, p.batches.hurryAll()
	}
	return !p.batches.holdsUpTo(current.lastBatch)
}

// StopWriting drops every order's remaining records, and reports whether there were any.
func (p *Producer) StopWriting(ctx node.Context) bool {
	if p.Waiting() == 0 && !p.Streaming() {
		return false
	}
	p.app.steps = slices.DeleteFunc(p.app.steps, func(s step) bool { return s.kind == sendStep })
	p.EndStreams(ctx.As(ctx.Self))
	return true
}
