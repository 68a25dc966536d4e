package tool

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

const (
	perfTestName = "kafka-producer-perf-test"
	perfError    = perfTestName + ": error: "
)

var keyDistributions = []string{"none", "range", "random"}

func perfTestCommand() command.Command {
	return command.Command{
		Name: perfTestName, Help: "tool.perf", Start: startPerfTest, Misused: perfMisused,
		Example: "kafka-producer-perf-test.sh --topic orders --num-records 1000 --record-size 100 --throughput -1",
		// One --command-property takes any number of words.
		Operands: []command.Operand{{Name: "NAME=VALUE", Optional: true, Repeats: true, Completes: command.ProducerSettings}},
		Flags: []command.Flag{
			{Name: "topic", Value: "TOPIC", Help: "tool.produce.topic", Completes: command.Topics},
			{Name: "num-records", Value: "N", Help: "tool.perf.num-records"},
			{Name: "throughput", Value: "PER_SECOND", Help: "tool.perf.throughput"},
			{Name: "record-size", Value: "BYTES", Help: "tool.perf.record-size"},
			{Name: "payload-file", Value: "FILE", Help: "tool.perf.payload-file", Completes: command.Files},
			{Name: "payload-delimiter", Value: "REGEX", Help: "tool.perf.payload-delimiter"},
			{Name: "payload-monotonic", Help: "tool.perf.payload-monotonic"},
			{Name: "key-distribution", Value: "HOW", Help: "tool.perf.key-distribution", Choices: keyDistributions},
			{Name: "record-key-range", Value: "N", Help: "tool.perf.key-range"},
			{Name: "random-seed", Value: "N", Help: "tool.perf.random-seed"},
			{Name: "command-property", Value: "NAME=VALUE", Repeats: true, Help: "tool.producer-property", Completes: command.ProducerSettings},
			{Name: "command-config", Value: "FILE", Help: "tool.producer-config", Completes: command.Files},
			{Name: "transactional-id", Value: "ID", Help: "tool.perf.transactional-id"},
			{Name: "transaction-duration-ms", Value: "MS", Help: "tool.perf.transaction-duration"},
			{Name: "reporting-interval", Value: "MS", Help: "tool.perf.reporting-interval"},
			{Name: "producer-props", Value: "NAME=VALUE", Repeats: true, Hidden: true},
			{Name: "producer.config", Value: "FILE", Hidden: true},
			{Name: "print-metrics", NotModelled: true},
			{Name: "warmup-records", Value: "N", NotModelled: true},
		},
	}
}

func perfMisused(ctx *command.Context, misuse *command.Misuse) error {
	switch misuse.Kind {
	case command.UnknownFlag:
		ctx.Errorln(perfError + "unrecognized arguments: '--" + misuse.Word + "'")
	case command.MissingValue:
		ctx.Errorln(perfError + "argument --" + misuse.Word + ": expected one argument")
	}
	return misuse.Message
}

var perfPropertyFlag = renamed{"command-property", "producer-props"}

// perfOptions words mistakes as this tool's parser does, which is not that of the others.
type perfOptions struct{ clientOptions }

func (o perfOptions) rejectIf(mistaken bool, format string, values ...any) {
	o.refuseIf(mistaken, perfError+format, values...)
}

func (o perfOptions) long(name string, fallback int64) int64 {
	typed := o.Text(name, decimal(fallback))
	number, err := strconv.ParseInt(typed, 10, 64)
	o.rejectIf(err != nil, `argument --%s: could not convert '%s' to Long (For input string: "%[2]s")`, name, typed)
	return number
}

func (o perfOptions) positive(name string, fallback int64) int64 {
	number := o.long(name, fallback)
	o.rejectIf(o.Has(name) && number <= 0, "--%s should be greater than zero.", name)
	return number
}

func (o perfOptions) check() {
	if len(o.Operands) > 0 {
		o.rejectIf(!o.Has(o.spelling(perfPropertyFlag)), "unrecognized arguments: '%s'", strings.Join(o.Operands, " "))
	}
	for _, name := range []string{"throughput", "num-records", "topic"} {
		o.rejectIf(!o.Has(name), "argument --%s is required", name)
	}
	payloads := o.among("record-size", "payload-file", "payload-monotonic")
	o.rejectIf(len(payloads) == 0, "one of the arguments --record-size --payload-file --payload-monotonic is required")
	if len(payloads) > 1 {
		o.rejectIf(true, "argument --%s: not allowed with argument --%s", payloads[1], payloads[0])
	}
	for _, flag := range []renamed{perfPropertyFlag, producerConfigFlag} {
		o.rejectIf(o.Has(flag.current) && o.Has(flag.deprecated), "--%s and --%s cannot be specified together.", flag.current, flag.deprecated)
	}
}

