package ui

import (
	"testing"
	"time"

	"kafkasandbox/engine"
	"kafkasandbox/engine/course"
	"kafkasandbox/engine/lesson"
)

func TestTheSliderGoesBackAndForthAndASkipLeavesRoomOnIt(t *testing.T) {
	s := openScreen(t, "")
	s.createTopic("a")
	s.sandbox.Run("script", "sleep 8d")
	present := s.sandbox.Digest()
	s.fill(sliderID, "0")
	if s.expect("time", "This is the past"); s.sandbox.Moment() != (engine.Moment{}) {
		t.Errorf("the start of the slider is %+v", s.sandbox.Moment())
	}
	s.fill(sliderID, "50")
	if at := s.sandbox.Elapsed(); at < time.Minute || at > 2*time.Minute || attribute(s.need(sliderID), "value") != "50" {
		t.Errorf("a tenth of the way is %v, drawn at %s", at, attribute(s.need(sliderID), "value"))
	}
	s.click("time.present")
	for s.clock.trip != nil {
		s.play(redrawEvery)
	}
	if s.sandbox.Digest() != present || s.find("time.present") != nil {
		t.Error("the present is not as it was")
	}
}

func TestALineOfWhatHappenedLandsJustBeforeIt(t *testing.T) {
	s := openScreen(t, "")
	s.enter("consumer crash clerk-2")
	crash := s.news.facts[0]
	s.play(time.Minute)
	s.click("time.before:" + decimal(crash.Number))
	if state := s.answer("consumer clerk-2 state"); state != "running" || s.stage.Now != crash.At {
		t.Errorf("clerk-2 is %s, %d µs before its crash", state, crash.At-s.stage.Now)
	}
	s.click("time.step")
	s.expect("consumer:clerk-2", "crashed")
}

func TestRewindingPastATerminalLeavesIt(t *testing.T) {
	s := openScreen(t, "")
	s.click("terminal.open", "time.undo")
	if s.console.current != engine.FirstTerminal {
		t.Errorf("terminal %d is shown", s.console.current)
	}
}

const twoGoals = "# Two topics\n\n## Make them\n\nGo.\n\n### Setup\n\n```sh\nkafka-topics --create --topic c\nsleep 5s\n```\n\n### Goals\n\n" +
	"- One `expect topic a partitions is 1`\n- Two `expect topic b partitions is 1`\n\n" +
	"### Solution\n\n```sh\nkafka-topics --create --topic a\nkafka-topics --create --topic b\n```\n"

func TestRewindingInALessonTakesGoalsBackUntilTheStepIsDone(t *testing.T) {
	s := openScreen(t, "")
	s.createTopic("a")
	entry, err := course.Own("two.md", twoGoals)
	if err != nil {
		t.Fatal(err)
	}
	s.openLesson(entry, lesson.Progress{})
	wantMet := func(want int) {
		t.Helper()
		if met := s.lessons.session.GoalsMet(); met != want {
			t.Errorf("%d goals are met, want %d", met, want)
		}
	}
	s.createTopic("a")
	s.fill(sliderID, "0")
	s.wantTopics("c")
	wantMet(0)
	s.click("time.present")
	wantMet(1)
	s.click("time.undo")
	s.createTopic("b")
	wantMet(1)
	s.createTopic("a")
	s.fill(sliderID, "0")
	wantMet(2)
	s.reload().wantTopics("a") // The lesson's world has not taken the place of the learner's own.
}

// frames plays as the screen does, which answers a panic with Recover.
func (s *screen) frames(count int) (panics int) {
	for range count {
		func() {
			defer func() {
				if recover() != nil {
					panics++
					s.Recover("on purpose")
				}
			}()
			s.Frame(redrawEvery, frameBudget)
		}()
	}
	s.render()
	return panics
}

