package consumer_test

import (
	"strings"
	"testing"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/consumer"
	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

func TestReadCommittedStopsAtAnOpenTransaction(t *testing.T) {
	for commits, want := range map[bool]string{true: "[{0 4}]", false: "[{1 4}]"} {
		c := newCluster(t, 1)
		writer := c.startProducer("txn", "transactional.id=x")
		c.must(writer.Begin(c.as("txn")))
		c.order("txn", producer.Order{Count: 1})
		c.run(5 * second)
		c.write(0, 3)
		a := c.join("a", "isolation.level=read_committed")
		c.run(10 * second)
		c.expect("while it is open", a.Processed, 0)
		end := writer.Abort
		if commits {
			end = writer.Commit
		}
		_, err := end(c.as("txn"))
		c.must(err)
		c.run(10 * second)
		c.expect("offsets", a.Offsets(tp(0)), want)
		c.expect("committed, past the marker", c.committed(0), 5)
	}
}

func TestOnlyATransactionForwardsExactlyOnce(t *testing.T) {
	for id, want := range map[string]int64{"copier": 10, "": 12} {
		c := newCluster(t, 1)
		c.write(0, 10)
		options := consumer.Options{Name: "a", Work: second, ForwardTo: "out", TransactionalID: id}
		if id == "" {
			options.Commit = consumer.CommitAfter
		}
		c.start(options, "max.poll.records=4")
		c.untilProcessed(6)
		c.run(100 * ms)
		c.crash("a")
		c.start(options)
		reader := c.start(consumer.Options{Name: "reader", Topics: []string{"out"}, Group: "h"}, "isolation.level=read_committed")
		c.run(3 * minute)
		c.expect("records forwarded with id "+id, reader.Processed, want)
		c.expect("committed", c.committed(0), 10)
	}
}

func TestEvictedForwarderCannotCommitItsTransaction(t *testing.T) {
	for _, config := range []string{"group.protocol=classic", brokerSide} {
		c := newCluster(t, 1)
		c.write(0, 4)
		zombie := c.start(consumer.Options{Name: "a", Work: second, ForwardTo: "out", TransactionalID: "a"}, config, "max.poll.interval.ms=10000")
		c.untilProcessed(2)
		c.must(zombie.Hang(c.as("a")))
		c.start(consumer.Options{Name: "b", ForwardTo: "out", TransactionalID: "b"}, config)
		c.run(30 * second)
		c.must(zombie.Resume(c.as("a")))
		reader := c.start(consumer.Options{Name: "reader", Topics: []string{"out"}, Group: "h"}, "isolation.level=read_committed")
		c.run(minute)
		c.expect("records forwarded", reader.Processed, 4)
		c.expect("error", c.told(fact.CommitFailed, fact.CommitAborted).Error, "CommitFailedException")
	}
}

// An answer is at worst a period and a run old, and on average half a period and a run.
func TestSchedulesAgeTheirAnswers(t *testing.T) {
	for _, schedule := range []struct{ every, takes sim.Duration }{
		{sim.Day, 6*sim.Hour + 12*minute}, {sim.Hour, 4 * minute}, {5 * minute, 90 * second}, {minute, 40 * second}, {40 * second, 40 * second},
	} {
		c := newCluster(t, 3)
		spacing := min(schedule.every/40, 100*second)
		c.order("p", producer.Order{Count: producer.Endless, Rate: int64(1000 * second / spacing), HasKey: true, Key: c.template("{n}")})
		job := c.start(consumer.Options{Name: "a", Every: schedule.every, Takes: schedule.takes})
		c.run(3*schedule.every + schedule.takes + second)
		score := c.score()
		worst, mean := schedule.every+schedule.takes, schedule.every/2+schedule.takes
		c.expectBetween("the worst age", sim.Millis(score.AgeMax), worst-spacing, worst+10*ms)
		c.expectBetween("the mean age", sim.Millis(score.AgeSum/score.Aged), mean-spacing, mean+spacing)
		c.expect("runs", job.Job.Runs, 4)
		c.expect("busy time", job.Job.BusyTime, 4*schedule.takes)
		c.expect("generation", c.group().Generation, 1)
		c.expect("duplicates", score.Duplicates(), 0)
	}
}

func TestStreamAgesItsAnswersByItsWork(t *testing.T) {
	c := newCluster(t, 1)
	c.start(consumer.Options{Name: "a", Work: 1200 * ms})
	c.run(10 * second)
	c.order("p", producer.Order{Count: 20, Rate: 500})
	c.untilProcessed(20)
	c.expectBetween("the worst age", sim.Millis(c.score().AgeMax), 1200*ms, 1220*ms)
}

func printed(console *consumer.Consumer) (offsets []int64) {
	for _, delivery := range console.Drain() {
		for r := range delivery.Records() {
			offsets = append(offsets, r.Offset)
		}
	}
	return offsets
}

func TestConsoleCommitsOnlyWhatItPrints(t *testing.T) {
	c := newCluster(t, 1)
	c.write(0, 5)
	limited := c.start(consumer.Options{Name: "a", Console: &consumer.Console{MaxMessages: 2}})
	c.until(func() bool { return !limited.Running() })
	c.expect("printed", printed(limited), "[0 1]")
	c.expect("committed", c.committed(0), 2)

	rest := c.start(consumer.Options{Name: "a", Include: "t|u", Console: &consumer.Console{MaxMessages: -1, Timeout: 10 * second}})
	c.until(rest.CaughtUp)
	c.expect("printed", printed(rest), "[2 3 4]")
	c.expectBetween("the timeout", c.until(func() bool { return !rest.Running() }), 10*second, 10*second+10*ms)
	c.expect("error", rest.Error.Name, "TimeoutException")

	for offset, want := range map[int64]string{3: "[3 4]", protocol.LatestTimestamp: "[]", protocol.EarliestTimestamp: "[0 1 2 3 4]"} {
		direct := c.start(consumer.Options{
			Name: "b", Assign: []protocol.TopicPartition{tp(0)}, Console: &consumer.Console{MaxMessages: -1, Offset: offset},
		})
		c.until(direct.CaughtUp)
		c.expect("printed", printed(direct), want)
	}
}

func TestContradictoryOptionsAreRefused(t *testing.T) {
	topics, autoCommit := []string{"t"}, settings.Overrides{}.Set("enable.auto.commit", "true")
	for want, options := range map[string]consumer.Options{
		"needs --topic or --assign":                          {Group: "g"},
		"--topic needs --group":                              {Topics: topics},
		"--sum needs --group":                                {Assign: []protocol.TopicPartition{tp(0)}, Sum: "amount"},
		"either --topic or --assign":                         {Topics: topics, Assign: []protocol.TopicPartition{tp(0)}},
		"--commit after contradicts enable.auto.commit=true": {Topics: topics, Group: "g", Commit: consumer.CommitAfter, Config: autoCommit},
		"--transactional-id needs --forward-to":              {Topics: topics, Group: "g", TransactionalID: "x"},
		"--takes needs --every":                              {Topics: topics, Group: "g", Takes: second},
		"does not fit":                                       {Topics: topics, Group: "g", Every: second, Takes: minute},
		"not a valid regular expression":                     {Include: "(", Group: "g"},
	} {
		if _, err := consumer.New(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func BenchmarkReadingAMillionRecords(b *testing.B) {
	const records = 1_000_000
	for _, client := range []settings.Client{settings.Java, settings.Librdkafka} {
		b.Run(client.String(), func(b *testing.B) {
			c := newCluster(b, 12)
			c.order("p", producer.Order{Count: records, HasKey: true, Key: c.template("user-{n}"), Size: 100})
			c.run(minute)
			for run := 0; b.Loop(); run++ {
				group := strings.Repeat("g", run+1)
				for _, name := range []string{"a", "b", "c", "d"} {
					c.start(consumer.Options{Name: name, Group: group, Client: client})
				}
				c.until(func() bool { return c.Env.Observer.Group(group).Processed == records })
			}
		})
	}
}
