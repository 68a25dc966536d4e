package compare

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/text"
)

const (
	mostConsumers = 100
	// lingerSetting is what "linger" means among the ways of sending.
	lingerSetting = "20"
)

var sendings = []string{"sync", "async", "linger"}

// knobs are what a built-in scenario has besides Kafka's settings. Each is a flag, and each can be the one that varies.
var knobs = []command.Flag{
	{Name: "sending", Value: "HOW", Help: "help.compare.sending", Choices: sendings},
	{Name: "rows", Value: "N", Help: "help.compare.rows"},
	{Name: "rate", Value: "PER_SECOND", Help: "help.compare.rate"},
	{Name: "size", Value: "BYTES", Help: "help.send.size"},
	{Name: "partitions", Value: "N", Help: "help.compare.partitions"},
	{Name: "consumers", Value: "N", Help: "help.compare.consumers"},
	{Name: "work", Value: "DURATION", Help: "help.compare.work"},
	{Name: "commit", Value: "WHEN", Help: "help.compare.commit"},
	{Name: "every", Value: "PERIOD", Help: "help.compare.every"},
	{Name: "takes", Value: "DURATION", Help: "help.consumer.takes"},
	{Name: "latency", Value: "DURATION", Help: "help.cluster.latency"},
	{Name: "request-cost", Value: "DURATION", Help: "help.cluster.request-cost"},
	{Name: "bandwidth", Value: "MB_PER_SECOND", Help: "help.cluster.bandwidth"},
}

func knobNames() (names []string) {
	for i := range knobs {
		names = append(names, knobs[i].Name)
	}
	return names
}

type scenario struct {
	name  string
	knobs map[string]string
	// trouble comes while the rows are being sent. In it, {newcomer} starts one more consumer.
	trouble string
}

var scenarios = []scenario{
	{name: "burst"},
	{name: "stream", knobs: map[string]string{"rate": "500"}},
	{name: "lost-reply", knobs: map[string]string{"rate": "500"}, trouble: "sleep 2s\nnetwork drop-reply scanner\n"},
	{name: "leader-crash", knobs: map[string]string{"rate": "500"}, trouble: `sleep 2s
network cut broker-1 broker-2; network cut broker-1 broker-3; network cut broker-2 broker-3
sleep 1s
broker crash --leader-of scans-0
network heal
`},
	{
		name: "consumer-crash", knobs: map[string]string{"rate": "100", "consumers": "2", "work": "25ms"},
		trouble: "sleep 12s\nconsumer crash reader-1\n",
	},
	{
		name: "new-consumer", knobs: map[string]string{"rate": "100", "consumers": "2", "partitions": "6"},
		trouble: "sleep 12s\n{newcomer}",
	},
	{name: "schedule", knobs: map[string]string{"rate": "0.2", "rows": "720", "every": "5m", "takes": "40s", "work": "1200ms"}},
}

func scenarioNames() (names []string) {
	for _, each := range scenarios {
		names = append(names, each.name)
	}
	return names
}

// plan is everything that one run of a built-in scenario is given.
type plan struct {
	knobs  map[string]string
	config map[settings.Scope]settings.Overrides
}

// scopes is the order in which a setting's owner is looked for.
var scopes = []settings.Scope{settings.ScopeProducer, settings.ScopeConsumer, settings.ScopeTopic, settings.ScopeBroker}

func (p *plan) set(name, value string) error {
	known := knobNames()
	if slices.Contains(known, name) {
		p.knobs[name] = value
		return nil
	}
	for _, scope := range scopes {
		if _, found := settings.Lookup(scope, name); found {
			p.config[scope] = p.config[scope].Set(name, value)
			return nil
		}
		known = append(known, settings.Names(scope)...)
	}
	return text.Suggest(text.M("compare.unknown-setting", text.S("name", name), text.S("knobs", strings.Join(knobNames(), ", "))), name, known)
}

func builtInScript(args *command.Args, name, setting, value string) (string, error) {
	chosen := scenarios[slices.Index(scenarioNames(), name)]
	p := plan{
		knobs:  map[string]string{"rows": "3000", "partitions": "3", "consumers": "1"},
		config: map[settings.Scope]settings.Overrides{},
	}
	maps.Copy(p.knobs, chosen.knobs)
	args.Fail(p.set("auto.offset.reset", "earliest"))
	for _, knob := range knobNames() {
		p.knobs[knob] = args.Text(knob, p.knobs[knob])
	}
	given, err := settings.ParseOverrides(args.All("config"))
	args.Fail(err)
	for _, override := range given {
		args.Fail(p.set(override.Name, override.Value))
	}
	args.Fail(p.set(setting, value))
	args.Fail(p.settleSending())
	consumers, err := command.ParseInt(p.knobs["consumers"], 1, mostConsumers)
	args.Fail(err)
	return p.script(chosen.trouble, consumers), args.Err()
}

// settleSending gives each way of sending its linger.ms, unless that was set.
func (p *plan) settleSending() error {
	sending, linger := p.knobs["sending"], "0"
	if sending == "" {
		return nil
	}
	if sending == "linger" {
		linger = lingerSetting
	}
	p.config[settings.ScopeProducer] = settings.Overrides{}.Set("linger.ms", linger).With(p.config[settings.ScopeProducer])
	return command.CheckChoice(sending, sendings)
}

func (p *plan) script(trouble string, consumers int64) string {
	script := "cluster --brokers 3" + p.flags("latency", "request-cost", "bandwidth") + p.configFlags(settings.ScopeBroker) + "\n" +
		"kafka-topics.sh --create --topic scans --replication-factor 3" + p.flags("partitions") + p.configFlags(settings.ScopeTopic) + "\n"
	for number := range consumers {
		script += p.consumer(number + 1)
	}
	send := "producer send scanner --count " + shell.Quote(p.knobs["rows"]) + p.flags("rate", "size") +
		` --key 'parcel-{n%50}' --value '{"id":{n},"gate":"north","amount":{random:100}}'`
	if p.knobs["sending"] == "sync" {
		send += " --sync"
	}
	return script + "wait group depot state is Stable and members is " + strconv.FormatInt(consumers, 10) + "\nsleep 10s\n" +
		"producer start scanner --topic scans" + p.configFlags(settings.ScopeProducer) + "\n" + send + "\n" +
		strings.ReplaceAll(trouble, "{newcomer}", p.consumer(consumers+1)) +
		"producer flush scanner\nsleep 1s\nwait group depot lag is 0 --timeout 7d\n"
}

func (p *plan) consumer(number int64) string {
	pace := p.flags("every", "takes")
	if every := p.knobs["every"]; every == "" || every == "stream" {
		pace = p.flags("work")
	}
	return "consumer start reader-" + strconv.FormatInt(number, 10) + " --topic scans --group depot" +
		pace + p.flags("commit") + p.configFlags(settings.ScopeConsumer) + "\n"
}

func (p *plan) flags(names ...string) (flags string) {
	for _, name := range names {
		if value := p.knobs[name]; value != "" {
			flags += " --" + name + " " + shell.Quote(value)
		}
	}
	return flags
}

func (p *plan) configFlags(scope settings.Scope) (flags string) {
	for _, override := range p.config[scope] {
		flags += " --config " + shell.Quote(override.Name+"="+override.Value)
	}
	return flags
}