func TestAPanicGoesBackToTheLastGoodStateAndOffersAReport(t *testing.T) {
	s := openScreen(t, "")
	s.createTopic("a")
	s.sandbox.OnChange(func() {
		if _, err := s.sandbox.Ask("topic b partitions"); err == nil {
			panic("on purpose")
		}
	})
	s.sandbox.Enter(engine.FirstTerminal, "sleep 1s; kafka-topics --create --topic b")
	if panics := s.frames(50); panics != 1 || !s.clock.paused {
		t.Errorf("there were %d panics", panics)
	}
	s.wantTopics("a")
	s.click("crash.report")
	s.createTopic("c")
	s.wantTopics("ac")

	s.openSaveFile([]File{{Data: s.headless.Downloads[reportFile]}})
	if lines := s.sandbox.Journal(); s.opening != nil || lines.Describe(len(lines.Entries)-1) != "sleep 1s; kafka-topics --create --topic b" {
		t.Errorf("the report is:\n%s", s.headless.Downloads[reportFile])
	}
}

func TestAWorldThatAlwaysPanicsIsSetAside(t *testing.T) {
	s := openScreen(t, "")
	s.createTopic("a")
	s.sandbox.OnChange(func() { panic("on purpose") })
	for range mostAttempts + 1 {
		func() {
			defer func() { _ = recover() }()
			s.Recover("on purpose")
		}()
	}
	s.frames(1)
	s.wantTopics("")
	s.click("work.back")
	s.wantTopics("a")
}

func TestAfterDyingThePageStopsBeforeTheLineThatKilledIt(t *testing.T) {
	s := openTab(t, func(h *Headless) { h.Storage(LastingSpan).(*HeadlessStorage).Capacity = 1 })
	s.createTopic("a")
	s.sandbox.Enter(engine.FirstTerminal, "kafka-topics --create --topic b") // No frame follows.
	s = s.openAgain(nil, PageSpan)
	s.play(healthyAfter + time.Second)
	s.wantTopics("a")
	s.expect(crashNotice, "just before kafka-topics --create --topic b")

	s.click("mode.lessons")
	s.openAgain(nil, PageSpan).wantTopics("a") // Dying elsewhere is not the fault of the learner's last line.
}

func TestEveryExampleShowsWhatItsWordsPromise(t *testing.T) {
	promises := map[string]string{
		"parcels":       "expect group accounting members is 2",
		"keys":          "consumer start extra --topic orders --group packing --work 1s --config max.poll.records=1; sleep 60s; expect group packing lag above 30 and idle is 1",
		"slow-consumer": "sleep 10s; expect group resizing lag above 20; sleep 20s; expect group resizing lag above 40",
		"rebalance":     "sleep 15s; expect group bank members is 3 and lag above 2; sleep 15s; expect group bank members is 2",
		"duplicates": "consumer restart naive-1; consumer restart careful-1; sleep 8s\n" +
			"expect group naive total is 100; expect group careful total is 50",
		"compaction":  "sleep 20s; expect partition prices-0 gaps above 0",
		"replication": "sleep 30s; expect cluster brokers is 2 and lost is 0; expect producer till failed is 0 and acked above 18",
		"lost-record": "expect producer till acked is 2; sleep 20s; expect producer till lost is 1",
		"transactions": "sleep 2m; expect group eager processed is 4; expect group careful processed is 2\n" +
			"producer commit bank; sleep 2s; expect group careful processed is 4",
		"pipeline": "consumer crash copier; sleep 5s; consumer restart copier; sleep 15m; expect group readers processed is 200",
	}
	s := openScreen(t, "")
	for _, name := range examples {
		s.click("examples.open", "example."+name)
		for _, line := range s.sandbox.Scrollback(engine.FirstTerminal, linesAtFirst) {
			if line.Kind == engine.ErrorOutputLine {
				t.Errorf("%s: %s%s", name, line.Text, line.Message.Error())
			}
		}
		if ok, output := s.RunScript(promises[name]); !ok || promises[name] == "" {
			t.Errorf("%s: %s", name, output)
		}
		if !s.catalog.Has("example."+name+".hint") || name != examples[0] && !s.catalog.Has("example."+name+".try") {
			t.Errorf("%s lacks words", name)
		}
	}
}
