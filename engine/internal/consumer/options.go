package consumer

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"kafkasandbox/engine/internal/handler"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// Options describe an application that reads from Kafka.
type Options struct {
	Name   string
	Topics []string
	// Include subscribes to every topic that this regular expression matches, in place of Topics.
	Include string
	// Assign reads these partitions without joining a group.
	Assign []protocol.TopicPartition
	Group  string
	Client settings.Client
	Config settings.Overrides

	// Work is the time that one record takes to process.
	Work       sim.Duration
	Commit     CommitMode
	ManualPoll bool
	// Sum and Dedupe name fields of the records' JSON values.
	Sum, Dedupe string
	// Handler is the learner's code, as its file was when the process started.
	Handler handler.Source
	// Every and Takes make the application a scheduled job.
	Every, Takes sim.Duration
	// ForwardTo copies each record to a topic. With a TransactionalID, the copies and the offsets of one poll
	// commit together.
	ForwardTo, TransactionalID string

	// Console is set for kafka-console-consumer.
	Console *Console
}

// CommitMode says when the application commits.
type CommitMode uint8

// The modes. CommitUnset leaves the choice to the other options.
const (
	CommitUnset CommitMode = iota
	CommitAuto
	CommitBefore
	CommitAfter
	CommitNever
)

var commitModes = [...]string{"", "auto", "before", "after", "never"}

func (m CommitMode) String() string { return commitModes[m] }

// ParseCommitMode reads the value of --commit.
func ParseCommitMode(name string) (CommitMode, error) {
	if mode := slices.Index(commitModes[:], name); mode > 0 {
		return CommitMode(mode), nil
	}
	return CommitUnset, text.Suggest(text.M("consumer.bad-commit-mode", text.S("mode", name)), name, commitModes[1:])
}

// Console makes a consumer hand its records to a command, which collects them with Drain.
type Console struct {
	// MaxMessages closes the consumer after so many records, committing only those. Negative means no limit.
	MaxMessages int64
	// Timeout closes it with a TimeoutException after so long without a record. Zero means never.
	Timeout sim.Duration
	// Offset is where to start in an assigned partition: an offset, protocol.EarliestTimestamp or
	// protocol.LatestTimestamp. It is ignored without Assign.
	Offset int64
}

func (o *Options) subscribes() bool { return len(o.Topics) > 0 || o.Include != "" }

// resolve checks the options against each other and against the settings, and decides what they leave open.
func (o *Options) resolve() (settings.Consumer, CommitMode, error) {
	config, err := settings.ResolveConsumer(o.Client, o.Config)
	if err != nil {
		return config, 0, err
	}
	if o.Group != "" && config.GroupID != "" && o.Group != config.GroupID {
		return config, 0, text.M("consumer.group-differs", text.S("group", o.Group), text.S("id", config.GroupID))
	}
	config.GroupID, config.ClientID = cmp.Or(o.Group, config.GroupID), cmp.Or(config.ClientID, o.Name)
	if err := cmp.Or(o.checkSources(), o.checkGroup(&config), o.checkPairs(&config)); err != nil {
		return config, 0, err
	}
	mode := o.commitMode(&config)
	config.EnableAutoCommit = mode == CommitAuto
	return config, mode, nil
}

func (o *Options) checkSources() error {
	if _, err := regexp.Compile(o.Include); err != nil {
		return text.M("consumer.bad-pattern", text.S("pattern", o.Include))
	}
	switch {
	case !o.subscribes() && len(o.Assign) == 0:
		return text.M("consumer.nothing-to-read")
	case o.subscribes() && len(o.Assign) > 0:
		return text.M("consumer.topic-and-assign")
	case o.Every > 0 && o.Takes > o.Every:
		return text.M("consumer.run-too-long", text.D("takes", o.Takes), text.D("every", o.Every))
	default:
		return nil
	}
}

// option is one way of spelling a wish, and whether it was used.
type option struct {
	name  string
	given bool
}

func (o *Options) checkGroup(config *settings.Consumer) error {
	for _, each := range []option{
		{"--topic", o.subscribes()}, {"--sum", o.Sum != ""}, {"--dedupe", o.Dedupe != ""},
		{"--transactional-id", o.TransactionalID != ""}, {"--handler", o.hasHandler()},
		{"--commit " + o.Commit.String(), o.Commit != CommitUnset && o.Commit != CommitNever},
		{"enable.auto.commit=true", config.EnableAutoCommitIsSet && config.EnableAutoCommit},
	} {
		if each.given && config.GroupID == "" {
			return text.M("consumer.needs-group", text.S("option", each.name))
		}
	}
	return nil
}

func (o *Options) checkPairs(config *settings.Consumer) error {
	every, transactional := option{"--every", o.Every > 0}, option{"--transactional-id", o.TransactionalID != ""}
	for _, pair := range [][2]option{
		{{"--takes", o.Takes > 0}, every}, {transactional, {"--forward-to", o.ForwardTo != "" || o.hasHandler()}},
	} {
		if pair[0].given && !pair[1].given {
			return text.M("consumer.needs-option", text.S("option", pair[0].name), text.S("other", pair[1].name))
		}
	}
	commit := option{"--commit " + o.Commit.String(), o.Commit != CommitUnset}
	setting := option{"enable.auto.commit=" + strconv.FormatBool(config.EnableAutoCommit), config.EnableAutoCommitIsSet}
	automatic := option{setting.name, setting.given && config.EnableAutoCommit}
	for _, pair := range [][2]option{
		{commit, {setting.name, setting.given && config.EnableAutoCommit != (o.Commit == CommitAuto)}},
		{transactional, commit}, {transactional, automatic},
		{{"--handler", o.hasHandler()}, {"--sum", o.Sum != ""}}, {{"--handler", o.hasHandler()}, {"--dedupe", o.Dedupe != ""}},
		{every, {commit.name, o.Commit == CommitAuto || o.Commit == CommitBefore}}, {every, automatic},
		{every, {"--work", o.Work > 0}}, {every, {"--poll manual", o.ManualPoll}},
	} {
		if pair[0].given && pair[1].given {
			return text.M("consumer.contradiction", text.S("one", pair[0].name), text.S("other", pair[1].name))
		}
	}
	return nil
}

func (o *Options) commitMode(config *settings.Consumer) CommitMode {
	switch {
	case o.Commit != CommitUnset:
		return o.Commit
	case config.GroupID == "" || o.TransactionalID != "":
		return CommitNever
	case o.Every > 0:
		return CommitAfter
	case !config.EnableAutoCommit || o.ManualPoll && !config.EnableAutoCommitIsSet:
		return CommitNever
	default:
		return CommitAuto
	}
}
