package ui

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
)

const (
	// mostOwed is how far the clock may fall behind real time and still catch up.
	mostOwed = 250 * time.Millisecond

	// Speeds are in hundredths.
	normalSpeed = 100
	timePlace   = "time"
)

var (
	speeds = []int{1, 10, 50, normalSpeed, 200, 500, 2000, 6000}
	// The longest skip passes Kafka's default retention of seven days.
	skips = []time.Duration{time.Minute, time.Hour, 8 * 24 * time.Hour}
)

// clockState is how simulated time follows real time.
type clockState struct {
	paused bool
	speed  int
	// owed is the simulated time that earlier frames had no room for.
	owed time.Duration
	// chore takes the place of the clock, a budget of events a frame, until it reports that it is done.
	chore func(budget int) (done bool)
	// trip is the chore, if that is a rewind.
	trip *engine.Trip
}

// TimeBar holds the controls of the clock.
type TimeBar struct{ *App }

func (a *App) moveClock(elapsed, budget time.Duration) {
	switch {
	case a.clock.chore != nil:
		a.spend(longSlice, a.doChore)
	case elapsed > 0:
		a.clock.owed = min(a.clock.owed, a.atSpeed(mostOwed)) + a.atSpeed(elapsed)
		if a.sandbox.Jumping() {
			budget = longSlice
		}
		a.spend(budget, a.tick)
	}
	if cause, count := a.sandbox.LastLimit(); count > a.limitsMet {
		a.limitsMet, a.problems[timePlace], a.stale = count, &Problem{Message: cause}, true
		a.setPaused(true)
	}
}

func (a *App) atSpeed(length time.Duration) time.Duration {
	return length * time.Duration(a.clock.speed) / normalSpeed
}

func (a *App) tick(budget int) (done bool) {
	before := a.sandbox.Events()
	a.clock.owed = max(a.clock.owed-a.sandbox.Tick(a.clock.owed, a.clock.paused, budget), 0)
	// Having events to spare, it has come as far as it can: a paused clock is owed nothing.
	if done = a.sandbox.Events()-before < budget; done {
		a.clock.owed = 0
	}
	return done
}

func (a *App) doChore(budget int) (done bool) {
	if done = a.clock.chore(budget); done {
		a.clock.chore, a.clock.trip, a.stale = nil, nil, true
	}
	return done
}

func (a *App) setPaused(paused bool) { a.clock = clockState{paused: paused, speed: a.clock.speed} }

func (a *App) step() {
	a.setPaused(true)
	a.clock.chore = a.sandbox.StepToFact
}

func (a *App) hurry() { a.clock.chore, a.clock.trip = a.sandbox.Hurry, nil }

func (c *TimeBar) playButtons() vugu.Builder {
	play := c.action("time.pause", "", "", func() { c.setPaused(!c.clock.paused) }).withIcon("pause")
	if c.clock.paused {
		play = play.labelled(c.t("time.play")).withIcon("play")
	}
	return c.buttons(play.as("primary"), c.stepBackAction(), c.action("time.step", "", "", c.step))
}

func (c *TimeBar) speedMenu() vugu.Builder {
	menu := &Select{ID: "time.speed", Label: c.t("time.speed"), Value: strconv.Itoa(c.clock.speed)}
	menu.Choose = func(value string) { c.clock.speed, _ = strconv.Atoi(value) }
	for _, speed := range speeds {
		factor := strconv.FormatFloat(float64(speed)/normalSpeed, 'f', -1, 64)
		menu.Choices = append(menu.Choices, Choice{strconv.Itoa(speed), c.t("time.speed.times", text.S("factor", factor))})
	}
	return menu
}

// reading has tenths of a second while it runs, and milliseconds when they can be read.
func (c *TimeBar) reading() string {
	millis := (c.stage.Now - c.stage.Start) / 1000 % 1000
	if c.clock.paused || c.clock.speed < normalSpeed/2 {
		return fmt.Sprintf("%s.%03d", c.clockReading(c.stage.Now), millis)
	}
	return fmt.Sprintf("%s.%d", c.clockReading(c.stage.Now), millis/100)
}

func (c *TimeBar) skipButtons() vugu.Builder {
	if run, skipping := c.running(timePlace); skipping {
		return c.button(c.action("time.skip.cancel", "", "", func() { c.cancel(run) }))
	}
	var actions []Action
	for _, length := range skips {
		action := c.action("time.skip", engine.FormatDuration(length), skipControl, func() { c.skip(length) })
		actions = append(actions, action.labelled(c.t("time.skip.by", text.D("length", length.Microseconds()))))
	}
	return c.buttons(actions...)
}

// skip first offers to pause the streams that would otherwise write all through the skipped time.
func (a *App) skip(length time.Duration) {
	streams := a.sandbox.EndlessStreams()
	jump := func(pause []string) func() {
		return func() {
			a.closeOverlay()
			a.press(timePlace, engine.SkipLine(length, pause), a.afterJump)
		}
	}
	if len(streams) == 0 {
		jump(nil)()
		return
	}
	a.ask(text.M("time.streams.title", text.D("length", length.Microseconds())),
		text.M("time.streams.question", text.S("names", strings.Join(streams, ", "))),
		a.action("time.streams.pause", "", "", jump(streams)).as("primary"),
		a.action("time.streams.keep", "", "", jump(nil)))
}

// Question is a sheet's body that offers a few answers.
type Question struct {
	*App
	Words   text.Message
	Answers []Action
}

func (a *App) ask(title, question text.Message, answers ...Action) {
	a.openSheet(title, &Question{a, question, answers})
}
