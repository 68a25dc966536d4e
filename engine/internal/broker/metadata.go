package broker

import (
	"strconv"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
)

// metadata answers from this broker's own image, however stale. A missing topic may be created, but the answer does
// not wait for that: the client sees an error first, and asks again.
func (b *Broker) metadata(ctx node.Context, request *protocol.MetadataRequest) *protocol.MetadataResponse {
	response := &protocol.MetadataResponse{Image: b.image}
	for _, name := range request.Topics {
		if b.image.Topic(name) != nil {
			continue
		}
		missing := protocol.TopicError{Topic: name, Error: protocol.UnknownTopicOrPartition}
		if protocol.TopicNameProblem(name) != "" {
			missing.Error = protocol.InvalidTopic
		} else if request.AllowAutoCreate && b.config.AutoCreateTopicsEnable {
			b.autoCreate(ctx, name)
		}
		response.Missing = append(response.Missing, missing)
	}
	return response
}

func (b *Broker) autoCreate(ctx node.Context, name string) {
	config := &b.config
	partitions, replicas := config.NumPartitions, config.DefaultReplicationFactor
	var configs []protocol.Config
	switch name {
	case protocol.OffsetsTopic:
		partitions, replicas = config.OffsetsTopicNumPartitions, config.OffsetsTopicReplicationFactor
		configs = []protocol.Config{
			{Name: "cleanup.policy", Value: "compact"},
			{Name: "compression.type", Value: "producer"},
			{Name: "segment.bytes", Value: strconv.Itoa(config.OffsetsTopicSegmentBytes)},
		}
	case protocol.TransactionsTopic:
		partitions, replicas = config.TransactionStateLogNumPartitions, config.TransactionStateLogReplicationFactor
		configs = []protocol.Config{
			{Name: "cleanup.policy", Value: "compact"},
			{Name: "compression.type", Value: "uncompressed"},
			{Name: "min.insync.replicas", Value: strconv.Itoa(config.TransactionStateLogMinISR)},
			{Name: "segment.bytes", Value: strconv.Itoa(config.TransactionStateLogSegmentBytes)},
			{Name: "unclean.leader.election.enable", Value: "false"},
		}
	}
	ctx.Send(node.Controller, &protocol.AutoCreateTopicRequest{Topic: protocol.NewTopic{
		Name: name, Partitions: int32(partitions), ReplicationFactor: int32(replicas), Configs: configs,
	}})
}
