package consumer_test

import (
	"testing"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/consumer"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

func TestResetPolicyDecidesOnlyWithoutACommit(t *testing.T) {
	c := newCluster(t, 1)
	c.write(0, 3)
	c.run(minute)
	c.write(0, 2)
	late := c.join("late", "auto.offset.reset=latest")
	recent := c.start(consumer.Options{Name: "recent", Group: "h"}, "auto.offset.reset=by_duration:PT30S")
	strict := c.start(consumer.Options{Name: "strict", Group: "i"}, "auto.offset.reset=none")
	c.run(10 * second)
	c.write(0, 2)
	c.expect("latest", late.Offsets(tp(0)), "[{5 7}]")
	c.expect("by_duration", recent.Offsets(tp(0)), "[{3 7}]")
	c.expect("none", strict.Error.Name, "NoOffsetForPartitionException")
	c.stop("late")
	c.write(0, 1)
	again := c.join("late")
	c.run(10 * second)
	c.expect("earliest after a commit", again.Offsets(tp(0)), "[{7 8}]")
	c.expect("missed", c.missed(), 0)
}

func TestCommitNamesTheNextRecord(t *testing.T) {
	c := newCluster(t, 1)
	c.write(0, 3)
	manual := consumer.Options{Name: "a", ManualPoll: true}
	first := c.start(manual, "max.poll.records=2")
	c.poll("a")
	c.expect("one poll", first.Offsets(tp(0)), "[{0 2}]")
	c.run(sim.Hour)
	c.poll("a")
	c.expect("two polls", first.Offsets(tp(0)), "[{0 3}]")
	c.expect("committed", c.committed(0), protocol.NoOffset)
	c.commit("a", protocol.PartitionOffset{Partition: tp(0), Offset: 2})
	c.stop("a")
	second := c.start(manual)
	c.poll("a")
	c.expect("after the restart", second.Offsets(tp(0)), "[{2 3}]")
	c.must(second.Seek(c.as("a"), tp(0), 1))
	c.poll("a")
	c.expect("after the seek", second.Offsets(tp(0)), "[{2 3} {1 3}]")
	began := c.Now()
	c.poll("a")
	c.expect("an empty poll", c.Now().Sub(began), consumer.ManualPollTimeout)
}

func TestWhereTheCommitFallsDecidesWhatACrashCosts(t *testing.T) {
	// Polls of 4 records at a second each; the crash comes after offset 5.
	for mode, want := range map[consumer.CommitMode]struct {
		duplicates, missed int64
		total              string
	}{
		consumer.CommitAfter:  {2, 0, "1.2"},
		consumer.CommitBefore: {0, 2, "0.8"},
		consumer.CommitNever:  {6, 0, "1.6"},
	} {
		c := newCluster(t, 1)
		c.write(0, 10)
		options := consumer.Options{Name: "a", Work: second, Commit: mode, Sum: "amount"}
		c.start(options, "max.poll.records=4")
		c.untilProcessed(6)
		c.crash("a")
		c.start(options)
		c.run(2 * minute)
		c.expect(mode.String()+": duplicates", c.score().Duplicates(), want.duplicates)
		c.expect(mode.String()+": missed", c.missed(), want.missed)
		c.expect(mode.String()+": total", c.Env.Databases["g"].Total(), want.total)
	}
}

func TestDedupeKeepsTheTotalRight(t *testing.T) {
	c := newCluster(t, 1)
	c.write(0, 10)
	c.write(0, 10)
	options := consumer.Options{Name: "a", Work: second, Commit: consumer.CommitNever, Sum: "amount", Dedupe: "id"}
	c.start(options)
	c.untilProcessed(4)
	c.crash("a")
	c.start(options)
	c.untilProcessed(24)
	c.expect("total", c.Env.Databases["g"].Total(), 1)
	c.expect("dropped", c.Env.Databases["g"].Dropped, 14)
}

func TestBadRecordStopsEveryRestartUntilASeek(t *testing.T) {
	c := newCluster(t, 1)
	c.write(0, 2)
	c.order("p", producer.Order{Count: 1, Value: producer.Literal(`{"amount": "n/a"}`)})
	c.write(0, 2)
	options := consumer.Options{Name: "a", Commit: consumer.CommitAfter, Sum: "amount"}
	for range 2 {
		doomed := c.start(options, "max.poll.records=1")
		c.until(func() bool { return !doomed.Running() })
		c.expect("committed", c.committed(0), 2)
	}
	c.expect("the record blamed", c.told(fact.ConsumerDied, fact.RecordUnusable).From, 2)
	c.must(c.start(options).Seek(c.as("a"), tp(0), 3))
	c.run(minute)
	c.expect("committed", c.committed(0), 5)
	c.expect("missed", c.missed(), 1)
}

func TestAutoCommitRunsInsidePollExceptInLibrdkafka(t *testing.T) {
	for client, want := range map[settings.Client]int64{settings.Java: 0, settings.KafkaPython: 0, settings.Librdkafka: 1} {
		c := newCluster(t, 1)
		c.write(0, 1)
		first := c.start(consumer.Options{Name: "a", Client: client, Work: minute})
		c.until(func() bool { return first.Phase() == consumer.Working })
		c.run(10 * second)
		c.crash("a")
		c.start(consumer.Options{Name: "a", Client: client})
		c.run(2 * minute)
		c.expect(client.String()+": missed", c.missed(), want)
		c.expect(client.String()+": processed", c.score().Processed, 1-want)
	}
}

func TestAutoCommitKeepsItsRhythmAndRestsWhenNothingMoves(t *testing.T) {
	c := newCluster(t, 1)
	a := c.join("a")
	c.until(func() bool { return len(a.Assigned()) == 1 })
	assignedAt := c.Now()
	c.run(sim.Hour + second)
	c.expect("the first position", c.committed(0), 0)
	c.expect("next commit", a.NextAutoCommit(), sim.Never)
	c.write(0, 2)
	c.until(func() bool { return c.committed(0) == 2 })
	c.expectBetween("the commit", c.Now().Sub(assignedAt), sim.Hour+5*second, sim.Hour+5*second+5*ms)
}

func TestSlowPollLoopNeverCommits(t *testing.T) {
	c := newCluster(t, 1)
	c.write(0, 10)
	options := consumer.Options{Name: "a", Work: 2 * second, Commit: consumer.CommitAfter}
	slow := c.start(options, "max.poll.interval.ms=10000")
	c.untilProcessed(25)
	c.expect("offsets", slow.Offsets(tp(0)), "[{0 10} {0 10} {0 5}]")
	c.expect("error", slow.Error.Name, "CommitFailedException")
	c.expect("committed", c.committed(0), protocol.NoOffset)
	c.stop("a")
	cured := c.start(options, "max.poll.interval.ms=10000", "max.poll.records=4")
	c.run(minute)
	c.expect("offsets", cured.Offsets(tp(0)), "[{0 10}]")
	c.expect("committed", c.committed(0), 10)
}

func TestComingBackAfterRetentionSkipsRecords(t *testing.T) {
	c := newCluster(t, 1, protocol.Config{Name: "retention.ms", Value: "60000"})
	c.write(0, 2)
	c.join("a")
	c.untilProcessed(2)
	c.stop("a")
	c.write(0, 3)
	c.run(sim.Hour)
	c.write(0, 1)
	back := c.join("a")
	c.run(10 * second)
	c.expect("offsets", back.Offsets(tp(0)), "[{5 6}]")
	c.expect("missed", c.missed(), 3)
	c.expect("jumped from", c.told(fact.PositionMoved, fact.FromOutOfRange).From, 2)
}

func TestOffsetsExpireAWeekAfterTheGroupEmpties(t *testing.T) {
	for _, config := range [][]string{nil, {brokerSide}} {
		c := newCluster(t, 1, protocol.Config{Name: "retention.ms", Value: "-1"})
		c.write(0, 2)
		c.join("a", config...)
		c.run(30 * sim.Day)
		c.crash("a")
		c.run(7 * sim.Day)
		c.expect("committed within the week", c.committed(0), 2)
		c.run(11 * minute)
		c.expect("committed after it", c.committed(0), protocol.NoOffset)
		c.expect("state", c.group().State, "")
	}
}

func TestCompactedGapsAreNotMissed(t *testing.T) {
	c := newCluster(t, 1, protocol.Config{Name: "cleanup.policy", Value: "compact"}, protocol.Config{Name: "segment.ms", Value: "1000"})
	c.order("p", producer.Order{Count: 6, HasKey: true, Key: c.template("{n%4}")})
	c.order("p", producer.Order{Count: 1, HasKey: true, Key: c.template("3")})
	c.run(minute)
	c.order("p", producer.Order{Count: 1, HasKey: true, Key: c.template("x")})
	c.run(minute)
	a := c.start(consumer.Options{Name: "a", ManualPoll: true}, "max.poll.records=2")
	c.poll("a")
	c.expect("one poll", a.Offsets(tp(0)), "[{2 3} {4 5}]")
	c.poll("a")
	c.poll("a")
	c.expect("all", a.Offsets(tp(0)), "[{2 3} {4 8}]")
	c.expect("missed", c.missed(), 0)
}

func TestFetchWaitsForMinBytes(t *testing.T) {
	c := newCluster(t, 1)
	a := c.start(consumer.Options{Name: "a", Assign: []protocol.TopicPartition{tp(0)}},
		"fetch.min.bytes=10000", "fetch.max.wait.ms=5000")
	c.write(0, 1)
	c.expectBetween("a small fetch", c.until(func() bool { return a.Processed == 1 }), 4800*ms, 5*second)
	c.write(0, 1000)
	c.expect("a large one", a.Processed > 400, true)
}

func TestFetchThatWaitsPastTheRequestTimeoutBringsNothing(t *testing.T) {
	c := newCluster(t, 1)
	c.write(0, 1)
	a := c.join("a", "fetch.min.bytes=10000", "fetch.max.wait.ms=60000")
	c.run(5 * minute)
	c.expect("processed", a.Processed, 0)
	c.told(fact.ConsumerStuck, fact.FetchWaitTooLong)
}

func TestLibrdkafkaCommitsNothingBeforeItsFirstRecord(t *testing.T) {
	c := newCluster(t, 1)
	c.start(consumer.Options{Name: "a", Client: settings.Librdkafka})
	c.run(minute)
	c.stop("a")
	c.expect("committed", c.committed(0), protocol.NoOffset)
}

func TestConsumerGoesBackAfterTruncation(t *testing.T) {
	c := newCluster(t, 1, protocol.Config{Name: "unclean.leader.election.enable", Value: "true"})
	a := c.start(consumer.Options{Name: "a", Assign: []protocol.TopicPartition{tp(0)}})
	c.write(0, 2)
	replicas := c.Image().Partition(tp(0)).Replicas
	for _, follower := range replicas[1:] {
		c.Env.Cut(node.Between(node.Broker(replicas[0]), node.Broker(follower)))
	}
	c.write(0, 3)
	c.run(minute)
	c.Broker(replicas[0]).Crash(c.Env.As(node.Broker(replicas[0])))
	c.run(10 * minute)
	c.write(0, 1)
	c.run(minute)
	c.expect("offsets", a.Offsets(tp(0)), "[{0 5} {2 3}]")
	c.expect("went back to", c.told(fact.PositionMoved, fact.FromTruncation).To, 2)
}
