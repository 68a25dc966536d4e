package settings

import (
	"slices"
	"strings"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/text"
)

// MinInsyncReplicas has one value for the whole cluster, which eligible leader replicas depend on.
const MinInsyncReplicas = "min.insync.replicas"

// restartOnlyHere are the settings that Kafka can change in a running broker and the sandbox cannot.
var restartOnlyHere = []string{"log.cleaner.backoff.ms", "group.consumer.assignment.interval.ms"}

// WithDynamic returns the settings of a broker under those that kafka-configs has stored in the metadata.
func (b Broker) WithDynamic(stored []protocol.BrokerConfig, id int32) Broker {
	b.ClusterDefaults, b.Dynamic = nil, nil
	for _, config := range stored {
		switch config.Broker {
		case protocol.NoBroker:
			b.ClusterDefaults = append(b.ClusterDefaults, Override(config.Config))
		case id:
			b.Dynamic = append(b.Dynamic, Override(config.Config))
		}
	}
	return b
}

// InEffect lists all that was set, each setting from its strongest source.
func (b *Broker) InEffect() Overrides { return b.Overrides.With(b.ClusterDefaults).With(b.Dynamic) }

// CheckDynamic judges settings for a running broker. Those that can change are the defaults of topics.
func CheckDynamic(overrides Overrides) error {
	var static []string
	for _, override := range overrides {
		name := override.Name
		isDefault := func(setting Setting) bool {
			return setting.Use == Modelled && slices.Index(setting.Synonyms, name) == 0
		}
		switch _, modelled := Lookup(ScopeBroker, name); {
		case slices.Contains(restartOnlyHere, name):
			return text.M("settings.restart-only", text.S("name", name))
		case modelled && !slices.ContainsFunc(topicTable, isDefault):
			static = append(static, name)
		}
	}
	if len(static) > 0 {
		refusal := protocol.InvalidRequest.Exception("Cannot update these configs dynamically: [" + strings.Join(static, ", ") + "]")
		return explain(refusal, text.M("settings.needs-restart"))
	}
	_, err := ResolveBroker(overrides)
	return err
}

// clusterDefaults has the minimum ISR from the start: the controller records its own.
func (b *Broker) clusterDefaults() Overrides {
	static := values{scope: ScopeBroker, given: b.Overrides}
	return Overrides{{MinInsyncReplicas, static.text(MinInsyncReplicas)}}.With(b.ClusterDefaults)
}

// DescribeDefaults lists, by name, what is set for all brokers.
func (b *Broker) DescribeDefaults() []Described {
	var list []Described
	for _, config := range b.clusterDefaults().Configs() {
		only := Synonym{DynamicDefaultBrokerConfig, config.Name, config.Value}
		list = append(list, Described{Name: only.Name, Value: only.Value, Source: only.Source, Synonyms: []Synonym{only}})
	}
	return list
}

// Describe lists, by name, the broker's settings that the sandbox models.
func (b *Broker) Describe() []Described {
	defaults := Java.real(ScopeBroker)
	var list []Described
	for _, setting := range brokerTable {
		if setting.internal && !b.values().isSet(setting.Name) {
			continue
		}
		names := []string{setting.Name}
		for _, ofTopic := range topicTable {
			if at := slices.Index(ofTopic.Synonyms, setting.Name); at >= 0 {
				names = ofTopic.Synonyms[at:]
			}
		}
		entry := Described{Name: setting.Name, Value: "null", Source: DefaultConfig, Synonyms: b.synonyms(names, defaults)}
		if len(entry.Synonyms) > 0 {
			entry.Value, entry.Source = setting.normal(entry.Synonyms[0].Value), entry.Synonyms[0].Source
		}
		list = append(list, entry)
	}
	return list
}

// synonyms lists the values that a broker has under any of a setting's names, the one in effect first.
func (b *Broker) synonyms(names []string, defaults Overrides) []Synonym {
	var found []Synonym
	collect := func(source Source, from Overrides) {
		for _, name := range names {
			if value, _ := from.Get(name); value != "" {
				found = append(found, Synonym{source, name, value})
			}
		}
	}
	collect(DynamicBrokerConfig, b.Dynamic)
	collect(DynamicDefaultBrokerConfig, b.clusterDefaults())
	collect(StaticBrokerConfig, b.Overrides)
	collect(DefaultConfig, defaults)
	// Kafka starts at the main synonym, so log.retention.hours never shows without log.retention.ms.
	for len(found) > 0 && found[0].Name != names[0] {
		found = found[1:]
	}
	return found
}
