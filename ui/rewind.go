package ui

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/text"
)

const (
	sliderID = "time.slider"
	// sliderSteps is how many places the slider has, and so how many presses of an arrow key cross it.
	sliderSteps = 500
	// longestTrueGap is the longest pause between inputs that is drawn to scale. A skipped week must not squeeze the rest.
	longestTrueGap = 5 * time.Minute
	// stepsPerMark keeps the marks of inputs apart, and few.
	stepsPerMark = 4
)

// travel pauses the clock, and takes the sandbox along a trip. Pressing Play or Step gives the trip up.
func (a *App) travel(trip *engine.Trip) {
	a.presses, a.lessons.demo = nil, demonstration{}
	a.scan = recordScan{} // It was reading another moment.
	clear(a.problems)
	move := func(budget int) bool {
		done := trip.Continue(budget)
		_, a.limitsMet = a.sandbox.LastLimit()
		a.flights.aloft, a.console.follow, a.stale = nil, true, a.stale || done
		a.afterJump()
		return done
	}
	a.setPaused(true)
	if !a.spend(atOnce, move) {
		a.clock.trip, a.clock.chore = trip, move
	}
}

func (a *App) seek(to engine.Moment) { a.travel(a.sandbox.Seek(to)) }

func (a *App) canRewind() bool { return a.shows(rewindControl) && a.shows(timePanel) }

// rewindTo is the clock reading of a fact, as a button that goes back to just before it.
func (a *App) rewindTo(told fact.Fact) vugu.Builder {
	action := a.action("time.before", decimal(told.Number), "", func() { a.seek(a.sandbox.BeforeFact(&told)) })
	return a.button(action.labelled(a.clockReading(told.At)).as("link clock"))
}

// canRewindTo leaves out the facts of a lesson's set-up.
func (a *App) canRewindTo(told *fact.Fact) bool {
	earliest, _ := a.sandbox.Span()
	return a.canRewind() && a.sandbox.Elapsed()-time.Duration(a.stage.Now-told.At)*time.Microsecond >= earliest.Elapsed
}

func (c *FactList) onClick(told fact.Fact) {
	if c.canRewindTo(&told) && !c.host.HasSelection() {
		c.seek(c.sandbox.BeforeFact(&told))
	}
}

func (a *App) stepBackAction() Action {
	action := a.action("time.step-back", "", rewindControl, func() { a.seek(a.sandbox.StepBack()) })
	return action.as("quiet").withIcon("step-back")
}

// Timeline is the slider of the time bar, with undo, redo and the branches.
type Timeline struct {
	*App
	whole engine.Journal
	// stops are the earliest moment, each later input and the present.
	stops []stop
}

// stop is an elapsed time, and how far along the slider it is, in units of its own.
type stop struct {
	elapsed time.Duration
	along   float64
}

// Compute runs before each build.
func (c *Timeline) Compute() {
	c.whole = c.sandbox.WholeHistory().Journal
	earliest, present := c.sandbox.Span()
	c.stops = []stop{{elapsed: earliest.Elapsed}}
	reach := func(elapsed time.Duration) {
		last := c.stops[len(c.stops)-1]
		width := float64(elapsed-last.elapsed) / float64(longestTrueGap)
		if width > 1 {
			width = 1 + math.Log10(width)/2
		}
		if width > 0 {
			c.stops = append(c.stops, stop{elapsed, last.along + width})
		}
	}
	for elapsed := range c.whole.Times() {
		reach(elapsed)
	}
	reach(present.Elapsed)
}

func (c *Timeline) length() float64 { return c.stops[len(c.stops)-1].along }

// between finds the stops on either side of a value, and how far from the first to the second it lies.
func between(stops []stop, value float64, of func(stop) float64) (from, to stop, share float64) {
	index, _ := slices.BinarySearchFunc(stops, value, func(each stop, value float64) int { return cmp.Compare(of(each), value) })
	if index == 0 || index == len(stops) {
		nearest := stops[max(index-1, 0)]
		return nearest, nearest, 0
	}
	from, to = stops[index-1], stops[index]
	return from, to, (value - of(from)) / (of(to) - of(from))
}

