package broker

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/controller"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

var t0 = protocol.TopicPartition{Topic: "t"}

// state is a cluster with one bare client, as plain data.
type state struct {
	env        *node.Env
	controller *controller.Controller
	brokers    []*Broker
	client     inbox
}

type inbox map[node.CallID]node.Reply

func (i inbox) OnReply(_ node.Context, reply node.Reply) { i[reply.Call] = reply }
func (inbox) OnTimer(node.Context, node.Timer)           {}
func (inbox) QuietUntil(node.Context, int64) sim.Time    { return sim.Never }

type cluster struct {
	state
	t          testing.TB
	noSkipping bool
	events     int
}

func newCluster(t testing.TB, brokers int, configs ...string) *cluster {
	t.Helper()
	c := &cluster{t: t, state: state{env: node.NewEnv(1, sim.AtMillis(1_800_000_000_000)), client: inbox{}}}
	var founders []protocol.BrokerImage
	for id := range int32(brokers) {
		b, err := New(id+1, overrides(t, configs))
		if err != nil {
			t.Fatal(err)
		}
		c.brokers, founders = append(c.brokers, b), append(founders, b.Registration())
	}
	c.controller = controller.New(*c.brokers[0].Settings())
	c.controller.Start(c.env.As(node.Controller), founders)
	for _, b := range c.brokers {
		b.Found(c.env.As(node.Broker(b.ID)), c.controller.Image())
	}
	return c
}

func overrides(t testing.TB, configs []string) settings.Overrides {
	t.Helper()
	parsed, err := settings.ParseOverrides(configs)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func (c *cluster) Running(id node.ID) node.Actor {
	switch {
	case id == node.Controller:
		return c.controller
	case id >= node.FirstClient:
		return c.client
	case c.broker(int32(id)).Running():
		return c.broker(int32(id))
	default:
		return nil
	}
}

func (c *cluster) broker(id int32) *Broker { return c.brokers[id-1] }
func (c *cluster) crash(id int32)          { c.broker(id).Crash(c.env.As(node.Broker(id))) }
func (c *cluster) start(id int32)          { c.broker(id).Start(c.env.As(node.Broker(id))) }
func (c *cluster) cut(a, b node.ID)        { c.env.Cut(node.Between(a, b)) }

func (c *cluster) shutDown(id int32) {
	c.broker(id).Shutdown(c.env.As(node.Broker(id)))
	c.sleep(10 * sim.Millisecond)
}

func (c *cluster) sleep(duration sim.Duration) {
	env, until := c.env, c.env.Now.Add(duration)
	for {
		if !c.noSkipping && env.MaySkip(until) {
			quiet := min(until, c.controller.QuietUntil(env.Peek(node.Controller), 0))
			for _, b := range c.brokers {
				quiet = min(quiet, b.QuietUntil(env.Peek(node.Broker(b.ID)), 0))
			}
			env.Skip(quiet)
		}
		if env.NextEvent() > until {
			env.Now = until
			return
		}
		for instant := env.NextEvent(); env.NextEvent() == instant; c.events++ {
			env.Dispatch(c)
		}
	}
}

func (c *cluster) send(broker int32, request protocol.Message) node.CallID {
	return c.env.As(node.FirstClient).Call(node.Broker(broker), request, sim.Minute)
}

// await runs the clock until a call is answered. The response is nil if the call failed.
func await[Response protocol.Message](c *cluster, call node.CallID) Response {
	for c.client[call].Call == 0 {
		c.env.Dispatch(c)
	}
	response, _ := c.client[call].Response.(Response)
	delete(c.client, call)
	return response
}

func (c *cluster) admin(request protocol.Message) protocol.AdminResult {
	serving := c.brokers[slices.IndexFunc(c.brokers, (*Broker).Serving)]
	return await[*protocol.AdminResponse](c, c.send(serving.ID, request)).Results[0]
}

// create makes topic t with one partition on the given replicas.
func (c *cluster) create(replicas []int32, configs ...string) {
	c.t.Helper()
	result := c.admin(&protocol.CreateTopicsRequest{Topics: []protocol.NewTopic{
		{Name: t0.Topic, Assignment: [][]int32{replicas}, Configs: overrides(c.t, configs).Configs()},
	}})
	want(c.t, "creation", result.Message, "")
	c.sleep(10 * sim.Millisecond)
}

func (c *cluster) batch(values ...string) *record.Batch {
	var builder record.Builder
	for _, value := range values {
		builder.Append(&record.Record{Timestamp: c.env.Now.Millis(), Key: record.Of(value[:1]), Value: record.Of(value)})
	}
	return builder.Build()
}

func produceRequest(tp protocol.TopicPartition, acks int16, batch *record.Batch) *protocol.ProduceRequest {
	return &protocol.ProduceRequest{
		Producer: "p", Acks: acks, Timeout: 50 * sim.Second, Batches: []protocol.ProduceBatch{{Partition: tp, Batch: batch}},
	}
}

func (c *cluster) produce(acks int16, values ...string) protocol.ProduceResult {
	return await[*protocol.ProduceResponse](c, c.send(c.partition().Leader, produceRequest(t0, acks, c.batch(values...)))).Results[0]
}

func (c *cluster) fetchRequest(offset int64) *protocol.FetchRequest {
	return &protocol.FetchRequest{
		MinBytes: 1, MaxBytes: 1 << 20, PartitionMaxBytes: 1 << 20, MaxWait: 500 * sim.Millisecond, Since: c.env.Now,
		Partitions: []protocol.FetchPartition{{Partition: t0, Offset: offset, CurrentLeaderEpoch: anyEpoch}},
	}
}

func (c *cluster) partition() *protocol.PartitionImage { return c.controller.Image().Partition(t0) }

func (c *cluster) wantPartition(expected string) {
	c.t.Helper()
	p := c.partition()
	want(c.t, "partition", fmt.Sprint("leader ", p.Leader, " isr ", p.ISR, " elr ", p.ELR), expected)
}

// values lists what a replica stores, in order.
func values(r *Replica) []string {
	var stored []string
	for batch := range r.Log.Batches(0) {
		for cursor := batch.Cursor(); batch.Control == record.Data && cursor.Next(); {
			if cursor.Offset >= r.Log.LogStartOffset() {
				stored = append(stored, cursor.Value.Text)
			}
		}
	}
	return stored
}

func (c *cluster) wantValues(broker int32, expected string) {
	c.t.Helper()
	want(c.t, fmt.Sprint("the log of broker ", broker), strings.Join(values(c.broker(broker).Replica(t0)), " "), expected)
}

// told returns the latest fact of a kind, having checked that it has words.
func (c *cluster) told(kind fact.Kind) fact.Fact {
	c.t.Helper()
	for _, f := range slices.Backward(c.env.Facts.Told.Since(0)) {
		if f.Kind == kind {
			want(c.t, f.Message().ID+" has words", text.English().Has(f.Message().ID), true)
			return f
		}
	}
	c.t.Fatalf("no %s was told", kind)
	return fact.Fact{}
}

func want[T comparable](t testing.TB, what string, got, expected T) {
	t.Helper()
	if got != expected {
		t.Fatalf("%s is %v, want %v", what, got, expected)
	}
}
