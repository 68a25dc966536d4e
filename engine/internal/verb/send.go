package verb

import (
	"math"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/datafile"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

// Limits of one `producer send`.
const (
	mostRecords   = 1_000_000_000
	highestRate   = 5_000_000
	largestRecord = 256 << 20
)

var sendFlags = []command.Flag{
	{Name: "key", Value: "KEY", Help: "help.send.key"},
	{Name: "value", Value: "VALUE", Help: "help.send.value"},
	{Name: "tombstone", Help: "help.send.tombstone"},
	{Name: "partition", Value: "N", Help: "help.send.partition"},
	{Name: "header", Value: "NAME=VALUE", Help: "help.send.header", Repeats: true},
	{Name: "timestamp", Value: "TIME", Help: "help.send.timestamp"},
	{Name: "size", Value: "BYTES", Help: "help.send.size"},
	{Name: "count", Value: "N", Help: "help.send.count"},
	{Name: "rate", Value: "PER_SECOND", Help: "help.send.rate"},
	{Name: "sync", Help: "help.send.sync"},
	{Name: "file", Value: "FILE", Help: "help.send.file", Completes: command.Files},
	{Name: "key-column", Value: "NAME", Help: "help.send.key-column"},
	{Name: "timestamp-column", Value: "NAME", Help: "help.send.timestamp-column"},
	{Name: "encoding", Value: "NAME", Help: "help.send.encoding", Choices: datafile.Encodings},
	{Name: "date-order", Value: "ORDER", Help: "help.send.date-order", Choices: datafile.DateOrders},
}

func send(ctx *command.Context, args *command.Args, client namedProducer) (command.Running, error) {
	args.Exclude("tombstone", "value", "size")
	args.Exclude("file", "value", "tombstone")
	args.Exclude("key", "key-column")
	args.Exclude("timestamp", "timestamp-column")
	for _, flag := range []string{"key-column", "timestamp-column", "encoding", "date-order"} {
		args.Need(flag, "file")
	}
	order := readOrder(args, ctx.World.Now())
	if args.Err() != nil {
		return nil, args.Err()
	}
	if args.Has("file") {
		return sendFile(ctx, args, client.address, order)
	}
	return nil, give(ctx, client.address, world.Send{Order: order})
}

// give hands an order to the producer at an address, and notes it for an export.
func give(ctx *command.Context, address node.ID, send world.Send) error {
	if err := ctx.World.Full(); err != nil {
		return err
	}
	client := ctx.World.ClientAt(address)
	err := client.Producer().Send(ctx.World.Env.As(address), send.Order)
	if err == nil {
		client.Remember(send)
	}
	return err
}

func readOrder(args *command.Args, now sim.Time) producer.Order {
	count, template := int64(1), producer.ParseTemplate
	if args.Has("rate") {
		count = producer.Endless
	} else if !args.Has("count") {
		template = func(source string) (producer.Template, error) { return producer.Literal(source), nil }
	}
	order := producer.Order{
		Count: args.Int("count", count, 0, mostRecords), Rate: command.Read(args, "rate", 0, parseRate), Sync: args.Has("sync"),
		HasKey: args.Has("key"), Key: command.Read(args, "key", producer.Template{}, template),
		Tombstone: args.Has("tombstone"), Value: command.Read(args, "value", producer.Template{}, template),
		HasPartition: args.Has("partition"), Partition: int32(args.Int("partition", 0, 0, math.MaxInt32)),
		HasTimestamp: args.Has("timestamp"),
		Timestamp:    command.Read(args, "timestamp", 0, func(value string) (sim.Time, error) { return command.ParseTime(value, now) }).Millis(),
		Size:         int32(args.Int("size", 0, 0, largestRecord)),
	}
	for _, header := range args.All("header") {
		name, source, found := strings.Cut(header, "=")
		if !found {
			args.Fail(text.M("verb.bad-header", text.S("header", header)))
		}
		value, err := template(source)
		args.Fail(err)
		order.Headers = append(order.Headers, producer.HeaderTemplate{Key: name, Value: value})
	}
	return order
}

// parseRate reads records a second, and returns records in a thousand seconds.
func parseRate(value string) (int64, error) {
	rate, err := strconv.ParseFloat(value, 64)
	if valid := err == nil && rate >= 0.001 && rate <= highestRate; !valid {
		return 0, text.M("verb.bad-rate", text.S("value", value), text.N("limit", highestRate))
	}
	return int64(math.Round(rate * 1000)), nil
}
