package ui

import (
	"strings"
	"testing"
	"time"

	"kafkasandbox/engine/course"
)

const (
	stallSendCrash = "partition.menu:scans-0 partition.stall:scans-0 3s producer.send:scanner 3s partition.menu:scans-0 partition.crash-leader:scans-0"
	clerkSettings  = "client.menu:clerk consumer.settings:clerk "
	addClerk       = "consumer.add:accounting "
)

// clicksOfSteps does what each step's text says, with the forms' own defaults. A move is a button's id, a field's
// ID=VALUE, or a time to wait.
var clicksOfSteps = map[string][]string{
	"many-readers": {
		"",
		"producer.send:gate",
		"client.menu:pager consumer.stop:pager producer.send:gate producer.send:van producer.send:van",
		"client.revive:pager 5s",
	},
	"not-a-queue": {
		"producer.send:scanner producer.send:scanner producer.send:scanner",
		"consumer.poll:clerk consumer.poll:clerk consumer.poll:clerk",
		"group.add form.submit 5s",
		"",
	},
	"partitions": {
		"topic.add field:topic=scans form.submit",
		"key:scanner=box-2 producer.send:scanner key:scanner=box-3 producer.send:scanner",
		"record:scans-1:1 sheet.close",
		"client.menu:scanner producer.compose:scanner field:key=box-2 field:value=repacked field:header=scanner=desk form.submit",
	},
	"keys": {
		"producer.send:scanner producer.send:scanner producer.send:scanner",
		"producer.csv:scanner form.submit",
		"topic.keys:scans sheet.close",
		"",
	},
	"order": {
		"key:scanner=gate producer.send:scanner key:scanner=dock producer.send:scanner consumer.resume:worker-1",
		"value:scanner=arrived producer.send:scanner value:scanner=left producer.send:scanner consumer.resume:worker-1",
		"",
	},
	"no-key": {
		"key:sensor=" + strings.Repeat(" producer.send:sensor", 6),
		"producer.stream:sensor field:rate=10 field:count=100 field:key= form.more field:size=1000 form.submit 10s",
		"key:py-sensor=" + strings.Repeat(" producer.send:py-sensor", 10),
		"client.menu:sensor producer.settings:sensor form.more field:partitioner.class=round-robin form.submit" +
			strings.Repeat(" producer.send:sensor", 3),
	},
	"hot-keys": {
		"producer.stream:scanner field:rate=6 field:key=mega form.submit 11s",
		"producer.stream:scanner field:rate=6 field:key=P-{n} form.submit 11s",
		"producer.send:gate producer.send:van",
		"client.menu:van producer.settings:van form.more field:partitioner=murmur2_random form.submit producer.send:van",
	},
	"adding-partitions": {
		"topic.menu:scans topic.add-partition:scans",
		"key:scanner=box-3 time.skip:1h producer.send:scanner",
		"producer.csv:scanner form.submit",
		"topic.menu:scans topic.set-partitions:scans field:partitions=3 form.submit form.cancel",
	},
	"time": {
		"value:van=10:00 producer.send:van",
		"client.menu:van producer.compose:van field:timestamp=-2h form.submit",
		"client.menu:van producer.settings:van form.more field:clock-skew=-3h form.submit producer.send:van",
		"topic.settings:scans form.more field:message.timestamp.type=LogAppendTime form.submit producer.send:van",
		"",
	},
	"lost-or-doubled": {
		"consumer.poll:clerk client.menu:clerk consumer.crash:clerk client.revive:clerk 10s consumer.poll:clerk",
		"client.menu:clerk consumer.crash:clerk client.revive:clerk time.pause 10s",
		"client.menu:clerk consumer.crash:clerk client.revive:clerk time.pause 10s",
		"",
	},
	"transactions": {
		"client.menu:scanner network.drop-reply:scanner producer.send:scanner",
		"client.menu:scanner producer.settings:scanner field:enable.idempotence=true form.submit " +
			"client.menu:scanner network.drop-reply:scanner producer.send:scanner",
		"producer.begin:scanner producer.send:scanner producer.send:scanner producer.abort:scanner " +
			"producer.begin:scanner producer.send:scanner producer.send:scanner producer.commit:scanner",
		"producer.add field:transactional.id=dock-1 form.submit producer.commit:scanner",
	},
	"retention": {
		"time.skip:8d",
		"topic.settings:scans field:retention.ms=172800000 form.submit 10s",
		"topic.settings:photos form.more field:retention.bytes=1000000 form.submit 10s",
		"client.revive:clerk 5s",
	},
	"compaction": {
		"topic.settings:places field:cleanup.policy=compact form.submit 15s",
		"value:scanner=van producer.send:scanner time.skip:1h key:scanner=box-4 producer.send:scanner time.skip:1m",
		"client.menu:scanner producer.tombstone:scanner time.skip:1h key:scanner=box-4 producer.send:scanner time.skip:1m",
		"time.skip:8d key:scanner=box-5 producer.send:scanner time.skip:1m",
	},
	"bookmarks": {
		"group.add form.submit", "client.revive:clerk", "group.add form.submit",
		"group.add field:auto.offset.reset=latest form.submit 5s producer.send:scanner", "",
	},
	"sharing-the-work": {
		addClerk + addClerk, addClerk, addClerk + addClerk + "5s " + strings.Repeat("producer.send:scanner ", 7),
		"client.menu:clerk-1 consumer.stop:clerk-1",
	},
	"everyone-sees-everything": {
		"producer.stream:scanner form.submit", "client.menu:pager consumer.remove:pager group.add field:group=alerts form.submit",
		"topic.add field:topic=damage form.submit producer.add form.submit group.add form.submit producer.send:producer-1", "",
	},
	"rebalances": {
		addClerk + "time.pause", addClerk + addClerk + "time.pause", addClerk + addClerk + "time.pause",
		"client.menu:clerk-1 consumer.settings:clerk-1 field:group.protocol=consumer form.submit " +
			"client.menu:clerk-2 consumer.settings:clerk-2 field:group.protocol=consumer form.submit",
	},
	"close-crash-hang": {
		"client.menu:clerk-2 consumer.stop:clerk-2", "client.menu:clerk-2 consumer.crash:clerk-2",
		"client.menu:clerk-2 consumer.hang:clerk-2 time.speed=6000", "client.menu:clerk-2 consumer.stop:clerk-2 30s client.revive:clerk-2",
	},
	"lag": {
		addClerk + addClerk + "time.speed=2000", clerkSettings + "field:max.poll.records=4 form.submit",
		clerkSettings + "field:fetch.min.bytes=100000 form.submit", clerkSettings + "field:fetch.max.wait.ms=5000 form.submit",
	},
	"replay": {
		"group.reset:accounting field:target=to-offset field:value=6 form.submit form.cancel client.menu:clerk consumer.stop:clerk " +
			"group.reset:accounting field:target=to-offset field:value=6 form.submit client.revive:clerk",
		"group.reset:accounting field:target=to-datetime field:value=2027-01-01T10:00:00.000 form.submit client.revive:clerk", "",
	},
	"cant-connect": {
		"producer.send:scanner", "broker.menu:1 broker.restart:1 field:advertised.listeners=PLAINTEXT://localhost:9092 form.submit",
		"broker.menu:2 broker.restart:2 field:advertised.listeners=PLAINTEXT://localhost:9093 form.submit", "",
	},
	"replicas": {
		"partition.menu:scans-0 partition.crash-leader:scans-0",
		"topic.show-replicas:scans partition.menu:scans-0 partition.crash-leader:scans-0 producer.send:scanner",
		"broker.menu:1 broker.start:1", "broker.add partition.menu:scans-0 partition.move:scans-0 field:replicas=4,2,3 form.submit",
	},
	"acknowledged-is-not-safe": {
		"topic.show-replicas:scans " + stallSendCrash, "producer.send:scanner",
		"topic.settings:scans field:min.insync.replicas=2 form.submit " +
			"client.menu:scanner producer.settings:scanner field:acks=all form.submit producer.send:scanner",
		stallSendCrash,
	},
	"three-incidents": {
		clerkSettings + "field:topic=scans field:auto.offset.reset=earliest form.submit",
		"client.revive:clerk 15s group.reset:accounting field:target=to-offset field:value=5 form.submit client.revive:clerk",
		"broker.menu:3 broker.start:3 network.heal",
	},
}

