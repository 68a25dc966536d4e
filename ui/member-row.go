package ui

import (
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

const (
	// listedPartitions is how many of a consumer's partitions are named.
	listedPartitions = 6
	// roomyMembers is how many members a group can have before their rows shrink to one line.
	roomyMembers = 6
)

// MemberRow shows one consumer.
type MemberRow struct {
	*App
	Group    *view.Group
	Consumer *view.Consumer
}

func (c *MemberRow) class() string {
	moving := isAlive(&c.Consumer.Client) && c.Consumer.Phase != view.Settled
	return classes("member", when(isDown(&c.Consumer.Client), "down"), when(moving && !isDown(&c.Consumer.Client), "moving"))
}

// status says in a few words what the consumer is doing.
func (c *MemberRow) status() string {
	consumer := c.Consumer
	// A cooperative member keeps reading while it joins again.
	readsOn := consumer.Phase != view.Outside && len(consumer.Assigned) > 0
	switch {
	case consumer.Life != view.Running:
		return c.t("life." + string(consumer.Life))
	case consumer.Phase != view.Settled && !readsOn:
		return c.t("consumer." + string(consumer.Phase))
	case len(consumer.Assigned) == 0:
		return c.t("consumer.idle")
	case consumer.HeldBack:
		return c.t("consumer.held-back")
	}
	oneTopic := len(c.Group.Topics) == 1
	names := namesOf(consumer.Assigned[:min(len(consumer.Assigned), listedPartitions)], func(tp view.TopicPartition) string {
		if oneTopic {
			return decimal(tp.Partition)
		}
		return partitionName(tp)
	})
	list := strings.Join(names, ", ") + when(len(consumer.Assigned) > listedPartitions, ", …")
	if len(consumer.Assigned) == 1 {
		return c.t("consumer.reads-one", text.S("list", list))
	}
	return c.t("consumer.reads", text.S("list", list))
}

// detailed says whether the row has its second line.
func (c *MemberRow) detailed() bool {
	return len(c.Group.Consumers) <= roomyMembers || c.Consumer.Life != view.Running
}

// tunesFetches keeps the count of fetches off the rows of consumers that leave fetching as it is.
func (c *MemberRow) tunesFetches() bool {
	return slices.ContainsFunc(c.Consumer.Settings, func(setting view.Override) bool { return strings.HasPrefix(setting.Name, "fetch.") })
}

// handButtons are on the row of a consumer that waits for the learner.
func (c *MemberRow) handButtons() vugu.Builder {
	client := &c.Consumer.Client
	byHand := valueOf(client.Options, "poll") == "manual" && client.Life == view.Running
	return c.buttons(
		c.clientAction("consumer", "poll", client, offsetsControl).onlyIf(byHand),
		c.clientAction("consumer", "commit", client, offsetsControl).onlyIf(byHand),
		c.clientAction("consumer", "resume", client, lifeControl).onlyIf(client.Life == view.Hung),
	)
}

func (c *MemberRow) menuButton() vugu.Builder {
	row := *c
	return c.button(c.menu("client.menu:"+c.Consumer.Name, c.Consumer.Name, row.menuActions).onlyIf(!c.Consumer.Tool))
}

func (c *MemberRow) menuActions() []Action {
	consumer, client := c.Consumer, &c.Consumer.Client
	running := client.Life == view.Running
	byHand := valueOf(client.Options, "poll") == "manual"
	return slices.Concat(c.lifeActions("consumer", client), []Action{
		c.clientAction("consumer", "hang", client, lifeControl).onlyIf(running),
		c.clientAction("consumer", "commit", client, offsetsControl).onlyIf(running && !byHand),
		c.action("consumer.seek", client.Name, offsetsControl, func() { c.openSeek(consumer) }).onlyIf(running && len(consumer.Assigned) > 0),
		c.action("consumer.settings", client.Name, settingsControl, func() { c.openConsumerSettings(consumer) }),
		c.handlerAction(),
		c.clientAction("consumer", "remove", client, removeControl),
	})
}
