package verb

import (
	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/query"
	"kafkasandbox/engine/internal/settings"
)

type namedProducer = named[*producer.Producer]

func producerVerbs() []command.Command {
	verb := func(entry command.Command, act action[*producer.Producer]) command.Command {
		return onClient(entry, command.Producers, query.FindProducer, act)
	}
	flags := []command.Flag{
		{Name: "topic", Value: "TOPIC", Help: "help.producer.topic", Completes: command.Topics},
		clientFlag,
		{Name: "clock-skew", Value: "DURATION", Help: "help.producer.clock-skew"},
		configFlag(command.ProducerSettings),
	}
	return []command.Command{
		{
			Name: "producer start", Help: "help.producer.start", Example: "producer start shop --topic orders --config acks=1",
			Operands: []command.Operand{{Name: "NAME"}}, Flags: flags, Start: startProducer,
		},
		verb(command.Command{
			Name: "producer send", Help: "help.producer.send", Flags: sendFlags,
			Example: "producer send shop --count 3000 --key 'user-{n%50}' --value 'order {n}'",
		}, send),
		verb(command.Command{Name: "producer flush", Help: "help.producer.flush", RunsClock: true}, flush),
		verb(command.Command{Name: "producer pause", Help: "help.producer.pause"}, pauseStreams(true)),
		verb(command.Command{Name: "producer resume", Help: "help.producer.resume"}, pauseStreams(false)),
		verb(command.Command{Name: "producer begin", Help: "help.producer.begin"}, beginTransaction),
		verb(command.Command{Name: "producer commit", Help: "help.producer.commit", RunsClock: true}, endTransaction((*producer.Producer).Commit)),
		verb(command.Command{Name: "producer abort", Help: "help.producer.abort", RunsClock: true}, endTransaction((*producer.Producer).Abort)),
		verb(command.Command{Name: "producer stop", Help: "help.producer.stop", RunsClock: true}, stopClient),
		verb(command.Command{Name: "producer crash", Help: "help.producer.crash"}, crashClient),
		verb(command.Command{
			Name: "producer restart", Help: "help.restart", Flags: flags, RunsClock: true,
			Example: "producer restart shop --config linger.ms=100",
		}, restartProducer),
		verb(command.Command{Name: "producer remove", Help: "help.remove", RunsClock: true}, removeClient),
	}
}

// newProducer lays the flags over some options.
func newProducer(args *command.Args, options producer.Options) (*producer.Producer, error) {
	options.Topic = command.Read(args, "topic", options.Topic, parseTopic)
	options.Client = command.Read(args, "client", options.Client, settings.ParseClient)
	options.ClockSkew = command.Read(args, "clock-skew", options.ClockSkew, command.ParseSignedDuration)
	options.Config = readConfig(args, options.Config)
	if args.Err() != nil {
		return nil, args.Err()
	}
	return producer.New(options)
}

func startProducer(ctx *command.Context, args *command.Args) (command.Running, error) {
	args.Require("topic")
	process, err := newProducer(args, producer.Options{Name: args.Operands[0]})
	if err != nil {
		return nil, err
	}
	return nil, spawn(ctx, args.Operands[0], process)
}

func restartProducer(_ *command.Context, args *command.Args, client namedProducer) (command.Running, error) {
	successor, err := newProducer(args, client.process.Options)
	if err != nil {
		return nil, err
	}
	return client.close(closing{successor: successor}), nil
}

func flush(_ *command.Context, _ *command.Args, client namedProducer) (command.Running, error) {
	return &awaitingTicket{address: client.address, ticket: client.process.Flush(client.acting())}, nil
}

func pauseStreams(paused bool) action[*producer.Producer] {
	return func(_ *command.Context, _ *command.Args, client namedProducer) (command.Running, error) {
		client.process.PauseStreams(client.acting(), paused)
		return nil, nil
	}
}

func beginTransaction(_ *command.Context, _ *command.Args, client namedProducer) (command.Running, error) {
	return nil, client.process.Begin(client.acting())
}

func endTransaction(end func(*producer.Producer, node.Context) (producer.Ticket, error)) action[*producer.Producer] {
	return func(_ *command.Context, _ *command.Args, client namedProducer) (command.Running, error) {
		ticket, err := end(client.process, client.acting())
		if err != nil {
			return nil, err
		}
		return &awaitingTicket{address: client.address, ticket: ticket}, nil
	}
}

// awaitingTicket does not fail when the producer does: its error is there to be asked for.
type awaitingTicket struct {
	command.NothingToTidy
	address node.ID
	ticket  producer.Ticket
}

func (a *awaitingTicket) Step(ctx *command.Context) (bool, error) {
	process := ctx.World.ClientAt(a.address).Producer()
	return process == nil || process.Done(a.ticket), nil
}
