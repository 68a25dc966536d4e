package consumer

import (
	"regexp"
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/assignor"
	"kafkasandbox/engine/internal/client"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
)

func (c *Consumer) onMetadata(ctx node.Context, outcome client.Outcome) {
	if outcome == client.Handled {
		return
	}
	if outcome == client.NoNews && !c.member.awaitsMetadata {
		c.refreshIfLacking(ctx)
		return
	}
	c.member.awaitsMetadata = false
	for _, missing := range c.Metadata.Missing {
		if missing.Error == protocol.InvalidTopic {
			c.die(ctx, missing.Error.Exception("Invalid topics: ["+missing.Topic+"]"), fact.Fact{})
			return
		}
	}
	c.matchPattern()
	c.noticeNewPartitions()
	for i := range c.partitions {
		p := &c.partitions[i]
		c.follow(p)
		if topic := c.Metadata.Image.Topic(p.Topic); topic != nil && int(p.Partition) >= len(topic.Partitions) && !c.Options.subscribes() {
			c.tellOnce(ctx, p.String(), p.about(fact.Fact{Kind: fact.ConsumerStuck, Cause: fact.PartitionMissing, Count: int64(len(topic.Partitions))}))
		}
	}
	c.advance(ctx)
}

// refreshIfLacking keeps asking while a topic or a leader is missing.
func (c *Consumer) refreshIfLacking(ctx node.Context) {
	leaderless := func(p partition) bool { return p.leader == protocol.NoBroker }
	if c.Metadata.Image == nil || len(c.Metadata.Missing) > 0 || slices.ContainsFunc(c.partitions, leaderless) {
		c.Metadata.Refresh(ctx)
	}
}

// matchPattern subscribes to the topics that Options.Include matches as a whole.
func (c *Consumer) matchPattern() {
	if c.Options.Include == "" {
		return
	}
	pattern := regexp.MustCompile(c.Options.Include) // New has compiled it.
	pattern.Longest()
	var topics []string
	for _, topic := range c.Metadata.Image.Topics {
		if pattern.FindString(topic.Name) == topic.Name && !protocol.IsInternal(topic.Name) {
			topics = append(topics, topic.Name)
		}
	}
	if !slices.Equal(topics, c.member.topics) {
		c.member.topics = topics
		c.askToRejoin(protocol.MetadataChanged)
	}
}

// noticeNewPartitions is the leader's duty: nobody else watches whether the assignment still covers the topics.
func (c *Consumer) noticeNewPartitions() {
	if m := &c.member; m.groupTopics != nil && !slices.Equal(m.assignedFrom, assignor.TopicsIn(c.Metadata.Image, m.groupTopics)) {
		c.askToRejoin(protocol.MetadataChanged)
	}
}
