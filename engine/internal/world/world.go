// Package world owns the actors and the clock: it starts a cluster, adds and finds brokers and clients, and runs
// events. It has no notion of commands, and decides nothing that is an actor's to decide.
package world

import (
	"strconv"

	"kafkasandbox/engine/internal/broker"
	"kafkasandbox/engine/internal/controller"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// DefaultStart is 2027-01-01T00:00:00Z.
const DefaultStart sim.Time = 1_798_761_600 * sim.Time(sim.Second)

// DefaultBrokers is the size of a cluster that nobody has asked for.
const DefaultBrokers = 3

// World is the whole simulated state, as one tree of plain data.
type World struct {
	Env        *node.Env
	Start      sim.Time
	Controller *controller.Controller
	// Brokers holds broker N at index N-1.
	Brokers []*broker.Broker
	// Config is what a new broker starts with.
	Config settings.Overrides
	// Clients are in the order in which they were first started.
	Clients []Client
	// Trends go with TrendSteps.
	Trends [len(TrendSteps)]Trend
	// Comparison is the result of the last `compare`.
	Comparison view.Comparison
	// NoSkipping simulates every idle cycle, for the tests that prove skipping exact.
	NoSkipping bool `sim:"transient"`

	lastClient node.ID
}

// Options are what `cluster` says.
type Options struct {
	Brokers int
	Start   sim.Time
	Config  settings.Overrides
}

// New starts a cluster whose brokers are up and know each other.
func New(seed uint64, options Options) (*World, error) {
	if options.Brokers < 1 || options.Brokers > MaxBrokers {
		return nil, text.M("world.broker-count", text.N("limit", MaxBrokers))
	}
	if options.Start < 0 || options.Start >= LastMoment {
		return nil, errPastLastMoment()
	}
	w := &World{
		Env: node.NewEnv(seed, options.Start), Start: options.Start,
		Config: internalTopicsFor(options.Brokers).With(options.Config), lastClient: node.FirstClient,
	}
	config, err := settings.ResolveBroker(w.Config)
	if err != nil {
		return nil, err
	}
	var founders []protocol.BrokerImage
	for range options.Brokers {
		founder, err := w.newBroker()
		if err != nil {
			return nil, err
		}
		founders = append(founders, founder.Registration())
	}
	w.Controller = controller.New(config)
	w.Controller.Start(w.Env.As(node.Controller), founders)
	for _, founder := range w.Brokers {
		founder.Found(w.Env.As(node.Broker(founder.ID)), w.Image())
	}
	w.sampleUpTo(w.Start)
	return w, nil
}

// internalTopicsFor lets groups and transactions work on fewer than three brokers, as Kafka's own sample
// configuration does.
func internalTopicsFor(brokers int) settings.Overrides {
	if brokers >= DefaultBrokers {
		return nil
	}
	count := strconv.Itoa(brokers)
	return settings.Overrides{}.Set("offsets.topic.replication.factor", count).
		Set("transaction.state.log.replication.factor", count).Set("transaction.state.log.min.isr", count)
}

func (w *World) newBroker() (*broker.Broker, error) {
	added, err := broker.New(int32(len(w.Brokers)+1), w.Config)
	if err != nil {
		return nil, err
	}
	w.Brokers = append(w.Brokers, added)
	w.Env.Bootstrap = append(w.Env.Bootstrap, added.ID)
	return added, nil
}

// AddBroker starts one more broker. It holds nothing until partitions are created on it or moved to it.
func (w *World) AddBroker() (*broker.Broker, error) {
	if len(w.Brokers) == MaxBrokers {
		return nil, text.M("world.broker-count", text.N("limit", MaxBrokers))
	}
	added, err := w.newBroker()
	if err == nil {
		added.Start(w.Env.As(node.Broker(added.ID)))
	}
	return added, err
}

// Broker returns nil when there is no such broker.
func (w *World) Broker(id int32) *broker.Broker {
	if id < 1 || int(id) > len(w.Brokers) {
		return nil
	}
	return w.Brokers[id-1]
}

// Now is the simulated time.
func (w *World) Now() sim.Time { return w.Env.Now }

// Running implements node.Actors.
func (w *World) Running(id node.ID) node.Actor {
	if id == node.Controller {
		return w.Controller
	}
	if found := w.Broker(int32(id)); found != nil && found.Running() {
		return found
	}
	if found := w.ClientAt(id); found != nil && found.Process.Running() {
		return found.Process
	}
	return nil
}
