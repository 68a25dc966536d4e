package consumer_test

import (
	"testing"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

func TestAssignorsShareAsKafkaDoes(t *testing.T) {
	for config, want := range map[string][2]string{
		"partition.assignment.strategy=range":      {"0,1 / 2", "0 / 1 / 2 / "},
		"partition.assignment.strategy=roundrobin": {"0,2 / 1", "0 / 1 / 2 / "},
		"partition.assignment.strategy=sticky":     {"0,1 / 2", "0 / 2 / 1 / "},
		cooperative:                                {"0,1 / 2", "0 / 2 / 1 / "},
	} {
		c := newCluster(t, 3)
		for _, name := range []string{"c1", "c2", "c3", "c4"} {
			c.join(name, config)
			if c.run(20 * second); name == "c2" {
				c.expect(config, c.shares("c1", "c2"), want[0])
			}
		}
		c.expect(config, c.shares("c1", "c2", "c3", "c4"), want[1])
		c.expect("partitions", c.told(fact.Rebalanced, fact.MembersIdle).Count, 3)
	}
}

func TestCloseCrashAndHangTakeDifferentTimes(t *testing.T) {
	endings := []struct {
		name      string
		act       func(c *cluster)
		low, high sim.Duration
	}{
		{"close", func(c *cluster) { c.stop("a") }, 0, 5 * second},
		{"crash", func(c *cluster) { c.crash("a") }, 40 * second, 50 * second},
		{"hang", func(c *cluster) { c.must(c.Client("a").Consumer().Hang(c.as("a"))) }, 5 * minute, 5*minute + 5*second},
	}
	for _, config := range [][]string{nil, {cooperative}, {brokerSide}} {
		for _, ending := range endings {
			c := newCluster(t, 2)
			c.join("a", config...)
			b := c.join("b", config...)
			c.run(minute)
			ending.act(c)
			c.expectBetween(ending.name, c.until(func() bool { return len(b.Assigned()) == 2 }), ending.low, ending.high)
			recent := c.score().Stillness.Recent
			c.expectBetween(ending.name+": the standstill", recent[len(recent)-1].Longest, ending.low, ending.high)
		}
	}
}

func TestOnlyEagerMembersStopWhatDoesNotMove(t *testing.T) {
	for config, want := range map[string]int64{"group.protocol=classic": 4, cooperative: 2, brokerSide: 2} {
		c := newCluster(t, 4)
		c.join("a", config)
		c.run(minute)
		c.join("b", config)
		c.run(minute)
		c.expect(config+": partitions stopped", c.score().Stillness.Recent[0].Partitions, want)
	}
}

func TestStaticMemberReturnsWithoutARebalance(t *testing.T) {
	for config, fenced := range map[string]string{"group.protocol=classic": "a", brokerSide: "twin"} {
		c := newCluster(t, 2)
		c.join("a", config, "group.instance.id=one")
		c.join("b", config, "group.instance.id=two")
		c.run(minute)
		shares, generation := c.shares("a", "b"), c.group().Generation
		c.stop("a")
		c.run(20 * second)
		c.join("a", config, "group.instance.id=one")
		c.run(minute)
		c.expect("shares", c.shares("a", "b"), shares)
		c.expect("generation", c.group().Generation, generation)
		c.join("twin", config, "group.instance.id=one")
		c.run(minute)
		c.expect("who dies", c.told(fact.ConsumerDied, fact.InstanceTaken).Client, fenced)
	}
}

func TestNewPartitionsAreNoticedAtTheMetadataRefresh(t *testing.T) {
	c := newCluster(t, 1)
	a := c.join("a")
	c.run(minute)
	c.admin(&protocol.CreatePartitionsRequest{Topics: []protocol.NewPartitions{{Topic: "t", Count: 2}}})
	c.expectBetween("noticing", c.until(func() bool { return len(a.Assigned()) == 2 }), 3*minute, 4*minute)
	c.told(fact.RebalanceStarted, fact.PartitionsChanged)
}

func TestMemberWithoutASharedAssignorDies(t *testing.T) {
	c := newCluster(t, 1)
	c.join("a", "partition.assignment.strategy=range")
	c.run(minute)
	b := c.join("b", "partition.assignment.strategy=roundrobin")
	c.run(minute)
	c.expect("error", b.Error.Name, "InconsistentGroupProtocolException")
	c.expect("generation", c.group().Generation, 1)
}

func TestGroupSurvivesItsCoordinator(t *testing.T) {
	for _, config := range [][]string{nil, {brokerSide}} {
		c := newCluster(t, 2)
		c.join("a", config...)
		c.join("b", config...)
		c.write(0, 3)
		c.run(minute)
		before, coordinator := c.group(), c.Coordinator("g")
		coordinator.Crash(c.Env.As(node.Broker(coordinator.ID)))
		c.run(2 * minute)
		c.expect("the group", c.group().GroupDescription, before.GroupDescription)
		c.expect("committed", c.committed(0), 3)
		c.write(0, 2)
		c.run(minute)
		c.expect("committed", c.committed(0), 5)
		c.expect("duplicates", c.score().Duplicates(), 0)
		c.expect("the new coordinator", c.told(fact.CoordinatorMoved, "").Broker, c.Coordinator("g").ID)
	}
}

func TestGroupChangesProtocolWhileItRuns(t *testing.T) {
	for _, classic := range []string{"group.protocol=classic", cooperative} {
		c := newCluster(t, 4)
		a := c.join("a", classic)
		c.run(minute)
		b := c.join("b", brokerSide)
		c.run(minute)
		c.expect("the group", c.group().GroupListing, "{g Consumer Stable}")
		c.expect("shares", []int{len(a.Assigned()), len(b.Assigned())}, "[2 2]")
		c.stop("b")
		c.run(minute)
		c.expect("the group", c.group().GroupListing, "{g Classic Stable}")
		c.expect("shares", c.shares("a"), "0,1,2,3")
	}
}

func TestTopicIsReadOnceItExists(t *testing.T) {
	for _, config := range [][]string{nil, {brokerSide}} {
		c := newCluster(t, 1)
		c.admin(&protocol.DeleteTopicsRequest{Topics: []string{"t"}})
		a := c.join("a", append(config, "allow.auto.create.topics=false")...)
		c.run(sim.Day)
		c.told(fact.ConsumerStuck, fact.TopicMissing)
		c.admin(&protocol.CreateTopicsRequest{Topics: []protocol.NewTopic{{Name: "t", Partitions: 2, ReplicationFactor: 1}}})
		c.expectBetween("finding it", c.until(func() bool { return len(a.Assigned()) == 2 }), 0, 6*second)
	}
}
