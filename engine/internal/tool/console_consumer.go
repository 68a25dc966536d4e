package tool

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/consumer"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

const consoleConsumerName = "kafka-console-consumer"

func consoleConsumerCommand() command.Command {
	return command.Command{
		Name: consoleConsumerName, Help: "tool.consume", Example: "kafka-console-consumer.sh --topic orders --from-beginning",
		Start: startConsoleConsumer, Misused: misusedWith(messageOnly),
		Flags: []command.Flag{
			{Name: "topic", Value: "TOPIC", Help: "tool.consume.topic", Completes: command.Topics},
			{Name: "include", Value: "REGEX", Help: "tool.consume.include"},
			{Name: "from-beginning", Help: "tool.consume.from-beginning"},
			{Name: "group", Value: "GROUP", Help: "tool.consume.group", Completes: command.Groups},
			{Name: "partition", Value: "N", Help: "tool.consume.partition"},
			{Name: "offset", Value: "OFFSET", Help: "tool.consume.offset", Choices: []string{"earliest", "latest"}},
			{Name: "max-messages", Value: "N", Help: "tool.consume.max-messages"},
			{Name: "timeout-ms", Value: "MS", Help: "tool.consume.timeout"},
			{Name: "isolation-level", Value: "LEVEL", Help: "tool.consume.isolation-level", Choices: []string{"read_uncommitted", "read_committed"}},
			{Name: "formatter-property", Value: "NAME=VALUE", Repeats: true, Help: "tool.consume.formatter-property"},
			{Name: "formatter-config", Value: "FILE", Help: "tool.consume.formatter-config", Completes: command.Files},
			{Name: "command-property", Value: "NAME=VALUE", Repeats: true, Help: "tool.consume.property", Completes: command.ConsumerSettings},
			{Name: "command-config", Value: "FILE", Help: "tool.consume.config", Completes: command.Files},
			{Name: "property", Value: "NAME=VALUE", Repeats: true, Hidden: true},
			{Name: "consumer-property", Value: "NAME=VALUE", Repeats: true, Hidden: true},
			{Name: "consumer.config", Value: "FILE", Hidden: true},
			// Records are text, so these have one sensible value and no record can fail to print.
			{Name: "formatter", Value: "CLASS", Hidden: true},
			{Name: "key-deserializer", Value: "CLASS", Hidden: true},
			{Name: "value-deserializer", Value: "CLASS", Hidden: true},
			{Name: "skip-message-on-error", Hidden: true},
			{Name: "enable-systest-events", NotModelled: true},
		},
	}
}

var (
	consumerConfigFlag    = renamed{"command-config", "consumer.config"}
	consumerPropertyFlag  = renamed{"command-property", "consumer-property"}
	formatterPropertyFlag = renamed{"formatter-property", "property"}
)

const (
	consumerLogger = " (org.apache.kafka.tools.consumer.ConsoleConsumer)\n"
	protocolNotice = "The consumer rebalance protocol (KIP-848) is production-ready! Set group.protocol=consumer to try it out. " +
		"See https://kafka.apache.org/documentation/#consumer_rebalance_protocol"
)

func checkConsumerOptions(o clientOptions) {
	o.refuseIf(o.action("topic", "include") == "", "Exactly one of the following arguments is required: [topic], [include]")
	o.refuseIf(o.Has("partition") && !o.Has("topic"), "The topic is required when partition is specified.")
	o.refuseIf(len(o.among("partition", "from-beginning", "offset")) == 3, "Options from-beginning and offset cannot be specified together.")
	o.refuseIf(o.Has("offset") && !o.Has("partition"), "The partition is required when offset is specified.")
	for _, flag := range []renamed{consumerPropertyFlag, consumerConfigFlag, formatterPropertyFlag} {
		o.refuseIf(o.Has(flag.current) && o.Has(flag.deprecated), "Options --%s and --%s cannot be specified together.", flag.deprecated, flag.current)
	}
	o.noteDeprecated("Option --%s is deprecated and will be removed in a future version. Use --%s instead.",
		consumerPropertyFlag, consumerConfigFlag, formatterPropertyFlag)
}

// consoleConsumerSettings returns the group apart from the other settings.
func consoleConsumerSettings(o clientOptions) (group string, config settings.Overrides) {
	fromFile, fromWords := o.file(o.spelling(consumerConfigFlag)), parseKeyValues(o.All(o.spelling(consumerPropertyFlag)))
	groups := distinct([]string{o.Text("group", ""), valueOr(fromFile, "group.id", ""), valueOr(fromWords, "group.id", "")})
	groups = slices.DeleteFunc(groups, func(name string) bool { return name == "" })
	o.refuseIf(len(groups) > 1, "The group ids provided in different places (directly using '--group', via '--consumer-property', "+
		"or via '--consumer.config') do not match. Detected group ids: %s", quotedList(namesInHashOrder(groups)))
	o.refuseIf(len(groups) > 0 && o.Has("partition"), "Options group and partition cannot be specified together.")

	config = fromFile.With(fromWords).Without("group.id").Without("key.deserializer").Without("value.deserializer")
	config = withDefault(config, "client.id", "console-consumer")
	if o.Has("from-beginning") {
		reset := valueOr(config, "auto.offset.reset", "earliest")
		o.refuseIf(reset != "earliest", "Can't simultaneously specify --from-beginning and 'auto.offset.reset=%s', please remove one option", reset)
		config = config.Set("auto.offset.reset", reset)
	}
	if level, given := o.Lookup("isolation-level"); given {
		config = config.Set("isolation.level", level)
	}
	if len(groups) > 0 {
		return groups[0], config
	}
	env := o.ctx.World.Env
	number := sim.Draw(env.Seed, "console group", int64(env.Now), int64(len(o.ctx.World.Clients))) % 100_000
	return "console-consumer-" + decimal(int(number)), withDefault(config, "enable.auto.commit", "false")
}

