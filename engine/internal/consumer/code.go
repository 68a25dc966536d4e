package consumer

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/handler"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// Code is the learner's handler in one process.
type Code struct {
	// Printed are its last lines of output.
	Printed []string
	// Fault is what ended the process, or nil.
	Fault *handler.Fault

	program sim.Derived[handler.Program]
	turn    node.Turn
	// topics are those that it has sent to.
	topics []string
}

// The handler runs in turns with a pause between them. That bounds the work of one event, however many records
// wait, so the page can draw in between.
const (
	stepsPerTurn = 100_000
	turnLength   = sim.Millisecond
	// stepsPerInstant bounds the turns of all consumers together.
	stepsPerInstant = 20 * stepsPerTurn
)

// MaxSendTopics is how many topics one handler may send to.
const MaxSendTopics = 100

func (o *Options) hasHandler() bool { return o.Handler.Name != "" }

// load reports a mistake in the file before the process starts.
func (c *Code) load(options *Options) (sends bool, err error) {
	if !options.hasHandler() {
		return false, nil
	}
	program, fault := handler.LoadHandler(options.Handler)
	if fault != nil {
		return false, fault.Message()
	}
	c.program.Held, c.Printed = program, slices.Clone(program.Printed())
	return program.Sends, nil
}

func (c *Consumer) turnIsOver(ctx node.Context) bool {
	return c.Options.hasHandler() && (c.Code.turn.Steps(ctx.Now) >= stepsPerTurn || ctx.Handlers.Steps(ctx.Now) >= stepsPerInstant)
}

func (c *Consumer) runHandler(ctx node.Context, from protocol.TopicPartition, r *record.Record) *failure {
	code := &c.Code
	if code.program.Held == nil {
		code.program.Held, _ = handler.LoadHandler(c.Options.Handler) // It loaded before, and loading is deterministic.
	}
	db := ctx.Databases.Of(c.Group())
	effects, fault := code.program.Held.Handle(from.Topic, from.Partition, r, &db.State, handler.Bounds{
		OtherStates: func() int { return ctx.Databases.StateBytes() - db.State.Bytes },
		Topic:       code.admit,
	})
	code.turn.Add(ctx.Now, effects.Steps)
	ctx.Handlers.Add(ctx.Now, effects.Steps)
	ctx.Toil(effects.Steps / handler.StepsPerEvent)
	code.Printed = handler.Keep(code.Printed, effects.Printed...)
	if code.Fault = fault; fault != nil {
		problem := fault.Message()
		return &failure{cause: fact.HandlerFailed, exception: protocol.Exception{Name: "HandlerError", Message: problem.Error()}, explanation: problem}
	}
	for i := range effects.Sent {
		c.forwarder.add(effects.Sent[i].Topic, &effects.Sent[i].Record)
	}
	return nil
}

func (c *Code) admit(topic string) error {
	if slices.Contains(c.topics, topic) {
		return nil
	}
	if len(c.topics) == MaxSendTopics {
		return text.M("handler.topics", text.N("limit", MaxSendTopics))
	}
	c.topics = append(c.topics, topic)
	return nil
}
