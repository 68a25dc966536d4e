package tool

import (
	"cmp"
	"errors"
	"fmt"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/settings"
)

const consoleProducerName = "kafka-console-producer"

func consoleProducerCommand() command.Command {
	return command.Command{
		Name: consoleProducerName, Help: "tool.produce", Example: "echo hello | kafka-console-producer.sh --topic orders",
		Start: startConsoleProducer, Misused: misusedWith(messageOnly),
		Flags: []command.Flag{
			{Name: "topic", Value: "TOPIC", Help: "tool.produce.topic", Completes: command.Topics},
			{Name: "reader-property", Value: "NAME=VALUE", Repeats: true, Help: "tool.produce.reader-property"},
			{Name: "reader-config", Value: "FILE", Help: "tool.produce.reader-config", Completes: command.Files},
			{Name: "command-property", Value: "NAME=VALUE", Repeats: true, Help: "tool.producer-property", Completes: command.ProducerSettings},
			{Name: "command-config", Value: "FILE", Help: "tool.producer-config", Completes: command.Files},
			{Name: "sync", Help: "tool.produce.sync"},
			{Name: "request-required-acks", Value: "ACKS", Help: "tool.produce.acks", Choices: []string{"0", "1", "all"}},
			{Name: "timeout", Value: "MS", Help: "tool.produce.linger"},
			{Name: "batch-size", Value: "BYTES", Help: "tool.produce.batch-size"},
			{Name: "message-send-max-retries", Value: "N", Help: "tool.produce.retries"},
			{Name: "retry-backoff-ms", Value: "MS", Help: "tool.produce.retry-backoff"},
			{Name: "request-timeout-ms", Value: "MS", Help: "tool.produce.request-timeout"},
			{Name: "max-block-ms", Value: "MS", Help: "tool.produce.max-block"},
			{Name: "max-memory-bytes", Value: "BYTES", Help: "tool.produce.buffer-memory"},
			{Name: "metadata-expiry-ms", Value: "MS", Help: "tool.produce.metadata-age"},
			{Name: "property", Value: "NAME=VALUE", Repeats: true, Hidden: true},
			{Name: "producer-property", Value: "NAME=VALUE", Repeats: true, Hidden: true},
			{Name: "producer.config", Value: "FILE", Hidden: true},
			{Name: "max-partition-memory-bytes", Value: "BYTES", Hidden: true},
			{Name: "compression-codec", Value: "CODEC", OptionalValue: true, NotModelled: true},
			{Name: "socket-buffer-size", Value: "BYTES", NotModelled: true},
			{Name: "line-reader", Value: "CLASS", NotModelled: true},
		},
	}
}

// producerFlags stand for settings. Where there is a fallback, the tool's default differs from the library's.
var producerFlags = []struct{ flag, setting, fallback string }{
	{"timeout", "linger.ms", "1000"},
	{"request-timeout-ms", "request.timeout.ms", "1500"},
	{"message-send-max-retries", "retries", "3"},
	{"retry-backoff-ms", "retry.backoff.ms", ""},
	{"max-memory-bytes", "buffer.memory", ""},
	{"batch-size", "batch.size", ""},
	{"max-partition-memory-bytes", "batch.size", ""},
	{"metadata-expiry-ms", "metadata.max.age.ms", ""},
	{"max-block-ms", "max.block.ms", ""},
}

var (
	producerConfigFlag   = renamed{"command-config", "producer.config"}
	producerPropertyFlag = renamed{"command-property", "producer-property"}
	readerPropertyFlag   = renamed{"reader-property", "property"}
)

func consoleProducerSettings(o clientOptions) settings.Overrides {
	config := o.properties(o.spelling(producerConfigFlag), o.spelling(producerPropertyFlag))
	for _, option := range producerFlags {
		if o.Has(option.flag) {
			config = config.Set(option.setting, decimal(o.number(option.flag, 64, 0)))
		} else if option.fallback != "" {
			config = withDefault(config, option.setting, option.fallback)
		}
	}
	if acks, given := o.Lookup("request-required-acks"); given {
		config = config.Set("acks", acks)
	}
	// The tool overrules these.
	config = config.Without("compression.type").Without("key.serializer").Without("value.serializer")
	return withDefault(config, "client.id", "console-producer")
}