func startingOffset(o clientOptions) int64 {
	typed := o.Text("offset", "latest")
	switch {
	case o.Has("from-beginning") || strings.EqualFold(typed, "earliest"):
		return protocol.EarliestTimestamp
	case strings.EqualFold(typed, "latest"):
		return protocol.LatestTimestamp
	}
	offset, err := strconv.ParseInt(typed, 10, 64)
	o.refuseIf(err != nil || offset < 0,
		"The provided offset value '%s' is incorrect. Valid values are 'earliest', 'latest', or a non-negative long.", typed)
	return offset
}

func consoleConsumerOptions(o clientOptions) consumer.Options {
	console := &consumer.Console{Offset: startingOffset(o)}
	if timeout := o.number("timeout-ms", 64, -1); timeout >= 0 {
		console.Timeout = max(sim.Millis(timeout), sim.Microsecond)
	}
	chosen := consumer.Options{Console: console, Include: o.Text("include", "")}
	chosen.Group, chosen.Config = consoleConsumerSettings(o)
	if topic, given := o.Lookup("topic"); o.Has("partition") {
		chosen.Assign = []protocol.TopicPartition{{Topic: topic, Partition: int32(o.number("partition", 32, 0))}}
	} else if given {
		chosen.Topics = []string{topic}
	}
	return chosen
}

func startConsoleConsumer(ctx *command.Context, args *command.Args) (command.Running, error) {
	o := clientOptions{options{args}, ctx}
	refuse := func(err error) (command.Running, error) {
		return nil, o.refuse(consoleConsumerName, err, func(e protocol.Exception) string {
			return logLine(ctx.World.Env.Now, "ERROR", "Unknown error when running consumer: "+consumerLogger+javaString(e))
		})
	}
	checkConsumerOptions(o)
	chosen := consoleConsumerOptions(o)
	properties := o.properties("formatter-config", o.spelling(formatterPropertyFlag))
	for _, side := range []string{"key", "value"} {
		if class := o.Text(side+"-deserializer", ""); class != "" {
			properties = withDefault(properties, side+".deserializer", class)
		}
	}
	format, formatErr := newFormatter(o.Text("formatter", defaultFormatter), properties)
	if err := cmp.Or(o.Err(), formatErr); err != nil {
		return refuse(err)
	}
	process, err := consumer.New(chosen)
	if err != nil {
		return refuse(err)
	}
	if _, isChosen := chosen.Config.Get("group.protocol"); !isChosen && chosen.Assign == nil {
		ctx.Errorln(protocolNotice)
	}
	// Kafka reads this flag only once its consumer is up.
	if process.Options.Console.MaxMessages = o.number("max-messages", 32, -1); o.Err() != nil {
		printCount(ctx, 0)
		return refuse(o.Err())
	}
	o.warnUnknown(properties, formatterProperties)
	address, err := spawn(ctx, process)
	if err != nil {
		return nil, err
	}
	endless := process.Options.Console.MaxMessages < 0 && chosen.Console.Timeout == 0
	return &consoleConsumer{address: address, format: format, endless: endless}, nil
}

// consoleConsumer prints what its consumer hands over.
type consoleConsumer struct {
	address node.ID
	format  formatter
	// endless is set when it has no limit of its own.
	endless, closing bool
	printed          int64
}

func (c *consoleConsumer) Step(ctx *command.Context) (bool, error) {
	process := ctx.World.ClientAt(c.address).Consumer()
	c.print(ctx, process)
	inScript := !ctx.Attended && !ctx.Background
	if c.endless && inScript && !c.closing && process.Running() && process.CaughtUp() {
		c.closing = true
		process.Close(ctx.World.Env.As(c.address))
	}
	if process.Running() {
		// With only --max-messages, the rest may be for the user to send from another terminal.
		ctx.Waiting.OpenEnded = process.CaughtUp() && (c.endless && !inScript || ctx.Attended && process.Options.Console.Timeout == 0)
		return false, nil
	}
	// As in Kafka, an error while consuming is logged and leaves the exit status 0.
	if !process.Error.IsZero() {
		ctx.Errorln(logLine(ctx.World.Env.Now, "ERROR", "Error processing message, terminating consumer process: "+consumerLogger+javaString(process.Error)))
	}
	printCount(ctx, c.printed)
	ctx.World.Remove(c.address)
	return true, nil
}

func (c *consoleConsumer) print(ctx *command.Context, process *consumer.Consumer) {
	var out []byte
	for _, delivery := range process.Drain() {
		from := origin{partition: delivery.Partition.Partition, logAppendTime: delivery.Batch.LogAppendTime}
		for r := range delivery.Records() {
			out = c.format.appendRecord(out, from, r)
			c.printed++
		}
		ctx.Print(string(out))
		out = out[:0]
	}
}

func printCount(ctx *command.Context, count int64) {
	ctx.Errorln("Processed a total of " + decimal(count) + " messages")
}

// Interrupt closes the consumer cleanly, so that it commits and leaves its group.
func (c *consoleConsumer) Interrupt(ctx *command.Context) {
	process := ctx.World.ClientAt(c.address).Consumer()
	c.print(ctx, process)
	process.Close(ctx.World.Env.As(c.address))
	letGo(ctx, c.address)
	printCount(ctx, c.printed)
}