func (o perfOptions) count() int64 {
	count := o.positive("num-records", 0)
	if count > world.MaxStoredRecords {
		o.Fail(text.M("tool.perf.too-many", text.N("limit", world.MaxStoredRecords)))
	}
	return count
}

// rate is records in a thousand seconds, or 0 for no limit.
func (o perfOptions) rate() int64 {
	typed := o.Text("throughput", "-1")
	perSecond, err := strconv.ParseFloat(typed, 64)
	o.rejectIf(err != nil || math.IsNaN(perSecond), `argument --throughput: could not convert '%s' to Double (For input string: "%[1]s")`, typed)
	const fastest = 1e6 // A producer hands over no more in a second.
	switch {
	case perSecond == 0:
		o.Fail(text.M("tool.perf.zero-throughput"))
	case perSecond > 0 && perSecond < fastest:
		return max(int64(math.Round(perSecond*1000)), 1)
	}
	return 0
}

func (o perfOptions) settings() settings.Overrides {
	o.noteDeprecated("Option --%s has been deprecated and will be removed in a future version. Use --%s instead.", perfPropertyFlag, producerConfigFlag)
	words := slices.Concat(o.All(o.spelling(perfPropertyFlag)), o.Operands)
	for _, word := range words {
		if len(split(word, "=")) != 2 {
			o.Fail(illegalArgument("Invalid property: %s", word))
		}
	}
	config := o.file(o.spelling(producerConfigFlag)).With(parseKeyValues(words)).Without("key.serializer").Without("value.serializer")
	if id, given := o.Lookup("transactional-id"); given {
		config = config.Set("transactional.id", id)
	} else if env := o.ctx.World.Env; o.Has("transaction-duration-ms") {
		config = withDefault(config, "transactional.id", "performance-producer-"+strconv.FormatUint(sim.Draw(env.Seed, "perf", int64(env.Now)), 36))
	}
	return withDefault(config, "client.id", "perf-producer-client")
}

func (o perfOptions) payloads(count int64) *payloads {
	made := &payloads{seed: uint64(o.long("random-seed", 0)), keyRange: o.positive("record-key-range", 0)}
	distribution := o.Text("key-distribution", "none")
	made.randomKeys = distribution == "random"
	o.rejectIf(!slices.Contains(keyDistributions, distribution), "argument --key-distribution: invalid choice: '%s' (choose from {none,range,random})", distribution)
	o.rejectIf(distribution != "none" && made.keyRange == 0, "--record-key-range is required when --key-distribution is 'range' or 'random'.")
	o.rejectIf(distribution == "none" && made.keyRange != 0, "--key-distribution must be 'range' or 'random' when --record-key-range is specified.")
	if size := o.positive("record-size", 0); size > math.MaxInt32/2 {
		o.Fail(text.M("value.not-number", text.S("value", decimal(size)), text.N("low", 1), text.N("high", math.MaxInt32/2)))
	} else if size > 0 {
		made.useLetters(count, size)
	}
	if name, given := o.Lookup("payload-file"); given && o.Err() == nil {
		made.choices = o.readPayloads(name)
	}
	return made
}

func (o perfOptions) readPayloads(name string) []string {
	o.ctx.Println("Reading payloads from: " + name)
	content, err := o.ctx.ReadFile(name)
	o.Fail(err)
	typed := o.Text("payload-delimiter", `\n`)
	delimiter, err := regexp.Compile(typed)
	if err != nil {
		o.Fail(illegalArgument("%s is an invalid regex.", typed))
		return nil
	}
	choices := delimiter.Split(strings.ReplaceAll(withoutByteOrderMark(content), "\r\n", "\n"), -1)
	if last := len(choices) - 1; last >= 0 && choices[last] == "" {
		choices = choices[:last]
	}
	if len(choices) == 0 {
		o.Fail(illegalArgument("File does not exist or empty file provided."))
	} else {
		o.ctx.Printf("Number of records read: %d\n", len(choices))
	}
	return choices
}