func startConsoleProducer(ctx *command.Context, args *command.Args) (command.Running, error) {
	o := clientOptions{options{args}, ctx}
	refuse := func(err error) (command.Running, error) {
		return nil, o.refuse(consoleProducerName, err, func(e protocol.Exception) string {
			if e.Name == "OptionArgumentConversionException" {
				return e.Message
			}
			return javaString(e)
		})
	}
	o.require("topic")
	for _, flag := range []renamed{producerConfigFlag, producerPropertyFlag, readerPropertyFlag} {
		o.refuseIf(o.Has(flag.current) && o.Has(flag.deprecated), "Options --%s and --%s cannot be specified together.", flag.current, flag.deprecated)
	}
	o.noteDeprecated("Warning: --%s is deprecated and will be removed in a future version. Use --%s instead.",
		producerPropertyFlag, producerConfigFlag, readerPropertyFlag)
	o.noteDeprecated("Warning: --%s is deprecated and will be removed in Apache Kafka 5.0. Use --%s instead.",
		renamed{"batch-size", "max-partition-memory-bytes"})
	properties := o.properties("reader-config", o.spelling(readerPropertyFlag))
	reader, readerErr := newLineReader(properties)
	config := consoleProducerSettings(o)
	if err := cmp.Or(o.Err(), readerErr); err != nil {
		return refuse(err)
	}
	process, err := producer.New(producer.Options{Topic: o.Text("topic", ""), Config: config, KeepFailures: true})
	if err != nil {
		return refuse(err)
	}
	if process.Transactional() {
		return refuse(thrown("IllegalStateException", "Cannot perform a 'send' before completing a call to initTransactions when transactions are enabled."))
	}
	o.warnUnknown(properties, readerProperties)
	address, err := spawn(ctx, process)
	if err != nil {
		return nil, err
	}
	return &consoleProducer{address: address, reader: reader, sync: o.Has("sync")}, nil
}

// consoleProducer sends each line of its input, and ends when the input has and every send is settled.
type consoleProducer struct {
	address node.ID
	reader  lineReader
	sync    bool
	// fatal ends the tool with status 1, once the earlier lines are flushed.
	fatal protocol.Exception
}

// linesPerOrder keeps a long input from being turned into records all at once.
const linesPerOrder = 2000

func (c *consoleProducer) Step(ctx *command.Context) (bool, error) {
	process := ctx.World.ClientAt(c.address).Producer()
	if err := c.feed(ctx, process); err != nil {
		ctx.World.Remove(c.address)
		return true, err
	}
	if c.sync && len(process.Failures) > 0 {
		c.fatal = thrown("ExecutionException", "%s", javaString(process.Failures[0].Exception))
		ctx.Errorln(javaString(c.fatal))
	} else if c.logFailures(ctx, process); process.Running() {
		if ctx.Stdin.Typed && process.Phase == producer.Running {
			ctx.Waiting.Prompt, ctx.Waiting.OpenEnded = ">", process.Unsent() == 0
		}
		return false, nil
	}
	ctx.World.Remove(c.address)
	if !c.fatal.IsZero() {
		return true, command.Failed(c.fatal)
	}
	return true, nil
}

func (c *consoleProducer) feed(ctx *command.Context, process *producer.Producer) error {
	for process.Phase == producer.Running && process.Waiting() < linesPerOrder {
		records := c.readRecords(ctx)
		if len(records) > 0 {
			order := producer.OrderOf(records)
			order.Sync = c.sync
			if err := process.Send(ctx.World.Env.As(c.address), order); err != nil {
				return err
			}
		}
		if ctx.Stdin.Ended() || !c.fatal.IsZero() {
			process.Close(ctx.World.Env.As(c.address))
		} else if len(records) == 0 {
			break
		}
	}
	return nil
}

func (c *consoleProducer) readRecords(ctx *command.Context) (records []record.Record) {
	for len(records) < linesPerOrder {
		line, isWhole := ctx.Stdin.ReadLine()
		if !isWhole {
			break
		}
		made, err := c.reader.read(line)
		if exception, failed := errors.AsType[protocol.Exception](err); failed {
			c.fatal = exception
			ctx.Errorln(javaString(exception))
			break
		}
		records = append(records, made)
	}
	return records
}

// logFailures reports each failed send. As in Kafka, they do not change the exit status.
func (c *consoleProducer) logFailures(ctx *command.Context, process *producer.Producer) {
	for _, failure := range process.Failures {
		report := logLine(ctx.World.Env.Now, "ERROR", fmt.Sprintf(
			"Error when sending message to topic %s with key: %s, value: %s with error: (org.apache.kafka.clients.producer.internals.ErrorLoggingCallback)\n%s",
			process.Options.Topic, sizeWords(failure.KeySize), sizeWords(failure.ValueSize), javaString(failure.Exception)))
		for range failure.Count {
			ctx.Errorln(report)
		}
	}
	process.Failures = nil
}

func sizeWords(size int) string {
	if size < 0 {
		return "null"
	}
	return decimal(size) + " bytes"
}

// Interrupt lets the producer flush, as the tool's shutdown hook does.
func (c *consoleProducer) Interrupt(ctx *command.Context) {
	ctx.World.ClientAt(c.address).Producer().Close(ctx.World.Env.As(c.address))
	letGo(ctx, c.address)
}
