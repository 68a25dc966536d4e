package realkafka

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
)

// client is a producer or consumer that a scenario started.
type client struct {
	kind, name string
	options    clientOptions
	// driver is nil once the client has stopped or crashed.
	driver *driver
}

type clientOptions struct {
	library                    string
	config                     settings
	topics, assign             []string
	group, commit, poll        string
	work                       time.Duration
	sum, dedupe                string
	forwardTo, transactionalID string
}

// layOver reads the flags of start or restart over the options so far.
func (o *clientOptions) layOver(args []string) error {
	flags := newFlags(o.config)
	flags.StringArrayVar(&o.topics, "topic", o.topics, "")
	flags.StringArrayVar(&o.assign, "assign", o.assign, "")
	flags.DurationVar(&o.work, "work", o.work, "")
	for name, value := range map[string]*string{
		"client": &o.library, "group": &o.group, "commit": &o.commit, "poll": &o.poll, "sum": &o.sum, "dedupe": &o.dedupe,
		"forward-to": &o.forwardTo, "transactional-id": &o.transactionalID,
	} {
		flags.StringVar(value, name, *value, "")
	}
	return flags.Parse(args)
}

func (o *clientOptions) commitMode() string {
	switch {
	case o.commit != "":
		return o.commit
	case o.poll == "manual" || o.config["enable.auto.commit"] == "false" || o.group == "" || o.transactionalID != "":
		return "never"
	}
	return "auto"
}

func (r *Referee) producerVerb(ctx context.Context, args []string) error {
	return r.clientVerb(ctx, "producer", args)
}

func (r *Referee) consumerVerb(ctx context.Context, args []string) error {
	return r.clientVerb(ctx, "consumer", args)
}

func (r *Referee) clientVerb(ctx context.Context, kind string, args []string) error {
	if len(args) < 2 {
		return fmt.Errorf("%s needs an action and a name", kind)
	}
	action, name, args := args[0], args[1], args[2:]
	if action == "start" {
		r.clients[name] = &client{kind: kind, name: name, options: clientOptions{library: "java", config: settings{}}}
	}
	c := r.clients[name]
	switch {
	case c == nil:
		return fmt.Errorf("no %s %s", kind, name)
	case action == "start" || action == "restart":
		if err := errors.Join(r.stopClient(ctx, c), c.options.layOver(args)); err != nil {
			return err
		}
		return r.startClient(ctx, c)
	case action == "stop" || action == "remove":
		return r.stopClient(ctx, c)
	case c.driver == nil:
		return fmt.Errorf("%s is not running", name)
	case action == "crash":
		return r.crashClient(ctx, c)
	case action == "send":
		return c.send(ctx, args)
	case len(args) == 2: // a partition and an offset
		offset, err := strconv.ParseInt(args[1], 10, 64)
		if err != nil {
			return err
		}
		return c.driver.do(ctx, request{Op: action, Name: name, TopicPartition: args[0], Offset: offset})
	}
	return c.driver.do(ctx, request{Op: action, Name: name})
}

func (r *Referee) startClient(ctx context.Context, c *client) (err error) {
	o := c.options
	config := settings{"client.id": c.name}
	maps.Copy(config, o.config)
	config["bootstrap.servers"] = r.cluster.bootstrapServers()
	if c.kind == "consumer" {
		config["enable.auto.commit"] = strconv.FormatBool(o.commitMode() == "auto")
		if o.group != "" {
			config["group.id"] = o.group
		}
	}
	r.score.start(c.name, o)
	c.driver = r.java
	if o.library != "java" {
		if c.driver, err = startDriver([]string{r.kafka.python, r.kafka.pythonDriver, o.library}, r.filesDir(), r.score.observe); err != nil {
			return err
		}
	}
	return c.driver.do(ctx, request{
		Op: c.kind, Name: c.name, Config: config, Topics: o.topics, Assign: o.assign, Commit: o.commitMode(),
		Manual: o.poll == "manual", WorkMs: o.work.Milliseconds(), ForwardTo: o.forwardTo, TransactionalID: o.transactionalID,
	})
}

func (r *Referee) stopClient(ctx context.Context, c *client) error {
	if c.driver == nil {
		return nil
	}
	defer r.release(c)
	return c.driver.do(ctx, request{Op: "stop", Name: c.name})
}

func (r *Referee) crashClient(ctx context.Context, c *client) error {
	defer r.release(c)
	if c.driver != r.java {
		return nil
	}
	return r.cluster.network.silence(c.name, func() error { return r.java.do(ctx, request{Op: "crash", Name: c.name}) })
}

// release kills the client's process, unless that is the JVM that all Java clients share.
func (r *Referee) release(c *client) {
	if c.driver != r.java {
		c.driver.kill()
	}
	c.driver = nil
	r.score.observe(message{Event: "state", Name: c.name})
}

func (r *Referee) removeClients(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for _, c := range r.clients {
		if c.driver != nil {
			err = errors.Join(err, r.crashClient(ctx, c))
		}
	}
	clear(r.clients)
	r.score.reset()
	return err
}

func (c *client) send(ctx context.Context, args []string) error {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	key, value, timestamp := flags.String("key", "", ""), flags.String("value", "", ""), flags.String("timestamp", "", "")
	tombstone, sync := flags.Bool("tombstone", false, ""), flags.Bool("sync", false, "")
	partition, size, count := flags.Int("partition", 0, ""), flags.Int("size", 0, ""), flags.Int("count", 1, "")
	headers := flags.StringArray("header", nil, "")
	if err := flags.Parse(args); err != nil {
		return err
	}
	records := make([]outgoingRecord, *count)
	for n := range records {
		record := outgoingRecord{Topic: c.options.topics[0], Headers: slices.Clone(*headers)}
		if flags.Changed("key") {
			record.Key = new(expand(*key, n))
		}
		if !*tombstone {
			text := expand(*value, n)
			record.Value = new(text + strings.Repeat(" ", max(0, *size-len(text))))
		}
		if flags.Changed("partition") {
			record.Partition = partition
		}
		if *timestamp != "" {
			at, err := parseTime(*timestamp)
			if err != nil {
				return err
			}
			record.Timestamp = &at
		}
		records[n] = record
	}
	return c.driver.do(ctx, request{Op: "send", Name: c.name, Records: records, Sync: *sync})
}

var placeholder = regexp.MustCompile(`\{n(?:%([1-9]\d*))?}`)

// expand fills in {n} and {n%M}.
func expand(template string, n int) string {
	return placeholder.ReplaceAllStringFunc(template, func(found string) string {
		if modulus, err := strconv.Atoi(placeholder.FindStringSubmatch(found)[1]); err == nil {
			return strconv.Itoa(n % modulus)
		}
		return strconv.Itoa(n)
	})
}

// parseTime reads epoch milliseconds, a time relative to now, or ISO 8601.
func parseTime(text string) (int64, error) {
	if milliseconds, err := strconv.ParseInt(text, 10, 64); err == nil {
		return milliseconds, nil
	}
	if shift, err := time.ParseDuration(text); err == nil {
		return time.Now().Add(shift).UnixMilli(), nil
	}
	at, err := time.Parse(time.RFC3339, text)
	return at.UnixMilli(), err
}
