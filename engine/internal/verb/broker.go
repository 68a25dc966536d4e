package verb

import (
	"strings"

	"kafkasandbox/engine/internal/broker"
	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/query"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

// longestStart is how long a restart waits for a broker that cannot reach the controller.
const longestStart = 10 * sim.Minute

type brokerAction func(ctx *command.Context, args *command.Args, target *broker.Broker) (command.Running, error)

func brokerVerbs() []command.Command {
	verb := func(entry command.Command, act brokerAction) command.Command {
		entry.Operands = []command.Operand{{Name: "ID", Completes: command.Brokers, Optional: true}}
		entry.Flags = append(entry.Flags,
			command.Flag{Name: "leader-of", Value: "T-P", Help: "help.broker.leader-of", Completes: command.Partitions},
			command.Flag{Name: "coordinator-of", Value: "GROUP", Help: "help.broker.coordinator-of", Completes: command.Groups})
		entry.Start = func(ctx *command.Context, args *command.Args) (command.Running, error) {
			target, err := chooseBroker(ctx.World, args)
			if err != nil {
				return nil, err
			}
			return act(ctx, args, target)
		}
		return entry
	}
	config := []command.Flag{configFlag(command.BrokerSettings)}
	return []command.Command{
		{Name: "broker add", Help: "help.broker.add", Start: addBroker},
		verb(command.Command{Name: "broker stop", Help: "help.broker.stop", Example: "broker stop 2", RunsClock: true}, stopBroker),
		verb(command.Command{Name: "broker crash", Help: "help.broker.crash", Example: "broker crash --leader-of orders-0"}, crashBroker),
		verb(command.Command{Name: "broker start", Help: "help.broker.start", Flags: config}, startBroker),
		verb(command.Command{
			Name: "broker restart", Help: "help.broker.restart", Flags: config, RunsClock: true,
			Example: "broker restart 1 --config log.retention.check.interval.ms=10000",
		}, restartBroker),
	}
}

func chooseBroker(w *world.World, args *command.Args) (*broker.Broker, error) {
	if len(args.Operands)+len(args.All("leader-of"))+len(args.All("coordinator-of")) != 1 {
		return nil, text.M("verb.which-broker")
	}
	if name, given := args.Lookup("leader-of"); given {
		tp, err := query.FindPartition(w, name)
		if err != nil {
			return nil, err
		}
		if leader := w.Broker(w.Image().Leader(tp)); leader != nil {
			return leader, nil
		}
		return nil, text.M("verb.no-leader", text.S("partition", name))
	}
	if name, given := args.Lookup("coordinator-of"); given {
		if err := query.FindGroup(w, name); err != nil {
			return nil, err
		}
		if coordinator := w.Coordinator(name); coordinator != nil {
			return coordinator, nil
		}
		return nil, text.M("verb.no-coordinator", text.S("group", name))
	}
	return query.FindBroker(w, strings.TrimPrefix(args.Operands[0], query.BrokerPrefix))
}

func asBroker(ctx *command.Context, target *broker.Broker) node.Context {
	return ctx.World.Env.As(node.Broker(target.ID))
}

func addBroker(ctx *command.Context, _ *command.Args) (command.Running, error) {
	_, err := ctx.World.AddBroker()
	return nil, err
}

func stopBroker(ctx *command.Context, _ *command.Args, target *broker.Broker) (command.Running, error) {
	if !target.Running() {
		return nil, text.M("verb.broker-down", text.N("broker", target.ID))
	}
	target.Shutdown(asBroker(ctx, target))
	return &stoppingBroker{id: target.ID}, nil
}

type stoppingBroker struct {
	command.NothingToTidy
	id int32
}

func (s *stoppingBroker) Step(ctx *command.Context) (bool, error) {
	return !ctx.World.Broker(s.id).ShuttingDown(), nil
}

func crashBroker(ctx *command.Context, _ *command.Args, target *broker.Broker) (command.Running, error) {
	if !target.Running() {
		return nil, text.M("verb.broker-down", text.N("broker", target.ID))
	}
	target.Crash(asBroker(ctx, target))
	return nil, nil
}

func startBroker(ctx *command.Context, args *command.Args, target *broker.Broker) (command.Running, error) {
	config := readConfig(args, target.Settings().Overrides)
	if target.Running() {
		args.Fail(text.M("verb.broker-up", text.N("broker", target.ID)))
	}
	if args.Err() != nil {
		return nil, args.Err()
	}
	return nil, boot(ctx, target, config)
}

func boot(ctx *command.Context, target *broker.Broker, config settings.Overrides) error {
	err := target.Reconfigure(config)
	if err == nil {
		target.Start(asBroker(ctx, target))
	}
	return err
}

func restartBroker(ctx *command.Context, args *command.Args, target *broker.Broker) (command.Running, error) {
	config := readConfig(args, target.Settings().Overrides)
	_, err := settings.ResolveBroker(config)
	if args.Fail(err); args.Err() != nil {
		return nil, args.Err()
	}
	target.Shutdown(asBroker(ctx, target))
	return &restartingBroker{id: target.ID, config: config}, nil
}

type restartingBroker struct {
	command.NothingToTidy
	id     int32
	config settings.Overrides
	// deadline is set once the new process has started.
	deadline sim.Time
}

func (r *restartingBroker) Step(ctx *command.Context) (bool, error) {
	target := ctx.World.Broker(r.id)
	if r.deadline == 0 {
		if target.ShuttingDown() {
			return false, nil
		}
		if target.Running() {
			return true, text.M("verb.broker-up", text.N("broker", r.id))
		}
		if err := boot(ctx, target, r.config); err != nil {
			return true, err
		}
		r.deadline = ctx.World.Now().Add(longestStart)
	}
	switch {
	case !target.Running():
		return true, text.M("verb.broker-down", text.N("broker", r.id))
	case !target.Serving() && ctx.World.Now() >= r.deadline:
		return true, text.M("verb.broker-not-back", text.N("broker", r.id), text.D("duration", longestStart))
	}
	ctx.WakeAt(r.deadline)
	return target.Serving(), nil
}
