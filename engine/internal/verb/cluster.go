package verb

import (
	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

// longestLatency keeps a round trip well inside the half second that a fetch waits.
const longestLatency = 100 * sim.Millisecond

func clusterVerbs() []command.Command {
	return []command.Command{{
		Name: "cluster", Help: "help.cluster", Example: "cluster --brokers 3", Start: startCluster,
		Flags: []command.Flag{
			{Name: "brokers", Value: "N", Help: "help.cluster.brokers"},
			{Name: "start", Value: "TIME", Help: "help.cluster.start"},
			configFlag(command.BrokerSettings),
			{Name: "latency", Value: "DURATION", Help: "help.cluster.latency"},
			{Name: "request-cost", Value: "DURATION", Help: "help.cluster.request-cost"},
			{Name: "bandwidth", Value: "MB_PER_SECOND", Help: "help.cluster.bandwidth"},
		},
	}}
}

func startCluster(ctx *command.Context, args *command.Args) (command.Running, error) {
	options := world.Options{
		Brokers: int(args.Int("brokers", world.DefaultBrokers, 1, world.MaxBrokers)),
		Start: command.Read(args, "start", world.DefaultStart, func(value string) (sim.Time, error) {
			return command.ParseTime(value, world.DefaultStart)
		}),
		Config: readConfig(args, nil),
	}
	usual := node.DefaultLatency
	latency := node.Latency{
		Hop:                 max(command.Read(args, "latency", usual.Hop, parseLatency), sim.Microsecond),
		PerRequest:          command.Read(args, "request-cost", usual.PerRequest, parseLatency),
		BytesPerMicrosecond: int(args.Int("bandwidth", int64(usual.BytesPerMicrosecond), 1, 100_000)),
	}
	if args.Err() != nil {
		return nil, args.Err()
	}
	fresh, err := world.New(ctx.World.Env.Seed, options)
	if err != nil {
		return nil, err
	}
	fresh.Env.Network.Latency = latency
	ctx.ReplaceWorld(fresh)
	return nil, nil
}

func parseLatency(value string) (sim.Duration, error) {
	latency, err := command.ParseDuration(value)
	if latency > longestLatency {
		return 0, text.M("value.too-long", text.S("value", value), text.D("limit", longestLatency))
	}
	return latency, err
}
