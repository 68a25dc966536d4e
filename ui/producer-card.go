package ui

import (
	"slices"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// openProducers is how many producers there can be before their cards fold up.
const openProducers = 4

// draft is the record being written on a producer's card.
type draft struct {
	key, value string
	unfolded   bool
}

func (a *App) draftOf(producer string) *draft {
	return stateOf(a.drafts, producer, draft{key: "box-1", value: `{"amount":10}`})
}

// ProducerCard shows one producer.
type ProducerCard struct {
	*App
	Producer *view.Producer
}

func (c *ProducerCard) id() string { return clientAnchor(c.Producer.Name) }

func (c *ProducerCard) draft() *draft { return c.draftOf(c.Producer.Name) }

func (c *ProducerCard) folds() bool { return len(c.stage.Producers) > openProducers }

func (c *ProducerCard) canSend() bool {
	return c.Producer.Life == view.Running && !c.Producer.Tool && (!c.folds() || c.draft().unfolded)
}

// placement says, before the record is sent, where its key will put it.
func (c *ProducerCard) placement() vugu.Builder {
	key := c.draft().key
	place := c.sandbox.KeyPartition(c.Producer.Name, key)
	switch {
	case key == "":
		return c.words("producer.no-key")
	case place.Partitions == 0:
		return c.words("producer.no-topic")
	case place.Hash == "":
		return c.words("producer.key-ignored")
	}
	return c.words("producer.placement", text.S("key", shortened(key, 24)), text.N("count", place.Partitions), text.N("partition", place.Partition))
}

func shortened(words string, most int) string { return text.Shortened(words, most) }

func (c *ProducerCard) sendLine(payload string) string {
	key := c.draft().key
	return spaced(engine.Line("producer", "send", c.Producer.Name), when(key != "", engine.Option("key", key)), payload)
}

func (c *ProducerCard) send() {
	c.press(c.id(), c.sendLine(engine.Option("value", c.draft().value)), nil)
}

func (c *ProducerCard) sendAction() Action {
	return c.action("producer.send", c.Producer.Name, sendControl, c.send).as("primary")
}

func (c *ProducerCard) onKey(event Event) {
	if event.Key() == "Enter" {
		c.perform(c.sendAction())
	}
}

func (c *ProducerCard) sendButtons() vugu.Builder {
	producer := c.Producer
	return c.buttons(
		c.sendAction(),
		c.action("producer.stream", producer.Name, streamControl, func() { c.openStream(producer) }).onlyIf(!producer.Streaming),
		c.clientAction("producer", "pause", &producer.Client, streamControl).onlyIf(producer.Streaming),
		c.action("producer.csv", producer.Name, csvControl, func() { c.openDataFile(producer) }),
	)
}

func (c *ProducerCard) transactionButtons() vugu.Builder {
	client, open := &c.Producer.Client, c.Producer.InTransaction
	return c.buttons(
		c.clientAction("producer", "begin", client, transactionsControl).onlyIf(!open),
		c.clientAction("producer", "commit", client, transactionsControl).onlyIf(open),
		c.clientAction("producer", "abort", client, transactionsControl).onlyIf(open),
	)
}

func (c *ProducerCard) headButtons() vugu.Builder {
	draft, card := c.draft(), *c
	fold := c.action("producer.unfold", c.Producer.Name, "", func() { draft.unfolded = !draft.unfolded })
	fold = fold.as("quiet").withIcon("down").toggled(draft.unfolded).onlyIf(c.folds())
	return c.buttons(fold, c.menu("client.menu:"+c.Producer.Name, c.Producer.Name, card.menuActions).onlyIf(!c.Producer.Tool))
}

func (c *ProducerCard) menuActions() []Action {
	producer, client := c.Producer, &c.Producer.Client
	running := producer.Life == view.Running
	tombstone := func() { c.press(c.id(), c.sendLine("--tombstone"), nil) }
	return slices.Concat(
		[]Action{
			c.action("producer.settings", producer.Name, settingsControl, func() { c.openProducerSettings(producer) }),
			c.action("producer.compose", producer.Name, sendControl, func() { c.openRecordForm(producer) }).onlyIf(running),
			c.action("producer.tombstone", producer.Name, sendControl, tombstone).onlyIf(running),
			c.clientAction("producer", "flush", client, sendControl).onlyIf(running && !producer.Streaming),
			c.action("network.drop-reply", producer.Name, networkControl, c.runs(c.id(), "network", "drop-reply", producer.Name)).onlyIf(running),
		},
		c.lifeActions("producer", client),
		[]Action{c.clientAction("producer", "remove", client, removeControl)},
	)
}
