package controller

import (
	"errors"
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/text"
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
	exception, isKafkas := errors.AsType[protocol.Exception](err)
	if !isKafkas {
		return nil, &refusal{code: protocol.PolicyViolation, message: err.Error(), limit: text.Of(err)}
	}
	explained, _ := errors.AsType[text.Message](err)
	return nil, &refusal{code: protocol.InvalidConfig, message: exception.Message, explained: explained}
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
	topic = d.edit(name)
	topic.Configs = configs
	delete(d.resolved, name)
	if d.topicConfig(name).MinInsyncReplicas != minISR {
		// A replica is eligible because the high watermark stood still, which under the new minimum it may not.
		for i := range topic.Partitions {
			if partition := &topic.Partitions[i]; len(partition.ELR) > 0 {
				partition.ELR = nil
				partition.PartitionEpoch++
			}
		}
	}
	d.ctx.Report(fact.Fact{Kind: fact.TopicConfigured, Topic: name})
	return protocol.AdminResult{Topic: name}
}
