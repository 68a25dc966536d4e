package viewer

import (
	"cmp"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/consumer"
	"kafkasandbox/engine/internal/group"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/view"
)

var consumerLives = map[consumer.Phase]view.Life{
	consumer.Hung: view.Hung, consumer.Closing: view.Stopping, consumer.Closed: view.Stopped, consumer.Crashed: view.Crashed,
}

// nameOf calls the consumer inside a tool by its client.id.
func nameOf(client *world.Client) string {
	return cmp.Or(client.Name, client.Consumer().Settings.ClientID)
}

func consumerRow(w *world.World, client *world.Client, description *group.Description) view.Consumer {
	c := client.Consumer()
	row := view.Consumer{
		Client: view.Client{
			Name: nameOf(client), Library: c.Options.Client.String(), Tool: client.Name == "",
			Life: cmp.Or(consumerLives[c.Phase()], view.Running), Error: c.Error.Name, Detail: c.Error.Message,
			Timer: consumerTimer(w, client, description), Settings: overrides(c.Options.Config), Options: flagsOf(&c.Options),
		},
		Processed: c.Processed, Fetches: c.Fetches, Schedule: schedule(c),
	}
	switch phase := c.Phase(); {
	case !c.Running():
	case phase == consumer.Syncing:
		row.Phase = view.Syncing
	case phase == consumer.Joining || phase == consumer.Connecting && c.Outside():
		row.Phase = view.Joining
	case c.Outside():
		row.Phase = view.Outside
	}
	for _, tp := range assigned(client, description) {
		row.Assigned = append(row.Assigned, view.TopicPartition(tp))
		row.HeldBack = row.HeldBack || isHeldBack(w, c, tp)
	}
	return row
}

// isHeldBack is true of a read_committed consumer that has come to the first record of an open transaction.
func isHeldBack(w *world.World, c *consumer.Consumer, tp protocol.TopicPartition) bool {
	if !c.Settings.ReadCommitted {
		return false
	}
	position, known := c.Position(tp)
	replica := w.Replica(tp)
	return known && replica != nil && position >= replica.LastStableOffset() && position < replica.HighWatermark()
}

func schedule(c *consumer.Consumer) view.Schedule {
	if c.Options.Every == 0 {
		return view.Schedule{}
	}
	shown := view.Schedule{
		Every: int64(c.Options.Every), Runs: c.Job.Runs, Busy: int64(c.Job.BusyTime), BusyADay: view.None, Running: c.Job.RunStart != 0,
	}
	if busy, known := c.Job.BusyADay(); known {
		shown.BusyADay = int64(busy)
	}
	return shown
}

// consumerTimer picks the countdown that matters most.
func consumerTimer(w *world.World, client *world.Client, description *group.Description) view.Timer {
	c := client.Consumer()
	if index := memberIndex(description, client); index >= 0 {
		session := description.Sessions[index]
		timer := countdown(view.SessionTimer, session.Deadline, session.Timeout)
		heartbeat := max(c.Settings.HeartbeatInterval, w.Controller.Settings().GroupConsumerHeartbeatInterval)
		if timer.Kind != "" && (!c.Running() || silent(w, timer, heartbeat)) {
			return timer
		}
	}
	if !c.Running() {
		return view.Timer{}
	}
	switch timers := c.Timers(w.Env.Peek(client.Address)); {
	case timers.PollDeadline != sim.Never && (c.Phase() == consumer.Hung || timers.WorkEnds > timers.PollDeadline):
		return countdown(view.PollTimer, timers.PollDeadline, c.Settings.MaxPollInterval)
	case timers.NextRun != sim.Never:
		return countdown(view.JobTimer, timers.NextRun, c.Options.Every)
	default:
		return countdown(view.CommitTimer, timers.AutoCommit, c.Settings.AutoCommitInterval)
	}
}

// flagsOf spells the options as `consumer start` takes them, so that a form can show or repeat them.
func flagsOf(options *consumer.Options) (flags []view.Override) {
	add := func(name, value string, given bool) {
		if given && value != "" {
			flags = append(flags, view.Override{Name: name, Value: value})
		}
	}
	for _, topic := range options.Topics {
		add("topic", topic, true)
	}
	for _, tp := range options.Assign {
		add("assign", tp.String(), true)
	}
	add("work", command.FormatDuration(options.Work), options.Work > 0)
	add("commit", options.Commit.String(), options.Commit != consumer.CommitUnset)
	add("poll", "manual", options.ManualPoll)
	add("sum", options.Sum, true)
	add("dedupe", options.Dedupe, true)
	add("handler", options.Handler.Name, true)
	add("every", command.FormatDuration(options.Every), options.Every > 0)
	add("takes", command.FormatDuration(options.Takes), options.Every > 0)
	add("forward-to", options.ForwardTo, true)
	add("transactional-id", options.TransactionalID, true)
	return flags
}
