package viewer

import (
	"slices"
	"strconv"

	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/view"
)

var producerLives = map[producer.Phase]view.Life{
	producer.Running: view.Running, producer.Closing: view.Stopping,
	producer.Closed: view.Stopped, producer.Crashed: view.Crashed,
}

func producers(w *world.World) (shown []view.Producer) {
	for i := range w.Clients {
		if client := &w.Clients[i]; client.Producer() != nil {
			shown = append(shown, producerCard(w, client))
		}
	}
	return shown
}

func producerCard(w *world.World, client *world.Client) view.Producer {
	p := client.Producer()
	shown := view.Producer{
		Client: view.Client{
			Name: p.Options.Name, Library: p.Options.Client.String(), Tool: client.Name == "", Life: producerLives[p.Phase],
			Error: p.Error.Name, Detail: p.Error.Message, Settings: overrides(p.Options.Config),
			Timer: countdown(view.LingerTimer, p.LingerEnds(), p.Settings.Linger),
		},
		Topic: p.Options.Topic, Acks: "all",
		Acked: p.Stats.Acked, Failed: p.Stats.Failed, Lost: w.Env.Observer.Lost(p.Options.Name),
		Doubled:       w.Env.Observer.Doubled(p.Options.Name),
		Waiting:       p.Buffered() + p.Queued(),
		Streaming:     slices.ContainsFunc(p.Streams, func(stream producer.Job) bool { return !stream.Paused }),
		DropsReply:    slices.Contains(w.Env.Network.DropReplies, client.Address),
		Transactional: p.Transactional(), InTransaction: p.Running() && p.Txn.Begun(),
	}
	if p.Settings.Acks != settings.AcksAll {
		shown.Acks = strconv.Itoa(int(p.Settings.Acks))
	}
	if began := p.Txn.WroteAt; began != 0 && shown.Timer.Kind == "" && p.Running() {
		shown.Timer = countdown(view.TransactionTimer, began.Add(p.Settings.TransactionTimeout), p.Settings.TransactionTimeout)
	}
	return shown
}

// KeyPartition is where a producer would put a key, going by its own metadata once it has the topic's.
func KeyPartition(w *world.World, name, key string) (placement view.Placement) {
	p := w.Client(name).Producer()
	if p == nil {
		return placement
	}
	topic := p.Metadata.Image.Topic(p.Options.Topic)
	if topic == nil || p.Metadata.Topics == nil {
		topic = w.Image().Topic(p.Options.Topic)
	}
	if p.Settings.KeyDecides(key, false) {
		placement.Hash = p.Settings.Hash.String()
	}
	if topic != nil {
		placement.Partitions = int32(len(topic.Partitions))
		placement.Partition = p.Settings.Hash.Partition(key, len(topic.Partitions))
	}
	return placement
}
