package ui

import (
	"fmt"
	"strings"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

var commonTopicSettings = []string{"retention.ms", "segment.ms", "cleanup.policy", "min.insync.replicas"}

func (a *App) topicActions(topic *view.Topic) []Action {
	place := topicAnchor(topic.Name)
	tool := func(words ...string) func() {
		return a.runs(place, append([]string{"kafka-topics.sh", words[0], "--topic", topic.Name}, words[1:]...)...)
	}
	confirmDelete := func() {
		a.ask(text.M("topic.delete.title", text.S("name", topic.Name)), text.M("topic.delete.question"),
			a.action("topic.delete.confirm", "", "", func() { a.closeOverlay(); tool("--delete")() }).as("primary"),
			a.action("form.cancel", "", "", a.closeOverlay))
	}
	return []Action{
		a.action("topic.add-partition", topic.Name, addPartitionControl, tool("--alter", "--partitions", decimal(topic.Partitions+1))),
		a.action("topic.set-partitions", topic.Name, addPartitionControl, func() { a.openPartitionCount(topic) }),
		a.action("topic.describe", topic.Name, terminalPanel, tool("--describe")),
		a.action("topic.delete", topic.Name, removeControl, confirmDelete).as("bad"),
	}
}

func (a *App) openNewTopic() {
	const usualReplicas = 3
	name := a.field("field.name", "topic", "").suggesting(freshName("topic-", a.topicNames()))
	partitions := a.field("field.partitions", "partitions", "3")
	replicas := a.field("field.replication-factor", "replication-factor", decimal(min(usualReplicas, len(a.stage.Brokers))))
	fields := append([]*Field{name, partitions, replicas}, a.settingFields(view.TopicScope, "", nil, commonTopicSettings...)...)
	a.openForm("", &Form{
		id: "new-topic", fields: fields,
		line: func() string {
			return spaced("kafka-topics.sh --create", name.option(), partitions.option(), replicas.option(), configOptions(fields))
		},
		then: func() {
			a.newestTopic = name.effective()
			a.reveal(a.topicPager(), a.topicNames(), a.newestTopic, topicAnchor(a.newestTopic))
		},
	})
}

func (a *App) openPartitionCount(topic *view.Topic) {
	partitions := a.field("field.partitions", "partitions", decimal(topic.Partitions+1))
	a.openForm(topic.Name, &Form{id: "partition-count", fields: []*Field{partitions}, line: func() string {
		return spaced("kafka-topics.sh --alter", engine.Option("topic", topic.Name), partitions.option())
	}})
}

func (a *App) openTopicSettings(topic *view.Topic) {
	fields := a.settingFields(view.TopicScope, "", topic.Settings, commonTopicSettings...)
	a.openForm(topic.Name, &Form{id: "topic-settings", fields: fields, line: func() string { return alterLine(topic.Name, fields) }})
}

// alterLine sets the edited settings and deletes the emptied ones.
func alterLine(topic string, fields []*Field) string {
	var added, deleted []string
	for _, field := range fields {
		switch value := field.trimmed(); {
		case !field.edited():
		case value == "":
			deleted = append(deleted, field.Name)
		case strings.Contains(value, ","):
			added = append(added, field.Name+"=["+value+"]")
		default:
			added = append(added, field.Name+"="+value)
		}
	}
	return when(len(added)+len(deleted) > 0, spaced(
		"kafka-configs.sh --alter --entity-type topics", engine.Option("entity-name", topic),
		when(len(added) > 0, engine.Option("add-config", strings.Join(added, ","))),
		when(len(deleted) > 0, engine.Option("delete-config", strings.Join(deleted, ","))),
	))
}

// withFile writes the JSON that one of Kafka's tools wants to a file, and then runs the tool.
func withFile(name, json, line string) string {
	return engine.Line("echo", json) + " > " + name + " && " + line
}

func (v *partitionView) menuActions() []Action {
	tp, partition, place := v.tp(), v.Partition, topicAnchor(v.Topic.Name)
	name, led := partitionName(tp), partition.Leader != view.None
	elect := func(kind string) func() {
		return v.runs(place, "kafka-leader-election.sh", "--election-type", kind, "--topic", tp.Topic, "--partition", decimal(tp.Partition))
	}
	return []Action{
		v.action("partition.replicas", name, replicasControl, func() { v.showPartition(tp, replicaDrawing) }).onlyIf(v.drawingOf(v.Topic) != replicaDrawing),
		v.action("partition.stall", name, networkControl, func() { v.press(place, stallLine(partition), nil) }).onlyIf(led && len(partition.Replicas) > 1),
		v.action("partition.crash-leader", name, lifeControl, v.runs(place, "broker", "crash", "--leader-of", name)).as("bad").onlyIf(led),
		v.action("partition.elect", name, replicasControl, elect("preferred")).onlyIf(led && partition.Leader != partition.Replicas[0].Broker),
		v.action("partition.elect-unclean", name, replicasControl, elect("unclean")).onlyIf(!led),
		v.action("partition.move", name, replicasControl, v.openMove),
		v.action("partition.trim", name, removeControl, v.openTrim).onlyIf(partition.Records > 0),
	}
}

// stallLine cuts a partition's leader off from its followers.
func stallLine(partition *view.Partition) string {
	return joined(" && ", namesOf(partition.Replicas, func(replica view.Replica) string {
		return when(replica.Broker != partition.Leader, engine.Line("network", "cut", brokerAddress(partition.Leader), brokerAddress(replica.Broker)))
	}))
}

func (v *partitionView) openMove() {
	tp := v.tp()
	current := namesOf(v.Partition.Replicas, func(replica view.Replica) string { return decimal(replica.Broker) })
	replicas := v.field("field.replicas", "replicas", strings.Join(current, ","))
	v.openForm(partitionName(tp), &Form{id: "move", fields: []*Field{replicas}, line: func() string {
		brokers := strings.Fields(strings.ReplaceAll(replicas.Value, ",", " "))
		plan := fmt.Sprintf(`{"version":1,"partitions":[{"topic":%q,"partition":%d,"replicas":[%s]}]}`, tp.Topic, tp.Partition, strings.Join(brokers, ","))
		return withFile("move.json", plan, "kafka-reassign-partitions.sh --execute --reassignment-json-file move.json")
	}})
}

func (v *partitionView) openTrim() {
	tp := v.tp()
	offset := v.field("field.trim-offset", "offset", decimal(v.Partition.HighWatermark))
	v.openForm(partitionName(tp), &Form{id: "trim", fields: []*Field{offset}, line: func() string {
		plan := fmt.Sprintf(`{"version":1,"partitions":[{"topic":%q,"partition":%d,"offset":%s}]}`, tp.Topic, tp.Partition, offset.trimmed())
		return withFile("trim.json", plan, "kafka-delete-records.sh --offset-json-file trim.json")
	}})
}
