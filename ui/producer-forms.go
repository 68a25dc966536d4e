package ui

import (
	"slices"

	"kafkasandbox/engine"
	"kafkasandbox/engine/view"
)

var (
	libraries              = []string{"java", "kafka-python", "librdkafka"}
	commonProducerSettings = []string{"acks", "linger.ms", "enable.idempotence", "transactional.id"}
)

// topicField offers the topics that exist, starting on the newest that the learner made.
func (a *App) topicField() *Field {
	field := a.field("field.topic", "topic", a.newestTopic).among(plainChoices(a.topicNames()...)...)
	if len(field.Choices) == 0 {
		field.Value = freshName("topic-", nil)
	}
	return field
}

// clientForm is a form whose settings follow the choice of a client library, because each has its own names.
type clientForm struct {
	*Form
	library *Field
}

func (a *App) newClientForm(id string, scope view.Scope, client *view.Client, common []string, own ...*Field) clientForm {
	library := a.field("field.client", "client", client.Library).among(plainChoices(libraries...)...)
	library.initial, library.More = library.Value, library.Value == libraries[0]
	form, listed := &Form{id: id}, ""
	form.changed = func() {
		if library.Value == listed {
			return
		}
		listed = library.Value
		settings := a.settingFields(scope, listed, client.Settings, common...)
		for _, field := range settings {
			if old := slices.IndexFunc(form.fields, func(old *Field) bool { return old.Name == field.Name }); old >= 0 && form.fields[old].edited() {
				field.Value, field.More = form.fields[old].Value, form.fields[old].More
			}
		}
		form.fields = slices.Concat(own, []*Field{library}, settings)
	}
	form.changed()
	return clientForm{form, library}
}

// options are the library and the settings, as far as they were edited.
func (f clientForm) options() string {
	return spaced(when(f.library.edited(), f.library.option()), configOptions(f.fields))
}

func (a *App) openNewProducer() {
	name, topic := a.field("field.name", "name", "").suggesting(freshName("producer-", a.clientNames())), a.topicField()
	form := a.newClientForm("new-producer", view.ProducerScope, &view.Client{}, commonProducerSettings, name, topic)
	form.line = func() string {
		return spaced(engine.Line("producer", "start", name.effective()), topic.option(), form.options())
	}
	form.then = func() {
		a.draftOf(name.effective()).unfolded = true
		a.reveal(a.producerPager(), a.producerNames(), name.effective(), clientAnchor(name.effective()))
	}
	a.openForm("", form.Form)
}

func (a *App) openProducerSettings(producer *view.Producer) {
	skew := a.field("field.clock-skew", "clock-skew", valueOf(producer.Options, "clock-skew")).suggesting("0s").behindMore()
	form := a.newClientForm("client-settings", view.ProducerScope, &producer.Client, commonProducerSettings, skew)
	form.line = func() string {
		return spaced(engine.Line("producer", "restart", producer.Name), editedOptions(skew), form.options())
	}
	a.openForm(producer.Name, form.Form)
}

// editedOptions spells the fields that were edited as flags. One that was emptied goes back to its default.
func editedOptions(fields ...*Field) (options string) {
	for _, field := range fields {
		if field.edited() {
			options = spaced(options, engine.Option(field.Name, field.effective()))
		}
	}
	return options
}

func (a *App) openStream(producer *view.Producer) {
	rate, count := a.field("field.rate", "rate", "1"), a.field("field.stream-count", "count", "")
	key, value := a.field("field.key-pattern", "key", "box-{n%5}"), a.field("field.value-pattern", "value", `{"id":{n},"amount":10}`)
	size := a.field("field.size", "size", "").behindMore()
	sync := a.field("field.sync", "sync", "").among(a.wordedChoices("field.sync", "", "each")...).behindMore()
	a.openForm(producer.Name, &Form{id: "stream", fields: []*Field{rate, count, key, value, size, sync}, line: func() string {
		return spaced(engine.Line("producer", "send", producer.Name), rate.option(), count.option(),
			key.exactOption(), engine.Option("value", value.Value), size.option(), when(sync.Value != "", "--sync"))
	}})
}

func (a *App) openRecordForm(producer *view.Producer) {
	draft := a.draftOf(producer.Name)
	key, value := a.field("record.key", "key", draft.key), a.field("record.value", "value", draft.value)
	others := []*Field{
		a.field("field.partition", "partition", ""), a.field("field.header", "header", ""),
		a.field("field.timestamp", "timestamp", ""), a.field("field.size", "size", ""),
	}
	a.openForm(producer.Name, &Form{id: "compose", fields: append([]*Field{key, value}, others...), line: func() string {
		return spaced(engine.Line("producer", "send", producer.Name), key.exactOption(), engine.Option("value", value.Value), editedOptions(others...))
	}})
}
