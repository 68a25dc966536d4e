package browser_test

import (
	"fmt"
	"slices"
	"testing"

	"kafkasandbox/build/browser"
	"kafkasandbox/engine/course"
)

// quickClock makes the page's time pass four times as fast, since most lessons show no control for the speed.
const quickClock = `{
	const request = requestAnimationFrame;
	globalThis.requestAnimationFrame = (callback) => request((time) => callback(4 * time));
}`

// move is something that a learner does with the mouse.
type move func(*browser.Page)

func click(targets ...string) move {
	return func(p *browser.Page) {
		for _, target := range targets {
			p.Click(target)
		}
	}
}

func form(button string, fields ...string) move {
	return func(p *browser.Page) { create(p, button, fields...) }
}

func sendKey(producer, key string) move { return func(p *browser.Page) { send(p, producer, key) } }

func seeing(target, words string) move {
	return func(p *browser.Page) { p.WaitForTextIn(target, words) }
}

func goalsMet(count int) move {
	return func(p *browser.Page) { p.WaitFor(fmt.Sprintf(`probe.all("css=.goal.met").length >= %d`, count)) }
}

// firstLessons holds, for the first lesson of each track, the moves of each step that has goals.
var firstLessons = map[string][][]move{
	"many-readers": {
		{click("producer.send:gate")},
		{click("client.menu:pager", "consumer.stop:pager"), goalsMet(1), click("producer.send:gate", "producer.send:van", "producer.send:desk")},
		{click("client.revive:pager")},
	},
	"partitions": {
		{form("+ Topic", "topic", "scans", "partitions", "3")},
		{sendKey("scanner", "box-2"), sendKey("scanner", "box-3")},
		{click("client.menu:scanner"), form("producer.compose:scanner", "header", "scanner=desk")},
	},
	"bookmarks": {
		{form("+ Group", "group", "accounting")},
		{click("Start again")},
		{form("+ Group")},
		{form("+ Group", "auto.offset.reset", "latest"), goalsMet(1), click("producer.send:scanner")},
	},
	"retention": {
		{click("time.skip:8d")},
		{form("topic.settings:scans", "retention.ms", "172800000")},
		{form("topic.settings:photos", "retention.bytes", "1000000")},
		{click("client.revive:clerk")},
	},
	"cant-connect": {
		{click("producer.send:scanner")},
		{click("broker.menu:1"), form("broker.restart:1", "advertised.listeners", "PLAINTEXT://localhost:9092"), click("producer.send:scanner")},
		{click("broker.menu:2"), form("broker.restart:2", "advertised.listeners", "PLAINTEXT://localhost:9093")},
	},
	"three-incidents": {
		{click("group.menu:accounting"), form("group.join:accounting", "topic", "scans")},
		{seeing("group:accounting", "Empty"), form("group.reset:accounting", "target", "to-offset", "value", "5"), click("client.revive:clerk")},
		{click("broker.menu:3", "broker.start:3", "Heal the network")},
	},
}

// playedElsewhere have click tests of their own, which also read the figures.
var playedElsewhere = []string{"answer-age", "waiting-costs"}

func TestTheFirstLessonOfEachTrackByClicksAlone(t *testing.T) {
	track := ""
	for _, entry := range course.Entries() {
		if entry.Track != track && !slices.Contains(playedElsewhere, entry.ID) {
			t.Run(entry.ID, func(t *testing.T) {
				t.Parallel()
				playByClicks(t, entry, firstLessons[entry.ID])
			})
		}
		track = entry.Track
	}
}

func playByClicks(t *testing.T, entry course.Entry, moves [][]move) {
	t.Helper()
	steps := readLesson(t, entry, course.Language).Steps
	p := browser.Open(t, browser.Options{Prepare: quickClock})
	click("mode.lessons", "lesson:"+entry.ID)(p)
	for i, step := range steps {
		waitForStep(p, i, len(steps))
		if step.Question != nil {
			p.Click("choice:1")
		}
		if len(step.Goals) > 0 {
			if len(moves) == 0 {
				t.Fatalf("firstLessons has no moves for step %d", i+1)
			}
			for _, move := range moves[0] {
				move(p)
			}
			moves = moves[1:]
		}
		if i < len(steps)-1 {
			p.Click("player.next")
		}
	}
	waitForFullScore(p, len(steps))
}
