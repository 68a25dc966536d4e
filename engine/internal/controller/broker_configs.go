package controller

import (
	"errors"
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/text"
)

func (d *draft) alterBrokerConfigs(request *protocol.AlterBrokerConfigsRequest) *refusal {
	set := settings.FromConfigs(request.Set)
	if err := settings.CheckDynamic(set); err != nil {
		return refuseSettings(protocol.InvalidRequest, err)
	}
	_, setsMinimum := set.Get(settings.MinInsyncReplicas)
	switch deletesMinimum := slices.Contains(request.Delete, settings.MinInsyncReplicas); {
	case request.Broker != protocol.NoBroker && (setsMinimum || deletesMinimum):
		return refuse(protocol.InvalidConfig, "Broker-level min.insync.replicas cannot be altered while ELR is enabled.")
	case deletesMinimum:
		return refuse(protocol.InvalidConfig, "Cluster-level min.insync.replicas cannot be removed while ELR is enabled.")
	}

	stored := slices.Clone(d.image.BrokerConfigs)
	stored = slices.DeleteFunc(stored, func(old protocol.BrokerConfig) bool {
		_, replaced := set.Get(old.Name)
		return old.Broker == request.Broker && (replaced || slices.Contains(request.Delete, old.Name))
	})
	for _, config := range set.Configs() {
		stored = append(stored, protocol.BrokerConfig{Broker: request.Broker, Config: config})
	}
	if slices.Equal(stored, d.image.BrokerConfigs) {
		return nil
	}
	minimums := make([]int, len(d.image.Topics))
	for i, topic := range d.image.Topics {
		minimums[i] = d.topicConfig(topic.Name).MinInsyncReplicas
	}
	d.image.BrokerConfigs, d.changed = stored, true
	*d.config = d.config.WithDynamic(stored, protocol.NoBroker)
	for i, topic := range d.image.Topics {
		d.reconfigured(topic.Name, minimums[i])
	}
	d.ctx.Report(fact.Fact{Kind: fact.BrokersConfigured})
	return nil
}

// refuseSettings answers with Kafka's own words under this code, or with the sandbox's if Kafka would accept.
func refuseSettings(code protocol.Error, err error) *refusal {
	exception, isKafkas := errors.AsType[protocol.Exception](err)
	if !isKafkas {
		return &refusal{code: protocol.PolicyViolation, message: err.Error(), limit: text.Of(err)}
	}
	explained, _ := errors.AsType[text.Message](err)
	return &refusal{code: code, message: exception.Message, explained: explained}
}
