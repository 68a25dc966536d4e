package ui

import (
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/view"
)

const (
	assignorPackage = "org.apache.kafka.clients.consumer."
	// ownScript stands among the scenarios for a script that the learner writes.
	ownScript      = "script"
	sampleScenario = `kafka-topics.sh --create --topic scans --partitions 3 --replication-factor 3
producer start scanner --topic scans --config batch.size={batch.size}
producer send scanner --file sample.csv --key-column key
producer flush scanner`
)

var scenarios = []string{"burst", "stream", "lost-reply", "leader-crash", "consumer-crash", "new-consumer", "schedule", ownScript}

// comparePreset is a question worth asking, with the figure that answers it.
type comparePreset struct {
	name, setting, values, scenario, sending string
	figure                                   view.Figure
}

var comparePresets = []comparePreset{
	{"sending", "sending", "sync async linger", "burst", "", view.Throughput},
	{"linger", "linger.ms", "0 5 100", "stream", "", view.Requests},
	{"acks", "acks", "0 1 all", "burst", "sync", view.Throughput},
	{"acks-crash", "acks", "0 1 all", "leader-crash", "", view.LostRecords},
	{"idempotence", "enable.idempotence", "true false", "lost-reply", "", view.Duplicates},
	{"commit", "commit", "auto before after", "consumer-crash", "", view.Duplicates},
	{"session", "session.timeout.ms", "10000 45000", "consumer-crash", "", view.StoodStill},
	{"every", "every", "stream 1m 5m 1h", "schedule", "", view.AgeMax},
	{"latency", "latency", "500us 5ms 50ms", "burst", "sync", view.Throughput},
	{"script", "batch.size", "200 2000 16384", ownScript, "", view.Throughput},
}

// latencyFields set the model of how long messages take.
func (a *App) latencyFields() (fields []*Field) {
	for _, usual := range []view.Override{{Name: "latency", Value: "500us"}, {Name: "request-cost", Value: "50us"}, {Name: "bandwidth", Value: "125"}} {
		fields = append(fields, a.field("field."+usual.Name, usual.Name, "").suggesting(usual.Value).behindMore())
	}
	return fields
}

func (a *App) openCompare() {
	question := a.field("field.question", "question", a.dock.question)
	question.among(a.wordedChoices("field.question", namesOf(comparePresets, func(preset comparePreset) string { return preset.name })...)...)
	setting, values := a.field("field.varied", "varied", ""), a.field("field.values", "values", "")
	scenario := a.field("field.scenario", "scenario", "").among(a.wordedChoices("field.scenario", scenarios...)...)
	sending := a.field("field.sending", "sending", "").among(a.wordedChoices("field.sending", "", "sync", "async", "linger")...)
	options := append([]*Field{sending, a.field("field.rows", "rows", "").behindMore()}, a.latencyFields()...)
	script := &Editor{App: a, ID: "field:script", Label: a.t("field.script"), Text: sampleScenario, Prose: true}
	script.Change = func(typed string) { script.Text = typed }

	var preset comparePreset
	form := &Form{id: "compare-form"}
	form.changed = func() {
		if question.Value != preset.name {
			preset = comparePresets[slices.IndexFunc(comparePresets, func(each comparePreset) bool { return each.name == question.Value })]
			setting.Value, values.Value, scenario.Value, sending.Value = preset.setting, preset.values, preset.scenario, preset.sending
		}
		own := scenario.Value == ownScript
		form.below = when[vugu.Builder](own, script)
		free := slices.DeleteFunc(slices.Clone(options), func(option *Field) bool { return own || option.Name == setting.trimmed() })
		form.fields = append([]*Field{question, scenario, setting, values}, free...)
	}
	form.line = func() string {
		line := engine.Line(append([]string{"compare", setting.trimmed()}, splitValues(values.Value)...)...)
		if scenario.Value == ownScript {
			return engine.Line("echo", script.Text) + " | " + line + " --script -"
		}
		return spaced(line, when(scenario.Value != scenarios[0], scenario.option()), editedOptions(form.fields[4:]...))
	}
	form.then = func() { a.dock.tab, a.dock.question, a.dock.figure = comparePanel, preset.name, string(preset.figure) }
	form.changed()
	a.openForm("", form)
}

// splitValues takes "0, 1, all" as well as "0 1 all", and keeps a list such as compact,delete whole.
func splitValues(typed string) []string {
	return namesOf(strings.Fields(typed), func(value string) string { return strings.TrimSuffix(value, ",") })
}
