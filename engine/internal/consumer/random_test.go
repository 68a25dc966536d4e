package consumer_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"kafkasandbox/engine/internal/consumer"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

var names = []string{"a", "b", "c"}

// shake starts, stops and disturbs the members of a group that processes at least once.
func shake(c *cluster, seed uint64) (written int64) {
	dice := rand.New(rand.NewPCG(seed, 0))
	protocols := [][]string{{"group.protocol=classic"}, {cooperative}, {brokerSide}, {cooperative, brokerSide}}[dice.IntN(4)]
	start := func(name string) {
		config := []string{protocols[dice.IntN(len(protocols))], "max.poll.records=5", "max.poll.interval.ms=20000"}
		if name == "c" {
			config = append(config, "group.instance.id=c")
		}
		mode := []consumer.CommitMode{consumer.CommitAuto, consumer.CommitAfter}[dice.IntN(2)]
		c.start(consumer.Options{Name: name, Work: sim.Duration(dice.IntN(3)) * 300 * ms, Commit: mode}, config...)
	}
	for _, name := range names {
		start(name)
	}
	for range 14 {
		name, broker := names[dice.IntN(len(names))], c.Brokers[dice.IntN(len(c.Brokers))]
		member := c.Client(name).Consumer()
		switch action := dice.IntN(9); {
		case action < 2:
			c.write(dice.Int32N(4), 12)
			written += 12
		case !member.Running():
			start(name)
		case action == 2:
			c.crash(name)
		case action == 3:
			c.stop(name)
		case action == 4:
			c.must(member.Hang(c.as(name)))
		case action == 5:
			c.Env.Cut(node.Between(c.Client(name).Address, node.Broker(broker.ID)))
		case action == 6:
			broker.Crash(c.Env.As(node.Broker(broker.ID)))
			c.run(sim.Duration(dice.IntN(20)) * second)
			broker.Start(c.Env.As(node.Broker(broker.ID)))
			c.until(broker.Serving)
			c.run(second)
		default:
			c.Env.Heal()
		}
		c.run(sim.Duration(dice.IntN(1<<dice.IntN(17))) * ms)
	}
	c.Env.Heal()
	c.run(2 * minute)
	for _, name := range names {
		if member := c.Client(name).Consumer(); !member.Running() {
			start(name)
		} else if member.Phase() == consumer.Hung {
			c.must(member.Resume(c.as(name)))
		}
	}
	c.run(12 * minute)
	return written
}

func TestGroupRecoversFromAnyDisturbance(t *testing.T) {
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := newCluster(t, 4)
			written := shake(c, seed)
			c.expect("state", c.group().State, protocol.GroupStable)
			c.expect("members", len(c.group().Members), len(names))
			c.expect("distinct", c.score().Distinct, written)
			var owned []protocol.TopicPartition
			for _, name := range names {
				owned = append(owned, c.Client(name).Consumer().Assigned()...)
			}
			c.expect("owned", protocol.Sorted(owned), "[t-0 t-1 t-2 t-3]")
			if seed%skipEvery == 0 {
				slow := newCluster(t, 4)
				slow.NoSkipping = true
				shake(slow, seed)
				c.expect("the world without skipping", sim.Digest(slow.World), sim.Digest(c.World))
			}
		})
	}
}

const seeds, skipEvery = 40, 4
