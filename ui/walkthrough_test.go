package ui

import (
	"strings"
	"testing"
	"time"
)

// walkthroughs do what each step's text says, with only the controls that the step shows. A move is the id of a
// button, ID=TEXT for a field, or a time to wait. A step with no moves is only a question.
var walkthroughs = map[string][]string{
	"many-readers": {
		"",
		"producer.send:gate",
		"client.menu:pager consumer.stop:pager producer.send:gate producer.send:van producer.send:van",
		"client.revive:pager 5s",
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
		"producer.stream:scanner field:rate=6 field:key=box-{n} form.submit 11s",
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
		"value:scanner=van producer.send:scanner time.skip:1h key:scanner=box-4 producer.send:scanner 15s",
		"client.menu:scanner producer.tombstone:scanner time.skip:1h key:scanner=box-4 producer.send:scanner 15s",
		"time.skip:8d key:scanner=box-5 producer.send:scanner 15s",
	},
}

func TestLessonsCanBeDoneAsTheirTextSays(t *testing.T) {
	for id, steps := range walkthroughs {
		t.Run(id, func(t *testing.T) {
			s := openScreen(t, "")
			s.headless.Hash = "lesson=" + id
			s.render()
			for i, moves := range steps {
				if i > 0 {
					s.click("player.next")
				}
				if s.find("replaced") != nil {
					t.Errorf("step %d could not go on from the step before", i+1)
				}
				if s.find("question") != nil {
					s.click("choice:1")
				}
				for _, move := range strings.Fields(moves) {
					s.follow(move)
				}
				if s.find("outcome") == nil {
					t.Fatalf("step %d is not done; the page reads: %s", i+1, s.read(""))
				}
			}
			s.need("lesson-finished")
		})
	}
}

// follow makes one move of a walkthrough.
func (s *screen) follow(move string) {
	s.test.Helper()
	if length, err := time.ParseDuration(move); err == nil {
		s.play(length)
	} else if id, typed, isField := strings.Cut(move, "="); isField {
		s.fill(id, typed)
	} else {
		s.click(move)
		s.play(time.Second)
	}
}
