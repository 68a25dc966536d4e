package broker

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/partlog"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

// transition is the broker moving to a new image. Coordinators hear of it once every replica has its new role.
type transition struct {
	*Broker
	ctx            node.Context
	brokersChanged bool
	facts          node.Series
	elected        []protocol.TopicPartition
	// deposed keeps the replicas that no longer lead, which may since have been deleted.
	deposed []*Replica
}

// applyImage takes on the roles that newer metadata gives. Versions may be missed in between.
func (b *Broker) applyImage(ctx node.Context, image *protocol.Image) {
	previous := b.image
	if image == nil || b.phase < recovering || previous != nil && image.Version <= previous.Version {
		return
	}
	ctx.Busy()
	b.image = image
	if b.phase == recovering && image.Broker(b.ID).Active() {
		b.phase = serving
	}
	t := transition{Broker: b, ctx: ctx, brokersChanged: previous == nil || !slices.Equal(previous.Brokers, image.Brokers)}
	newDefaults := previous == nil || !slices.Equal(previous.BrokerConfigs, image.BrokerConfigs)
	if newDefaults {
		b.config = b.config.WithDynamic(image.BrokerConfigs, b.ID)
	}
	for _, name := range sim.Keys(b.topics) {
		if topic := image.Topic(name); topic == nil || topic.ID != b.topics[name].id {
			t.deleteTopic(name)
		}
	}
	for _, topic := range image.Topics {
		if topic != previous.Topic(topic.Name) || t.brokersChanged || newDefaults {
			t.applyTopic(topic)
		}
	}
	t.facts.Close(ctx)
	t.tellOthers(previous)
}

func (t *transition) tellOthers(previous *protocol.Image) {
	for _, replica := range t.deposed {
		t.releaseWaiters(t.ctx, replica)
		t.wakeWatchers(t.ctx, replica)
		if tp := replica.Log.Partition; t.coordinatorOf(tp.Topic) != nil {
			t.coordinatorOf(tp.Topic).Unload(t.ctx, t.Broker, tp.Partition)
		}
	}
	for _, tp := range t.elected {
		if coordinator := t.coordinatorOf(tp.Topic); coordinator != nil {
			coordinator.Load(t.ctx, t.Broker, tp.Partition, t.Replica(tp).Log.Batches(0))
		}
	}
	t.Groups.OnImage(t.ctx, t.Broker, previous)
	t.Transactions.OnImage(t.ctx, t.Broker, previous)
}

func (t *transition) deleteTopic(name string) {
	for _, replica := range t.topics[name].replicas {
		if replica != nil {
			t.leaveRole(replica)
		}
	}
	delete(t.topics, name)
}

func (t *transition) applyTopic(topic *protocol.TopicImage) {
	hosted := t.topics[topic.Name]
	if hosted == nil {
		hosted = &hostedTopic{id: topic.ID}
		t.topics[topic.Name] = hosted
	}
	hosted.replicas = append(hosted.replicas, make([]*Replica, len(topic.Partitions)-len(hosted.replicas))...)
	config, _ := t.config.Topic(settings.FromConfigs(topic.Configs)) // The controller has checked them.
	for number, replica := range hosted.replicas {
		if !slices.Contains(topic.Partitions[number].Replicas, t.ID) {
			if replica != nil {
				t.leaveRole(replica)
				hosted.replicas[number] = nil
			}
			continue
		}
		if replica == nil {
			tp := protocol.TopicPartition{Topic: topic.Name, Partition: int32(number)}
			replica = &Replica{Broker: t.ID, Log: partlog.New(tp, config), topic: topic}
			hosted.replicas[number] = replica
		}
		reconfigured := replica.Log.Config != config
		replica.Log.Config = config
		t.applyPartition(replica, topic, reconfigured)
	}
}

func (t *transition) applyPartition(r *Replica, topic *protocol.TopicImage, reconfigured bool) {
	old, state := r.State(), &topic.Partitions[r.Log.Partition.Partition]
	leads, newEpoch := state.Leader == t.ID, r.Role == Offline || state.LeaderEpoch != old.LeaderEpoch
	if newEpoch && (r.Role != Leader || !leads) {
		t.leaveRole(r)
	}
	r.topic = topic
	switch {
	case newEpoch && leads:
		t.lead(r)
	case newEpoch:
		t.follow(r)
	}
	if leads && (newEpoch || reconfigured || t.brokersChanged || state.PartitionEpoch != old.PartitionEpoch) {
		if r.proposal != nil && r.proposal.PartitionEpoch < state.PartitionEpoch {
			r.proposal = nil
		}
		r.trackFollowers(t.ctx.Now)
		t.reviewISR(t.ctx, r)
	}
}

// leaveRole makes a replica Offline, by the metadata that gave it its role.
func (t *transition) leaveRole(r *Replica) {
	switch r.Role {
	case Leader:
		t.deposed = append(t.deposed, r)
	case Follower:
		t.unfollow(r)
	case Offline:
	}
	r.Role, r.Followers, r.proposal, r.heldForJoiner = Offline, nil, nil, false
	t.recount(r)
}

// lead begins a leader epoch. The leader knows nothing yet of its followers, so the high watermark stays where the
// last leader had told it to be.
func (t *transition) lead(r *Replica) {
	tp := r.Log.Partition
	if r.Role != Leader {
		t.elected = append(t.elected, tp)
	}
	r.Role, r.Followers = Leader, nil
	r.leaderEpoch, r.epochStartOffset = r.State().LeaderEpoch, r.Log.LogEndOffset()
	r.Log.BeginEpoch(r.leaderEpoch)
	t.recount(r)
	if protocol.IsInternal(tp.Topic) {
		return
	}
	var lineage []observer.EpochStart
	for _, start := range r.Log.Epochs() {
		lineage = append(lineage, observer.EpochStart(start))
	}
	for _, lost := range t.ctx.Observer.Elected(tp, lineage) {
		t.facts.Report(t.ctx, tp, fact.Fact{
			Kind: fact.RecordsLost, Level: fact.Warning, Client: lost.Producer, Broker: t.ID,
			From: lost.From, To: lost.To - 1, Count: lost.Len(),
		})
	}
}