// place is where the handle stands: at the goal of a trip that is under way, so that it stays under the pointer.
func (c *Timeline) place() string {
	elapsed := c.sandbox.Elapsed()
	if c.clock.trip != nil {
		elapsed = c.clock.trip.Goal().Elapsed
	}
	if c.length() == 0 {
		return decimal(sliderSteps)
	}
	from, to, share := between(c.stops, float64(elapsed), func(each stop) float64 { return float64(each.elapsed) })
	return decimal(int(math.Round(sliderSteps * (from.along + share*(to.along-from.along)) / c.length())))
}

func (c *Timeline) slide(event Event) {
	place, _ := strconv.Atoi(event.Value())
	from, to, share := between(c.stops, c.length()*float64(place)/sliderSteps, func(each stop) float64 { return each.along })
	goal := c.whole.At(from.elapsed + time.Duration(share*float64(to.elapsed-from.elapsed)))
	if earliest, present := c.sandbox.Span(); place <= 0 {
		goal = earliest
	} else if place >= sliderSteps {
		goal = present
	}
	c.seek(goal)
}

// marks draws a stroke for each input.
func (c *Timeline) marks() string {
	var path strings.Builder
	last := -stepsPerMark
	for _, input := range c.stops[1:max(len(c.stops)-1, 1)] {
		if place := int(sliderSteps * input.along / c.length()); place >= last+stepsPerMark {
			path.WriteString("M" + decimal(place) + " 0v1")
			last = place
		}
	}
	return path.String()
}

// historyButtons undo and redo one input. Each lands where the other left, so nothing between them is lost.
func (c *Timeline) historyButtons() vugu.Builder {
	earliest, present := c.sandbox.Span()
	given := c.sandbox.Moment().Inputs
	undo := c.action("time.undo", "", "", func() { c.seek(c.whole.Before(c.sandbox.Moment().Inputs - 1)) })
	redo := c.action("time.redo", "", "", func() { c.seek(c.whole.Before(c.sandbox.Moment().Inputs + 1)) })
	if undo.Disabled = given <= earliest.Inputs; !undo.Disabled {
		undo.Hint = c.whole.Describe(given - 1)
	}
	if redo.Disabled = given >= present.Inputs; !redo.Disabled {
		redo.Hint = c.whole.Describe(given)
	}
	var branches Action
	if len(c.sandbox.WholeHistory().Branches) > 0 {
		branches = c.menu("time.branches", "", c.branchActions).labelled(c.t("time.branches")).withIcon("branch")
	}
	return c.buttons(undo.as("quiet").withIcon("undo"), redo.as("quiet").withIcon("redo"), branches)
}

// branchActions name each branch by the first input that is its own, newest first.
func (c *Timeline) branchActions() (actions []Action) {
	history := c.sandbox.WholeHistory()
	for index, branch := range slices.Backward(history.Branches) {
		shared := branch.Shared(history.Journal)
		action := c.action("time.branch", decimal(index+1), "", func() { c.travel(c.sandbox.Switch(index)) })
		action.Label = c.t("time.branch", text.N("n", len(branch.Entries)-shared), text.D("at", branch.Before(shared).Elapsed.Microseconds()))
		if shared < len(branch.Entries) {
			action.Hint = branch.Describe(shared)
		}
		actions = append(actions, action)
	}
	return actions
}

// pastNotice says that the sandbox is not in its present, and offers the way back.
func (a *App) pastNotice() vugu.Builder {
	if a.clock.trip != nil {
		return &Waiting{App: a, Words: text.M("time.travelling", text.N("percent", a.clock.trip.Percent())), Cancel: func() { a.setPaused(true) }}
	}
	if !a.sandbox.Rewound() {
		return nil
	}
	_, present := a.sandbox.Span()
	return &Question{a, text.M("time.past"), []Action{a.action("time.present", "", "", func() { a.seek(present) }).as("link")}}
}
