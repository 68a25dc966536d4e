package broker

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

var faultSeeds = flag.Uint64("fault-seeds", 40, "how many random fault histories to try")

// storm writes to one partition while brokers and links fail at random.
type storm struct {
	*cluster
	random  *rand.Rand
	written int
	calls   map[node.CallID]string
}

// stormConfigs are tried in turn. Only under the first two must every acknowledged record remain.
var stormConfigs = [][]string{
	{"min.insync.replicas=2"},
	{"min.insync.replicas=1"},
	{"unclean.leader.election.enable=true", "segment.ms=20000", "retention.ms=200000"},
	{"cleanup.policy=compact", "segment.ms=20000", "min.insync.replicas=2", "unclean.leader.election.enable=true"},
}

func runStorm(t *testing.T, seed uint64, noSkipping bool) *storm {
	t.Helper()
	s := &storm{cluster: newCluster(t, 4), random: rand.New(rand.NewPCG(seed, 0)), calls: map[node.CallID]string{}}
	s.noSkipping = noSkipping
	s.create([]int32{1, 2, 3}, stormConfigs[seed%4]...)
	for range 80 {
		if s.act(); seed%4 >= 2 {
			s.destroy()
		}
		pauses := []sim.Duration{sim.Millisecond, 5 * sim.Millisecond, sim.Second, 15 * sim.Second, sim.Minute}
		s.sleep(sim.Duration(s.random.Int64N(int64(pauses[s.random.IntN(len(pauses))]))))
	}
	s.env.Heal()
	s.sleep(sim.Minute)
	for _, b := range s.brokers {
		if !b.Running() {
			s.start(b.ID)
		}
	}
	s.sleep(sim.Minute)
	if s.partition() == nil {
		s.create([]int32{1, 2, 3})
	}
	s.sleep(10 * sim.Minute)
	return s
}

func (s *storm) act() {
	id, other := 1+s.random.Int32N(4), node.ID(1+s.random.Int32N(4))
	if other == node.Broker(id) {
		other = node.Controller
	}
	switch choice := s.random.IntN(24); {
	case choice < 10:
		s.written++
		value, acks := fmt.Sprint(s.written), int16(1-2*s.random.IntN(2))
		if leader := s.controller.Image().Leader(t0); leader != protocol.NoBroker && choice > 1 {
			id = leader
		}
		s.send(id, s.fetchRequest(int64(s.written/2)))
		if call := s.send(id, produceRequest(t0, acks, s.batch(value, value))); acks == protocol.AcksAll {
			s.calls[call] = value
		}
	case choice < 16 && !s.broker(id).Running():
		s.start(id)
	case choice == 15 || choice == 16:
		s.crash(id)
	case choice == 17:
		s.broker(id).Shutdown(s.env.As(node.Broker(id)))
	case choice == 18:
		s.cut(node.Broker(id), other)
	case choice == 19:
		s.env.Delay(node.Between(node.Broker(id), other), sim.Duration(s.random.Int64N(int64(20*sim.Second))))
	case choice == 20:
		replicas := []int32{1, 2, 3, 4}
		s.random.Shuffle(4, func(i, j int) { replicas[i], replicas[j] = replicas[j], replicas[i] })
		s.send(id, &protocol.AlterPartitionReassignmentsRequest{Partitions: []protocol.Reassignment{{Partition: t0, Replicas: replicas[:3]}}})
	case choice == 21:
		s.send(id, &protocol.ElectLeadersRequest{})
	case choice > 21:
		s.env.Heal()
	}
}

// destroy now and then deletes records, or the topic, which it creates again.
func (s *storm) destroy() {
	id := 1 + s.random.Int32N(4)
	switch choice := s.random.IntN(40); {
	case choice == 0:
		s.send(id, &protocol.DeleteTopicsRequest{Topics: []string{t0.Topic}})
	case choice < 10:
		s.send(id, &protocol.DeleteRecordsRequest{Timeout: 10 * sim.Second, Partitions: []protocol.RecordsToDelete{
			{Partition: t0, Before: s.random.Int64N(int64(s.written + 1))},
		}})
	case s.partition() == nil:
		s.send(id, &protocol.CreateTopicsRequest{Topics: []protocol.NewTopic{{Name: t0.Topic, Partitions: 2, ReplicationFactor: 3}}})
	}
}

func TestReplicasRecoverFromRandomFaults(t *testing.T) {
	for seed := range *faultSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := runStorm(t, seed, false)
			partition := s.partition()
			want(t, "replicas and those in sync", fmt.Sprint(len(partition.Replicas), len(partition.ISR)), "3 3")
			want(t, "leader", partition.Leader, partition.Replicas[0])
			leader := s.broker(partition.Leader).Replica(t0)
			for _, id := range partition.Replicas {
				replica := s.broker(id).Replica(t0)
				want(t, "high watermark", replica.HighWatermark(), leader.Log.LogEndOffset())
				if !replica.Log.Config.Compact {
					// A follower may have deleted records on the word of an earlier leader.
					deleted := leader.Log.RecordsBetween(0, replica.Log.LogStartOffset())
					want(t, "a follower's log", fmt.Sprint(values(replica)), fmt.Sprint(values(leader)[deleted:]))
				}
			}
			for call, value := range s.calls {
				if response, answered := s.client[call].Response.(*protocol.ProduceResponse); answered && seed%4 < 2 && response.Results[0].Error == protocol.None {
					want(t, "offset of acknowledged record "+value, int64(slices.Index(values(leader), value)), response.Results[0].BaseOffset)
				}
			}
		})
	}
}

func TestSkippingIdleTimeChangesNothing(t *testing.T) {
	for seed := range *faultSeeds {
		skipped, simulated := runStorm(t, seed, false), runStorm(t, seed, true)
		want(t, fmt.Sprint("seed ", seed, " skipped some"), skipped.events < simulated.events, true)
		want(t, fmt.Sprint("digest of seed ", seed), sim.Digest(&skipped.state), sim.Digest(&simulated.state))
	}
}
