package verb

import (
	"math"
	"slices"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/consumer"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/query"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/text"
)

type namedConsumer = named[*consumer.Consumer]

var consumerFlags = []command.Flag{
	{Name: "topic", Value: "TOPIC", Help: "help.consumer.topic", Completes: command.Topics, Repeats: true},
	{Name: "group", Value: "GROUP", Help: "help.consumer.group", Completes: command.Groups},
	{Name: "assign", Value: "T-P", Help: "help.consumer.assign", Completes: command.Partitions, Repeats: true},
	clientFlag,
	configFlag(command.ConsumerSettings),
	{Name: "work", Value: "DURATION", Help: "help.consumer.work"},
	{Name: "commit", Value: "WHEN", Help: "help.consumer.commit-mode", Choices: []string{"auto", "before", "after", "never"}},
	{Name: "poll", Value: "HOW", Help: "help.consumer.poll-mode", Choices: []string{"loop", "manual"}},
	{Name: "sum", Value: "FIELD", Help: "help.consumer.sum"},
	{Name: "dedupe", Value: "FIELD", Help: "help.consumer.dedupe"},
	{Name: "handler", Value: "FILE", Help: "help.consumer.handler", Completes: command.Files},
	{Name: "every", Value: "PERIOD", Help: "help.consumer.every"},
	{Name: "takes", Value: "DURATION", Help: "help.consumer.takes"},
	{Name: "forward-to", Value: "TOPIC", Help: "help.consumer.forward-to", Completes: command.Topics},
	{Name: "transactional-id", Value: "ID", Help: "help.consumer.transactional-id"},
}

func consumerVerbs() []command.Command {
	verb := func(entry command.Command, act action[*consumer.Consumer]) command.Command {
		return onClient(entry, command.Consumers, query.FindConsumer, act)
	}
	place := func(optional bool) []command.Operand {
		return []command.Operand{{Name: "T-P", Completes: command.Partitions, Optional: optional}, {Name: "OFFSET", Optional: optional}}
	}
	return []command.Command{
		{
			Name: "consumer start", Help: "help.consumer.start", Operands: []command.Operand{{Name: "NAME"}},
			Example: "consumer start c1 --topic orders --group billing --config auto.offset.reset=earliest",
			Flags:   consumerFlags, Start: startConsumer,
		},
		verb(command.Command{Name: "consumer poll", Help: "help.consumer.poll", RunsClock: true}, poll),
		verb(command.Command{Name: "consumer commit", Help: "help.consumer.commit", Operands: place(true), RunsClock: true}, commit),
		verb(command.Command{Name: "consumer seek", Help: "help.consumer.seek", Operands: place(false)}, seek),
		verb(command.Command{Name: "consumer hang", Help: "help.consumer.hang"}, tell((*consumer.Consumer).Hang)),
		verb(command.Command{Name: "consumer resume", Help: "help.consumer.resume"}, tell((*consumer.Consumer).Resume)),
		verb(command.Command{Name: "consumer stop", Help: "help.consumer.stop", RunsClock: true}, stopClient),
		verb(command.Command{Name: "consumer crash", Help: "help.consumer.crash"}, crashClient),
		verb(command.Command{
			Name: "consumer restart", Help: "help.restart", Flags: consumerFlags, RunsClock: true,
			Example: "consumer restart c1 --config max.poll.records=4",
		}, restartConsumer),
		verb(command.Command{Name: "consumer remove", Help: "help.remove", RunsClock: true}, removeClient),
		verb(command.Command{Name: "consumer logs", Help: "help.consumer.logs"}, showLogs),
		codeRun,
	}
}

