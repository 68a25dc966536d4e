package controller

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/text"
)

func (d *draft) createTopic(topic protocol.NewTopic) protocol.AdminResult {
	return d.create(&topic, fact.CreatedOnRequest).aboutTopic(topic.Name)
}

// autoCreate has nobody to answer, so it tells the learner of a failure, once.
func (c *Controller) autoCreate(ctx node.Context, topic *protocol.NewTopic) {
	cause := fact.CreatedAutomatically
	switch topic.Name {
	case protocol.OffsetsTopic:
		cause = fact.CreatedForGroups
	case protocol.TransactionsTopic:
		cause = fact.CreatedForTxns
	}
	d := c.draft(ctx)
	switch refused := d.create(topic, cause); {
	case refused == nil:
		delete(c.notCreated, topic.Name)
		c.publish(d)
	case refused.code == protocol.TopicAlreadyExists || c.notCreated[topic.Name]:
		ctx.Idle()
	default:
		c.notCreated[topic.Name] = true
		reason := refused.limit
		if reason.IsZero() {
			reason = text.Verbatim(refused.message)
		}
		ctx.Report(fact.Fact{
			Kind: fact.TopicNotCreated, Level: fact.Warning, Topic: topic.Name, Error: string(refused.code),
			More: []text.Arg{text.Sub("reason", reason)},
		})
	}
}

func (d *draft) create(request *protocol.NewTopic, cause fact.Cause) *refusal {
	if refused := d.checkName(request.Name); refused != nil {
		return refused
	}
	configs, refused := d.mergeConfigs(nil, request.Configs, nil)
	if refused != nil {
		return refused
	}
	assignment, refused := d.assignNewTopic(request)
	if refused != nil {
		return refused
	}
	topic := &protocol.TopicImage{
		Name: request.Name, ID: d.newTopicID(request.Name), Created: d.image.Version,
		Configs: configs, Partitions: d.newPartitions(assignment),
	}
	d.image.Topics, d.changed = slices.Insert(d.image.Topics, d.topicIndex(topic.Name), topic), true
	created := fact.Fact{
		Kind: fact.TopicCreated, Cause: cause, Topic: topic.Name, Count: int64(len(assignment)),
		More: []text.Arg{text.N("replicas", len(assignment[0]))},
	}
	if protocol.IsInternal(topic.Name) {
		created.Level = fact.Routine
	}
	d.ctx.Report(created)
	return nil
}

func (d *draft) checkName(name string) *refusal {
	if name == "__cluster_metadata" {
		return refuse(protocol.InvalidRequest, "Creation of internal topic %s is prohibited.", name)
	}
	if problem := protocol.TopicNameProblem(name); problem != "" {
		return refuse(protocol.InvalidTopic, "%s", problem)
	}
	if d.image.Topic(name) != nil {
		return refuse(protocol.TopicAlreadyExists, "Topic '%s' already exists.", name)
	}
	// Kafka's metric names cannot tell a dot from an underscore.
	unified := strings.ReplaceAll(name, ".", "_")
	for _, other := range d.image.Topics {
		if strings.ReplaceAll(other.Name, ".", "_") == unified {
			return refuse(protocol.InvalidTopic, "Topic '%s' collides with existing topic: %s", name, other.Name)
		}
	}
	return nil
}

func (d *draft) assignNewTopic(request *protocol.NewTopic) ([][]int32, *refusal) {
	if manual := request.Assignment; len(manual) > 0 {
		return manual, d.checkAssignment(request.Name, manual, 0, len(manual[0]))
	}
	partitions, replicationFactor := int(request.Partitions), int(request.ReplicationFactor)
	if partitions == protocol.BrokerDefault {
		partitions = d.config.NumPartitions
	}
	if replicationFactor == protocol.BrokerDefault {
		replicationFactor = d.config.DefaultReplicationFactor
	}
	if replicationFactor < 1 {
		return nil, refuse(protocol.InvalidReplicationFactor, "Replication factor must be larger than 0, or -1 to use the default value.")
	}
	if partitions < 1 {
		return nil, refuse(protocol.InvalidPartitions, "Number of partitions was set to an invalid non-positive value.")
	}
	assignment, refused := d.place(request.Name, partitions, replicationFactor)
	if refused != nil && refused.code == protocol.InvalidReplicationFactor {
		return nil, refuse(refused.code, "Unable to replicate the partition %d time(s): %s", replicationFactor, refused.message)
	}
	return assignment, refused
}

// newTopicID looks like Kafka's: 16 random bytes in base 64, never starting with a hyphen.
func (d *draft) newTopicID(name string) string {
	const topBit = 1 << 63
	id := binary.BigEndian.AppendUint64(nil, d.ctx.Random("topic id "+name, d.image.Version)&^topBit)
	id = binary.BigEndian.AppendUint64(id, d.ctx.Random("topic id "+name, -d.image.Version))
	return base64.RawURLEncoding.EncodeToString(id)
}

func (d *draft) deleteTopic(name string) protocol.AdminResult {
	if !d.config.DeleteTopicEnable {
		return refusePlainly(protocol.TopicDeletionDisabled).aboutTopic(name)
	}
	if d.image.Topic(name) == nil {
		return refusePlainly(protocol.UnknownTopicOrPartition).aboutTopic(name)
	}
	index := d.topicIndex(name)
	d.image.Topics, d.changed = slices.Delete(d.image.Topics, index, index+1), true
	if !protocol.IsInternal(name) {
		d.ctx.Observer.TopicDeleted(name)
	}
	d.ctx.Report(fact.Fact{Kind: fact.TopicDeleted, Topic: name})
	return protocol.AdminResult{Topic: name}
}

func (d *draft) createPartitions(request protocol.NewPartitions) protocol.AdminResult {
	assignment, refused := d.assignNewPartitions(request)
	if refused == nil {
		topic := d.edit(request.Topic)
		topic.Partitions = append(topic.Partitions, d.newPartitions(assignment)...)
		d.ctx.Report(fact.Fact{Kind: fact.PartitionsAdded, Topic: topic.Name, Count: int64(request.Count)})
	}
	return refused.aboutTopic(request.Topic)
}

func (d *draft) assignNewPartitions(request protocol.NewPartitions) ([][]int32, *refusal) {
	topic := d.image.Topic(request.Topic)
	if topic == nil {
		return nil, refusePlainly(protocol.UnknownTopicOrPartition)
	}
	existing, replicationFactor := len(topic.Partitions), len(topic.Partitions[0].Replicas)
	switch added := int(request.Count) - existing; {
	case added == 0:
		return nil, refuse(protocol.InvalidPartitions, "Topic already has %d partition(s).", existing)
	case added < 0:
		return nil, refuse(protocol.InvalidPartitions,
			"The topic %s currently has %d partition(s); %d would not be an increase.", topic.Name, existing, request.Count)
	case request.Assignment == nil:
		return d.place(topic.Name, added, replicationFactor)
	case len(request.Assignment) != added:
		return nil, refuse(protocol.InvalidReplicaAssignment,
			"Attempted to add %d additional partition(s), but only %d assignment(s) were specified.", added, len(request.Assignment))
	default:
		return request.Assignment, d.checkAssignment(topic.Name, request.Assignment, existing, replicationFactor)
	}
}
