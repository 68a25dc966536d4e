package ui

import (
	"testing"
	"time"
)

func TestOnlyAnEagerMemberStopsReadingWhileItJoinsAgain(t *testing.T) {
	for strategy, status := range map[string]string{"range": "joining the group", "cooperative-sticky": "reads partition"} {
		options := " --topic orders --group billing --config partition.assignment.strategy=" + strategy + "\n"
		s := openScreen(t, shop+"consumer start c1"+options+"consumer start c2"+options+"sleep 10\nconsumer hang c1")
		s.click("consumer.add:billing")
		s.play(5 * time.Second)
		s.expect("consumer:c2", status)
	}
}

func TestOneFetchFeedsManyPolls(t *testing.T) {
	s := openScreen(t, `kafka-topics.sh --create --topic orders
producer start shop --topic orders
producer send shop --count 10
producer flush shop
consumer start c1 --topic orders --group billing --work 1ms --config auto.offset.reset=earliest --config max.poll.records=2 --config fetch.min.bytes=1
sleep 10`)
	s.expect("consumer:c1", "10 processed")
	s.expect("consumer:c1", "1 fetch")
}
