package controller

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
)

// mergeConfigs applies changes to a topic's overrides and checks the outcome as a whole.
func (d *draft) mergeConfigs(old, set []protocol.Config, remove []string) ([]protocol.Config, *refusal) {
	overrides := settings.FromConfigs(old).With(settings.FromConfigs(set))
	for _, name := range remove {
		overrides = overrides.Without(name)
	}
	_, err := d.config.Topic(overrides)
	if err == nil {
		return overrides.Configs(), nil
	}
	return nil, refuseSettings(protocol.InvalidConfig, err)
}

func (d *draft) alterConfigs(request *protocol.IncrementalAlterConfigsRequest) protocol.AdminResult {
	name := request.Topic
	topic := d.image.Topic(name)
	if topic == nil {
		return refuse(protocol.UnknownTopicOrPartition, "The topic '%s' does not exist.", name).aboutTopic(name)
	}
	configs, refused := d.mergeConfigs(topic.Configs, request.Set, request.Delete)
	if refused != nil || slices.Equal(configs, topic.Configs) {
		return refused.aboutTopic(name)
	}
	minISR := d.topicConfig(name).MinInsyncReplicas
	d.edit(name).Configs = configs
	d.reconfigured(name, minISR)
	d.ctx.Report(fact.Fact{Kind: fact.TopicConfigured, Topic: name})
	return protocol.AdminResult{Topic: name}
}

// reconfigured follows a change in a topic's settings. A replica is eligible because the high watermark stood still,
// which under a new minimum it may not.
func (d *draft) reconfigured(name string, oldMinISR int) {
	delete(d.resolved, name)
	if d.topicConfig(name).MinInsyncReplicas == oldMinISR {
		return
	}
	topic := d.edit(name)
	for i := range topic.Partitions {
		if partition := &topic.Partitions[i]; len(partition.ELR) > 0 {
			partition.ELR = nil
			partition.PartitionEpoch++
		}
	}
}