// lesson.Check proves the goals by commands. It cannot see whether a step shows the controls that its text names.
func TestLessonsCanBePlayedByTheClicksThatTheyName(t *testing.T) {
	for id, steps := range clicksOfSteps {
		t.Run(id, func(t *testing.T) {
			s := openScreen(t, "cluster")
			entry, _ := course.Find(id)
			s.enterLesson(entry)
			for i, moves := range steps {
				s.playUntil("the step starts", s.inLesson)
				session := s.lessons.session
				if session.Replaced() {
					t.Errorf("step %d could not go on from the clicks before it", i+1)
				}
				s.play(20 * time.Second)
				if session.AwaitsAnswer() {
					session.Choose(0)
				}
				for _, move := range strings.Fields(moves) {
					s.makeMove(move)
				}
				s.playUntil("done: "+session.Step().Title.String(), session.Done)
				if i+1 < len(steps) {
					s.click("player.next")
				}
			}
			if _, solved := s.lessons.session.Score(); solved != len(s.lessons.session.Lesson().Steps) {
				t.Errorf("only %d steps are solved", solved)
			}
		})
	}
}

func (s *screen) makeMove(move string) {
	s.test.Helper()
	if length, err := time.ParseDuration(move); err == nil {
		s.play(length)
	} else if id, value, fills := strings.Cut(move, "="); fills {
		s.fill(id, value)
	} else {
		s.click(move)
		s.play(time.Second)
	}
}

func (s *screen) playUntil(what string, holds func() bool) {
	s.test.Helper()
	for range 60 {
		if s.play(time.Second); holds() {
			return
		}
	}
	s.test.Fatalf("not within a minute: %s. The page reads: %s", what, s.read(""))
}
