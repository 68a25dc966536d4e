package ui

import (
	"slices"
	"strings"

	"kafkasandbox/engine"
	"kafkasandbox/engine/view"
)

var commonConsumerSettings = []string{"auto.offset.reset", "partition.assignment.strategy", "group.protocol", "isolation.level"}

// personal are the options and settings that two consumers must not share.
var personal = []string{"client.id", "group.instance.id", "assign"}

// siblingOf is the consumer that a new member of a group takes after: its last that is not a tool.
func siblingOf(group *view.Group) view.Client {
	for _, consumer := range slices.Backward(group.Consumers) {
		if !consumer.Tool {
			return consumer.Client
		}
	}
	return view.Client{Name: group.Name + "-"}
}

func (a *App) nameAfter(sibling string) string {
	stem := strings.TrimRight(sibling, "0123456789")
	return freshName(stem+when(stem == sibling && !strings.HasSuffix(stem, "-"), "-"), a.clientNames())
}

// addConsumer starts one more copy of a group's application.
func (a *App) addConsumer(group *view.Group) {
	sibling := siblingOf(group)
	name := a.nameAfter(sibling.Name)
	parts := []string{engine.Line("consumer", "start", name)}
	if valueOf(sibling.Options, "topic") == "" {
		parts = append(parts, namesOf(group.Topics, func(topic string) string { return engine.Option("topic", topic) })...)
	}
	for _, option := range sibling.Options {
		if option.Name == "transactional-id" {
			parts = append(parts, engine.Option(option.Name, name))
		} else if !slices.Contains(personal, option.Name) {
			parts = append(parts, engine.Option(option.Name, option.Value))
		}
	}
	parts = append(parts, engine.Option("group", group.Name))
	if sibling.Library != "" && sibling.Library != libraries[0] {
		parts = append(parts, engine.Option("client", sibling.Library))
	}
	for _, setting := range sibling.Settings {
		if !slices.Contains(personal, setting.Name) {
			parts = append(parts, engine.Option("config", setting.Name+"="+setting.Value))
		}
	}
	a.press(groupID(group.Name), spaced(parts...), nil)
}

// applicationFields say how a consumer's code behaves, as opposed to its Kafka client.
func (a *App) applicationFields(options []view.Override) []*Field {
	field := func(name string) *Field { return a.field("field."+name, name, valueOf(options, name)) }
	commit := field("commit").among(a.wordedChoices("field.commit", "", "auto", "before", "after", "never")...)
	poll := field("poll").among(a.wordedChoices("field.poll", "", "manual")...)
	work := field("work")
	commit.Default, poll.Default, work.Default = "auto", "loop", "0s"
	handler := when(a.shows(codeControl), []*Field{a.handlerField(valueOf(options, "handler"))})
	fields := append([]*Field{
		commit, poll, work, field("every").suggesting("0s"), field("takes").suggesting("0s"), field("sum").behindMore(),
		field("dedupe").behindMore(), field("forward-to").behindMore(), field("transactional-id").behindMore(),
	}, handler...)
	if !a.shows(smallPrint) {
		for _, field := range fields {
			field.behindMore()
		}
	}
	return fields
}

func (a *App) openNewGroup() {
	a.openNewConsumer("new-group", &view.Group{Name: freshName("group-", a.groupNames())})
}

func (a *App) openNewConsumer(id string, group *view.Group) {
	groupName, topic := a.field("field.group", "group", "").suggesting(group.Name), a.topicField()
	name := a.field("field.consumer-name", "name", "").suggesting(freshName("reader-", a.clientNames()))
	if len(group.Topics) > 0 {
		topic.Value = group.Topics[0]
	}
	application := a.applicationFields(nil)
	form := a.newClientForm(id, view.ConsumerScope, &view.Client{}, commonConsumerSettings[:1], append([]*Field{groupName, name, topic}, application...)...)
	for _, field := range form.fields {
		// Kafka's default is latest, which shows a beginner an empty read of a full topic.
		if field.Name == "auto.offset.reset" {
			field.Value = "earliest"
		}
	}
	form.line = func() string {
		return spaced(engine.Line("consumer", "start", name.effective()), topic.option(), groupName.option(), editedOptions(application...), form.options())
	}
	form.then = func() {
		a.reveal(a.groupPager(), a.groupNames(), groupName.effective(), groupID(groupName.effective()))
	}
	a.openForm(group.Name, a.withHandler(form.Form))
}

// otherTopicField lets a consumer of one topic change to another, if there is one.
func (a *App) otherTopicField(options []view.Override) []*Field {
	read := slices.DeleteFunc(slices.Clone(options), func(option view.Override) bool { return option.Name != "topic" })
	topics := a.topicNames()
	if len(read) != 1 || len(topics) < 2 || !slices.Contains(topics, read[0].Value) {
		return nil
	}
	return []*Field{a.field("field.topic", "topic", read[0].Value).among(plainChoices(topics...)...)}
}

func (a *App) openConsumerSettings(consumer *view.Consumer) {
	application := append(a.otherTopicField(consumer.Options), a.applicationFields(consumer.Options)...)
	form := a.newClientForm("client-settings", view.ConsumerScope, &consumer.Client, commonConsumerSettings, application...)
	form.line = func() string {
		return spaced(engine.Line("consumer", "restart", consumer.Name), editedOptions(application...), form.options())
	}
	a.openForm(consumer.Name, a.withHandler(form.Form))
}

func (a *App) openSeek(consumer *view.Consumer) {
	partition := a.field("field.seek-partition", "partition", "").among(plainChoices(namesOf(consumer.Assigned, partitionName)...)...)
	offset := a.field("field.offset", "offset", "0")
	what := a.field("field.seek", "what", "seek").among(a.wordedChoices("field.seek", "seek", "commit")...)
	a.openForm(consumer.Name, &Form{id: "seek", fields: []*Field{offset, partition, what}, line: func() string {
		return engine.Line("consumer", what.Value, consumer.Name, partition.Value, offset.trimmed())
	}})
}

func (a *App) openResetOffsets(group *view.Group) {
	topic := a.field("field.topic", "topic", "").among(plainChoices(group.Topics...)...)
	target := a.field("field.reset", "target", "")
	target.among(a.wordedChoices("field.reset", "to-earliest", "to-latest", "to-offset", "shift-by", "to-datetime")...)
	value := a.field("field.reset-value", "value", "")
	form := &Form{id: "reset", fields: []*Field{target, topic}}
	form.changed = func() {
		examples := map[string]string{"to-offset": "0", "shift-by": "-5", "to-datetime": a.sandbox.Now().Format("2006-01-02T15:04:05.000")}
		value.Default = examples[target.Value]
		form.fields = append(form.fields[:2], when(value.Default != "", []*Field{value})...)
	}
	form.line = func() string {
		where := "--" + target.Value
		if value.Default != "" {
			where = engine.Line(where, value.effective())
		}
		return spaced(engine.Line("kafka-consumer-groups.sh", "--reset-offsets", "--group", group.Name), topic.option(), where, "--execute")
	}
	a.openForm(group.Name, form)
}