// newConsumer lays the flags over some options.
func newConsumer(ctx *command.Context, args *command.Args, options consumer.Options) (*consumer.Consumer, error) {
	args.Exclude("topic", "assign")
	if args.Has("topic") || args.Has("assign") {
		options.Topics, options.Assign = readAll(args, "topic", parseTopic), readAll(args, "assign", parsePartition)
	}
	options.Group = args.Text("group", options.Group)
	options.Client = command.Read(args, "client", options.Client, settings.ParseClient)
	options.Config = readConfig(args, options.Config)
	options.Work = args.Duration("work", options.Work)
	options.Commit = command.Read(args, "commit", options.Commit, consumer.ParseCommitMode)
	if args.Has("poll") {
		options.ManualPoll = args.Choice("poll", "") == "manual"
	}
	options.Sum, options.Dedupe = args.Text("sum", options.Sum), args.Text("dedupe", options.Dedupe)
	options.Every, options.Takes = args.Duration("every", options.Every), args.Duration("takes", options.Takes)
	options.ForwardTo = command.Read(args, "forward-to", options.ForwardTo, func(name string) (string, error) {
		if name == "" {
			return "", nil // This is how a restart stops forwarding.
		}
		return parseTopic(name)
	})
	options.TransactionalID = args.Text("transactional-id", options.TransactionalID)
	code, err := readCodeFile(ctx, args.Text("handler", options.Handler.Name))
	options.Handler = code
	if args.Fail(err); args.Err() != nil {
		return nil, args.Err()
	}
	return consumer.New(options)
}

// readAll reads a repeated flag, each value once.
func readAll[T comparable](args *command.Args, flag string, parse func(string) (T, error)) (values []T) {
	for _, word := range args.All(flag) {
		value, err := parse(word)
		if args.Fail(err); !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

func parsePartition(name string) (protocol.TopicPartition, error) {
	tp, err := query.ParsePartition(name)
	if err == nil {
		_, err = parseTopic(tp.Topic)
	}
	return tp, err
}

func startConsumer(ctx *command.Context, args *command.Args) (command.Running, error) {
	if !args.Has("assign") {
		args.Require("topic")
	}
	process, err := newConsumer(ctx, args, consumer.Options{Name: args.Operands[0]})
	if err != nil {
		return nil, err
	}
	return nil, spawn(ctx, args.Operands[0], process)
}

func restartConsumer(ctx *command.Context, args *command.Args, client namedConsumer) (command.Running, error) {
	successor, err := newConsumer(ctx, args, client.process.Options)
	if err != nil {
		return nil, err
	}
	return client.close(closing{successor: successor}), nil
}

func tell(do func(*consumer.Consumer, node.Context) error) action[*consumer.Consumer] {
	return func(_ *command.Context, _ *command.Args, client namedConsumer) (command.Running, error) {
		return nil, do(client.process, client.acting())
	}
}

func poll(_ *command.Context, _ *command.Args, client namedConsumer) (command.Running, error) {
	return await(client, client.process.Poll(client.acting()))
}

func commit(ctx *command.Context, args *command.Args, client namedConsumer) (command.Running, error) {
	var offsets []protocol.PartitionOffset
	if len(args.Operands) > 1 {
		place, err := readPlace(ctx, args.Operands[1:])
		if err != nil {
			return nil, err
		}
		offsets = append(offsets, place)
	}
	return await(client, client.process.Commit(client.acting(), offsets))
}

func seek(ctx *command.Context, args *command.Args, client namedConsumer) (command.Running, error) {
	place, err := readPlace(ctx, args.Operands[1:])
	if err != nil {
		return nil, err
	}
	return nil, client.process.Seek(client.acting(), place.Partition, place.Offset)
}

func readPlace(ctx *command.Context, words []string) (place protocol.PartitionOffset, err error) {
	if place.Partition, err = query.FindPartition(ctx.World, words[0]); err != nil {
		return place, err
	}
	if len(words) < 2 {
		return place, text.M("verb.needs-offset", text.S("partition", words[0]))
	}
	place.Offset, err = command.ParseInt(words[1], 0, math.MaxInt64/2)
	return place, err
}

func await(client namedConsumer, refusal error) (command.Running, error) {
	if refusal != nil {
		return nil, refusal
	}
	return &awaitingConsumer{address: client.address}, nil
}

// awaitingConsumer waits for a poll or a commit that was ordered by hand.
type awaitingConsumer struct {
	command.NothingToTidy
	address node.ID
}

func (a *awaitingConsumer) Step(ctx *command.Context) (bool, error) {
	switch process := ctx.World.ClientAt(a.address).Consumer(); {
	case process == nil || !process.Running():
		return true, nil // A client that dies does not fail the script.
	case process.Busy():
		return false, nil
	default:
		return true, process.Outcome()
	}
}
