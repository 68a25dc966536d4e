package settings

import (
	"slices"
	"strconv"
	"strings"
)

// Topic checks a topic's own settings and lays them over this broker's defaults.
func (b *Broker) Topic(overrides Overrides) (Topic, error) {
	v, err := read(Java, ScopeTopic, overrides)
	if err != nil {
		return Topic{}, err
	}
	// Kafka checks this before it looks at the broker's defaults.
	if least, most := "min.compaction.lag.ms", "max.compaction.lag.ms"; v.long(least) > v.long(most) {
		return Topic{}, v.refusal("conflict topic config setting " + least + " (" + v.text(least) + ") > " +
			most + " (" + v.text(most) + ")")
	}
	v.fallback = topicDefaults(b.values())
	policy := v.list("cleanup.policy")
	topic := Topic{
		Delete:                      slices.Contains(policy, "delete"),
		Compact:                     slices.Contains(policy, "compact"),
		Retention:                   v.duration("retention.ms"),
		RetentionBytes:              v.long("retention.bytes"),
		SegmentBytes:                v.number("segment.bytes"),
		Segment:                     v.duration("segment.ms"),
		MaxMessageBytes:             v.number("max.message.bytes"),
		MinInsyncReplicas:           v.number("min.insync.replicas"),
		UncleanLeaderElectionEnable: v.flag("unclean.leader.election.enable"),
		MinCleanableDirtyRatio:      Ratio(v.scaled("min.cleanable.dirty.ratio", int64(Whole))),
		DeleteRetention:             v.duration("delete.retention.ms"),
		MinCompactionLag:            v.duration("min.compaction.lag.ms"),
		MaxCompactionLag:            v.duration("max.compaction.lag.ms"),
		LogAppendTime:               v.text("message.timestamp.type") == "LogAppendTime",
		MessageTimestampBeforeMax:   v.duration("message.timestamp.before.max.ms"),
		MessageTimestampAfterMax:    v.duration("message.timestamp.after.max.ms"),
	}
	if v.isSet("internal.segment.bytes") {
		topic.SegmentBytes = v.number("internal.segment.bytes")
	}
	return topic, nil
}

func (b *Broker) values() *values { return &values{scope: ScopeBroker, given: b.InEffect()} }

// topicDefaults returns the defaults that a broker's settings give to topics, under the topics' names.
func topicDefaults(broker *values) Overrides {
	var defaults Overrides
	for i := range topicTable {
		setting := &topicTable[i]
		at := slices.IndexFunc(setting.Synonyms, broker.isSet)
		if at < 0 || setting.Use != Modelled {
			continue
		}
		value := broker.text(setting.Synonyms[at])
		if strings.HasSuffix(setting.Name, ".ms") {
			value = strconv.FormatInt(broker.millis(setting.Synonyms[at]), 10)
		}
		defaults = append(defaults, Override{setting.Name, value})
	}
	return defaults
}

// Source is where a value comes from, as kafka-configs names it.
type Source string

// The sources, the strongest first.
const (
	DynamicTopicConfig         Source = "DYNAMIC_TOPIC_CONFIG"
	DynamicBrokerConfig        Source = "DYNAMIC_BROKER_CONFIG"
	DynamicDefaultBrokerConfig Source = "DYNAMIC_DEFAULT_BROKER_CONFIG"
	StaticBrokerConfig         Source = "STATIC_BROKER_CONFIG"
	DefaultConfig              Source = "DEFAULT_CONFIG"
)

// Synonym is one of the places that give a setting a value.
type Synonym struct {
	Source      Source
	Name, Value string
}

// Described is a setting as a broker describes it. kafka-topics shows those whose Source is not
// DefaultConfig; kafka-configs shows the DynamicTopicConfig ones, or with --all every one.
type Described struct {
	Name, Value string
	Source      Source
	Synonyms    []Synonym // the one in effect first
}

// DescribeTopic lists every setting of a topic, by name. The overrides must have passed Topic.
func (b *Broker) DescribeTopic(overrides Overrides) []Described {
	topic := values{scope: ScopeTopic, given: overrides, fallback: topicDefaults(b.values())}
	brokerDefaults := Java.real(ScopeBroker)
	var list []Described
	for i := range topicTable {
		setting := &topicTable[i]
		entry := Described{Name: setting.Name, Value: setting.normal(topic.text(setting.Name)), Source: DefaultConfig}
		if topic.isSet(setting.Name) {
			entry.Synonyms = []Synonym{{DynamicTopicConfig, entry.Name, entry.Value}}
		} else if setting.internal {
			continue
		}
		entry.Synonyms = append(entry.Synonyms, b.synonyms(setting.Synonyms, brokerDefaults)...)
		if len(entry.Synonyms) > 0 {
			entry.Source = entry.Synonyms[0].Source
		}
		list = append(list, entry)
	}
	return list
}

// normal returns a valid value as Kafka prints it after parsing.
func (s *Setting) normal(value string) string {
	switch s.Type {
	case Boolean:
		return strings.ToLower(value)
	case Short, Int, Long:
		number, _ := strconv.ParseInt(value, 10, 64)
		return strconv.FormatInt(number, 10)
	case Double:
		number, _ := strconv.ParseFloat(value, 64)
		return javaDouble(number)
	case List:
		return strings.Join(slices.Compact(splitList(value)), ",")
	default:
		return value
	}
}
