package consumer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/consumer"
	"kafkasandbox/engine/internal/group"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

const (
	ms     = sim.Millisecond
	second = sim.Second
	minute = sim.Minute

	cooperative = "partition.assignment.strategy=cooperative-sticky"
	brokerSide  = "group.protocol=consumer"
)

// cluster is three brokers with a topic t, its producer p, and consumers that default to group g and earliest.
type cluster struct {
	*world.World
	t testing.TB
}

func tp(partition int32) protocol.TopicPartition {
	return protocol.TopicPartition{Topic: "t", Partition: partition}
}

func newCluster(t testing.TB, partitions int32, topicConfig ...protocol.Config) *cluster {
	t.Helper()
	w, err := world.New(1, world.Options{Brokers: 3, Start: world.DefaultStart})
	c := &cluster{World: w, t: t}
	c.must(err)
	c.admin(&protocol.CreateTopicsRequest{Topics: []protocol.NewTopic{
		{Name: "t", Partitions: partitions, ReplicationFactor: 3, Configs: topicConfig},
	}})
	c.startProducer("p")
	t.Cleanup(func() {
		if story := c.story(); t.Failed() || strings.ContainsAny(story, "{}") || strings.Contains(story, "fact.") {
			t.Errorf("what happened:\n%s", story)
		}
	})
	return c
}

func (c *cluster) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *cluster) overrides(config []string) settings.Overrides {
	overrides, err := settings.ParseOverrides(config)
	c.must(err)
	return overrides
}

func (c *cluster) admin(request protocol.Message) {
	c.Env.As(node.Nowhere).Send(node.Controller, request)
	c.run(second)
}

func (c *cluster) startProducer(name string, config ...string) *producer.Producer {
	p, err := producer.New(producer.Options{Name: name, Topic: "t", Config: c.overrides(config)})
	c.must(err)
	_, err = c.Spawn(name, p)
	c.must(err)
	return p
}

func (c *cluster) as(name string) node.Context { return c.Env.As(c.Client(name).Address) }

func (c *cluster) template(source string) producer.Template {
	template, err := producer.ParseTemplate(source)
	c.must(err)
	return template
}

func (c *cluster) order(name string, order producer.Order) {
	c.t.Helper()
	c.must(c.Client(name).Producer().Send(c.as(name), order))
	c.run(100 * ms)
}

// write sends records whose id counts from 0 and whose amount is 0.1.
func (c *cluster) write(partition int32, count int64) {
	c.t.Helper()
	c.order("p", producer.Order{
		Count: count, HasPartition: true, Partition: partition, Value: c.template(`{"id": {n}, "amount": "0.1"}`),
	})
}

// start starts a consumer, or replaces one of that name.
func (c *cluster) start(options consumer.Options, config ...string) *consumer.Consumer {
	c.t.Helper()
	if options.Assign == nil && options.Include == "" && options.Topics == nil {
		options.Topics = []string{"t"}
	}
	if options.Assign == nil && options.Group == "" {
		options.Group = "g"
	}
	options.Config = c.overrides(append([]string{"auto.offset.reset=earliest"}, config...))
	started, err := consumer.New(options)
	c.must(err)
	if old := c.Client(options.Name); old != nil {
		c.Replace(old.Address, started)
		return started
	}
	_, err = c.Spawn(options.Name, started)
	c.must(err)
	return started
}

func (c *cluster) join(name string, config ...string) *consumer.Consumer {
	c.t.Helper()
	return c.start(consumer.Options{Name: name}, config...)
}

func (c *cluster) stop(name string) {
	c.t.Helper()
	stopping := c.Client(name).Consumer()
	stopping.Close(c.as(name))
	c.until(func() bool { return !stopping.Running() })
}

func (c *cluster) crash(name string) { c.Client(name).Consumer().Crash(c.as(name)) }

func (c *cluster) poll(name string) {
	c.t.Helper()
	polled := c.Client(name).Consumer()
	c.must(polled.Poll(c.as(name)))
	c.until(func() bool { return !polled.Busy() })
}

func (c *cluster) commit(name string, offsets ...protocol.PartitionOffset) {
	c.t.Helper()
	committing := c.Client(name).Consumer()
	c.must(committing.Commit(c.as(name), offsets))
	c.until(func() bool { return !committing.Busy() })
	c.must(committing.Outcome())
}

func (c *cluster) runWhile(limit sim.Duration, goOn func() bool) {
	c.t.Helper()
	budget := 3_000_000
	for end := c.Now().Add(limit); goOn(); {
		stop, err := c.Run(end, &budget)
		c.must(err)
		if stop == world.OutOfBudget {
			c.t.Fatal("the cluster does not come to rest")
		}
		if stop == world.Reached {
			return
		}
	}
}

func (c *cluster) run(duration sim.Duration) {
	c.t.Helper()
	c.runWhile(duration, func() bool { return true })
}

// until returns how long it took.
func (c *cluster) until(holds func() bool) sim.Duration {
	c.t.Helper()
	began := c.Now()
	if c.runWhile(10*minute, func() bool { return !holds() }); !holds() {
		c.t.Fatal("it never happened")
	}
	return c.Now().Sub(began)
}

func (c *cluster) untilProcessed(count int64) sim.Duration {
	c.t.Helper()
	return c.until(func() bool { return c.score().Processed >= count })
}

func (c *cluster) score() *observer.Group { return c.Env.Observer.Group("g") }

func (c *cluster) missed() int64 { return c.Env.Observer.Missed(c.score()) }

func (c *cluster) group() group.Description {
	coordinator := c.Coordinator("g")
	if coordinator == nil {
		return group.Description{}
	}
	description, _ := coordinator.Groups.Describe(c.Env.Peek(node.Broker(coordinator.ID)), "g")
	return description
}

func (c *cluster) committed(partition int32) int64 {
	if offset, found := c.Coordinator("g").Groups.Committed("g", tp(partition)); found {
		return offset
	}
	return protocol.NoOffset
}

// shares lists the partitions of the named consumers, as "0,1 / 2".
func (c *cluster) shares(names ...string) string {
	var shares []string
	for _, name := range names {
		var numbers []string
		for _, assigned := range c.Client(name).Consumer().Assigned() {
			numbers = append(numbers, fmt.Sprint(assigned.Partition))
		}
		shares = append(shares, strings.Join(numbers, ","))
	}
	return strings.Join(shares, " / ")
}

func (c *cluster) story() string {
	var lines []string
	for _, told := range c.Env.Facts.Told.Since(0) {
		lines = append(lines, fmt.Sprintf("%9.3f %s", float64(told.At-int64(c.Start))/1e6, text.English().String(told.Message())))
	}
	return strings.Join(lines, "\n")
}

func (c *cluster) told(kind fact.Kind, cause fact.Cause) fact.Fact {
	c.t.Helper()
	facts := c.Env.Facts.Told.Since(0)
	index := slices.IndexFunc(facts, func(f fact.Fact) bool { return f.Kind == kind && f.Cause == cause })
	if index < 0 {
		c.t.Fatalf("nothing was told of %s.%s", kind, cause)
	}
	return facts[index]
}

func (c *cluster) expect(what string, got, want any) {
	c.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		c.t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (c *cluster) expectBetween(what string, got, low, high sim.Duration) {
	c.t.Helper()
	if got < low || got > high {
		c.t.Errorf("%s took %d ms, want %d to %d", what, got.Millis(), low.Millis(), high.Millis())
	}
}
