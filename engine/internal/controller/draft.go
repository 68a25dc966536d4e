package controller

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/text"
)

// draft is the next image while one event is being decided. It shares the topics that it leaves alone.
type draft struct {
	ctx     node.Context
	config  *settings.Broker
	image   *protocol.Image
	changed bool
	facts   node.Series
	// edited names the topics that are already the draft's own copies.
	edited   map[string]bool
	resolved map[string]*settings.Topic
}

func (c *Controller) draft(ctx node.Context) *draft {
	return &draft{
		ctx: ctx, config: &c.config, edited: map[string]bool{}, resolved: map[string]*settings.Topic{},
		image: &protocol.Image{
			Version: c.image.Version + 1, Brokers: slices.Clone(c.image.Brokers), Topics: slices.Clone(c.image.Topics),
			BrokerConfigs: c.image.BrokerConfigs,
		},
	}
}

func (d *draft) putBroker(broker protocol.BrokerImage) {
	d.changed = true
	index, found := slices.BinarySearchFunc(d.image.Brokers, broker.ID, func(known protocol.BrokerImage, id int32) int {
		return cmp.Compare(known.ID, id)
	})
	if found {
		d.image.Brokers[index] = broker
	} else {
		d.image.Brokers = slices.Insert(d.image.Brokers, index, broker)
	}
}

// active reports whether a broker may lead or join an ISR.
func (d *draft) active(id int32) bool { return d.image.Broker(id).Active() }

func (d *draft) topicIndex(name string) int {
	index, _ := slices.BinarySearchFunc(d.image.Topics, name, func(topic *protocol.TopicImage, name string) int {
		return strings.Compare(topic.Name, name)
	})
	return index
}

// edit returns an existing topic, to be changed. The lists inside its partitions are still shared: replace them.
func (d *draft) edit(name string) *protocol.TopicImage {
	index := d.topicIndex(name)
	if !d.edited[name] {
		own := *d.image.Topics[index]
		own.Partitions = slices.Clone(own.Partitions)
		d.image.Topics[index], d.edited[name], d.changed = &own, true, true
	}
	return d.image.Topics[index]
}

func (d *draft) topicConfig(name string) *settings.Topic {
	if d.resolved[name] == nil {
		config, _ := d.config.Topic(settings.FromConfigs(d.image.Topic(name).Configs)) // Checked when they were set.
		d.resolved[name] = &config
	}
	return d.resolved[name]
}

func partitionsOf(image *protocol.Image) iter.Seq2[protocol.TopicPartition, *protocol.PartitionImage] {
	return func(yield func(protocol.TopicPartition, *protocol.PartitionImage) bool) {
		for _, topic := range image.Topics {
			for i := range topic.Partitions {
				if !yield(protocol.TopicPartition{Topic: topic.Name, Partition: int32(i)}, &topic.Partitions[i]) {
					return
				}
			}
		}
	}
}

// refusal is why a request changes nothing. Nil means that it was granted.
type refusal struct {
	code             protocol.Error
	message          string
	limit, explained text.Message
}

func refuse(code protocol.Error, format string, args ...any) *refusal {
	return &refusal{code: code, message: fmt.Sprintf(format, args...)}
}

func refusePlainly(code protocol.Error) *refusal {
	return &refusal{code: code, message: code.Message()}
}

func (r *refusal) about(tp protocol.TopicPartition) protocol.AdminResult {
	result := protocol.AdminResult{Topic: tp.Topic, Partition: tp.Partition}
	if r != nil {
		result.Error, result.Message, result.Limit, result.Explained = r.code, r.message, r.limit, r.explained
	}
	return result
}

func (r *refusal) aboutTopic(name string) protocol.AdminResult {
	return r.about(protocol.TopicPartition{Topic: name})
}

// without copies a list of brokers, leaving some out.
func without(brokers []int32, others ...int32) []int32 {
	var left []int32
	for _, id := range brokers {
		if !slices.Contains(others, id) {
			left = append(left, id)
		}
	}
	return left
}
