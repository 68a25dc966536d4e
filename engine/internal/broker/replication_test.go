package broker

import (
	"fmt"
	"testing"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

func TestAcksAllWaitsOutACrashedFollowersSession(t *testing.T) {
	c := newCluster(t, 3)
	c.create([]int32{1, 2, 3})
	c.crash(3)
	want(t, "crashed", c.broker(3).Crashed(), true)
	began := c.env.Now
	want(t, "error", c.produce(protocol.AcksAll, "a").Error, protocol.None)
	want(t, "whole seconds waited", c.env.Now.Sub(began)/sim.Second, 8)
	c.wantPartition("leader 1 isr [1 2] elr []")
	c.told(fact.BrokerFenced)
}

func TestALaggingFollowerLeavesAndRejoinsTheISR(t *testing.T) {
	c := newCluster(t, 3)
	c.create([]int32{1, 2, 3})
	c.sleep(sim.Hour)
	c.cut(1, 3)
	c.produce(1, "a")
	c.sleep(29 * sim.Second)
	c.wantPartition("leader 1 isr [1 2 3] elr []")
	c.sleep(17 * sim.Second)
	c.wantPartition("leader 1 isr [1 2] elr []")
	want(t, "dropped", c.told(fact.ISRShrunk).Broker, 3)
	c.env.Heal()
	c.sleep(2 * sim.Second)
	c.wantPartition("leader 1 isr [1 2 3] elr []")
}

func TestASilentFollowerThatLacksNothingStaysInSync(t *testing.T) {
	c := newCluster(t, 2)
	c.create([]int32{1, 2})
	c.cut(1, 2)
	c.sleep(2 * sim.Minute)
	c.wantPartition("leader 1 isr [1 2] elr []")
}

func TestAFollowerRejoinsUnderSteadyLoad(t *testing.T) {
	c := newCluster(t, 2)
	c.create([]int32{1, 2})
	c.shutDown(2)
	c.start(2)
	for range 200 {
		c.send(1, produceRequest(t0, 1, c.batch("a")))
		c.sleep(200 * sim.Microsecond)
	}
	c.wantPartition("leader 1 isr [1 2] elr []")
}

func TestBelowMinISR(t *testing.T) {
	c := newCluster(t, 3)
	c.create([]int32{1, 2, 3}, "min.insync.replicas=2")
	c.shutDown(3)
	want(t, "with two", c.produce(protocol.AcksAll, "a").Error, protocol.None)
	c.shutDown(2)
	c.wantPartition("leader 1 isr [1] elr [2]")
	want(t, "with one", c.produce(protocol.AcksAll, "b").Error, protocol.NotEnoughReplicas)
	want(t, "acks=1", c.produce(1, "c").Error, protocol.None)
	want(t, "high watermark", c.broker(1).HighWatermark(t0), 1)
	c.told(fact.BelowMinISR)

	c.crash(1)
	c.start(3)
	c.sleep(10 * sim.Second)
	c.wantPartition("leader -1 isr [] elr [1 2]")
	c.start(2)
	c.sleep(sim.Second)
	c.wantPartition("leader 2 isr [2 3] elr []")
	want(t, "cause", c.told(fact.LeaderElected).Cause, fact.LeaderEligible)
	c.wantValues(3, "a")
}

func TestAcksOneLosesWhatOnlyTheLeaderHad(t *testing.T) {
	c := newCluster(t, 3)
	c.create([]int32{1, 2, 3})
	c.produce(protocol.AcksAll, "a")
	c.cut(1, 2)
	c.cut(1, 3)
	c.produce(1, "b", "c")
	c.env.Observer.Acknowledged(observer.Written{Producer: "p", Partition: t0, Range: observer.Range{From: 1, To: 3}})
	c.crash(1)
	c.sleep(10 * sim.Second)
	want(t, "lost", c.told(fact.RecordsLost).Count, 2)
	want(t, "offset used again", c.produce(protocol.AcksAll, "d").BaseOffset, 1)

	c.env.Heal()
	c.start(1)
	c.sleep(sim.Second)
	c.wantValues(1, "a d")
	want(t, "cut", c.told(fact.LogTruncated).Count, 2)
	c.wantPartition("leader 2 isr [1 2 3] elr []")
	c.sleep(5 * sim.Minute)
	want(t, "leader after the periodic check", c.partition().Leader, 1)
}

func TestUncleanElectionOnlyWhenAskedFor(t *testing.T) {
	c := newCluster(t, 2)
	c.create([]int32{1, 2})
	c.shutDown(2)
	c.produce(protocol.AcksAll, "a")
	c.shutDown(1)
	c.start(2)
	c.sleep(sim.Hour)
	c.wantPartition("leader -1 isr [] elr [1]")
	want(t, "election", c.admin(&protocol.ElectLeadersRequest{Unclean: true}).Error, protocol.None)
	c.start(1)
	c.sleep(sim.Second)
	c.wantPartition("leader 2 isr [1 2] elr []")
	c.wantValues(1, "")
}

func TestACrashedBrokerWaitsForItsOldSession(t *testing.T) {
	c := newCluster(t, 1)
	c.create([]int32{1})
	c.produce(protocol.AcksAll, "a")
	c.crash(1)
	c.start(1)
	c.sleep(8 * sim.Second)
	want(t, "serving", c.broker(1).Serving(), false)
	c.sleep(2 * sim.Second)
	want(t, "cause", c.told(fact.LeaderElected).Cause, fact.LeaderLastKnown)
	want(t, "next offset", c.produce(protocol.AcksAll, "b").BaseOffset, 1)
}

func TestADeposedLeaderCannotAcknowledgeAlone(t *testing.T) {
	c := newCluster(t, 2)
	c.create([]int32{1, 2})
	c.cut(1, node.Controller)
	c.sleep(10 * sim.Second)
	c.wantPartition("leader 2 isr [2] elr []")
	call := c.send(1, produceRequest(t0, protocol.AcksAll, c.batch("a")))
	want(t, "error", await[*protocol.ProduceResponse](c, call).Results[0].Error, protocol.RequestTimedOut)
	c.env.Heal()
	c.sleep(5 * sim.Second)
	c.wantPartition("leader 2 isr [1 2] elr []")
	c.wantValues(1, "")
}

func TestAProducersNextRequestWaitsForTheAnswerToItsLast(t *testing.T) {
	c := newCluster(t, 2)
	c.create([]int32{1, 2})
	c.cut(1, 2)
	c.send(1, produceRequest(t0, protocol.AcksAll, c.batch("a")))
	second := c.send(1, produceRequest(t0, protocol.AcksAll, c.batch("b")))
	c.sleep(sim.Second)
	c.wantValues(1, "a")
	c.env.Heal()
	want(t, "offset", await[*protocol.ProduceResponse](c, second).Results[0].BaseOffset, 1)
}

func TestReassignmentCopiesBeforeItRemoves(t *testing.T) {
	c := newCluster(t, 3)
	c.create([]int32{1, 2})
	c.produce(protocol.AcksAll, "a")
	c.cut(1, 3)
	c.admin(&protocol.AlterPartitionReassignmentsRequest{Partitions: []protocol.Reassignment{{Partition: t0, Replicas: []int32{3, 2}}}})
	c.sleep(sim.Second)
	want(t, "while it moves", fmt.Sprint(c.partition().Replicas, c.partition().Adding, c.partition().Removing), "[3 2 1] [3] [1]")
	c.env.Heal()
	c.sleep(sim.Second)
	c.wantPartition("leader 3 isr [2 3] elr []")
	c.wantValues(3, "a")
	want(t, "the old replica", c.broker(1).Replica(t0), nil)
	want(t, "cause", c.told(fact.ReassignmentMade).Cause, fact.ReassignmentCompleted)
}

func TestAnIdleWeekTakesFewEvents(t *testing.T) {
	c := newCluster(t, 3)
	c.create([]int32{1, 2, 3}, "min.insync.replicas=3")
	c.produce(protocol.AcksAll, "a")
	c.crash(3)
	c.produce(1, "b")
	c.sleep(8 * sim.Day)
	want(t, "over 5,000 events", c.events > 5000, false)
}
