// Package ui is the page: Vugu components, their view state and their words. It leaves Kafka to package
// engine and the browser to a [Host], so it builds and is tested natively.
//
// All view state lives in [App], which every component embeds. A component is NAME.vugu with its type in NAME.go.
// A control is an [Action]: it builds a command line and hands it to App.press, and never changes the world itself.
package ui

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
	"kafkasandbox/ui/pack"
	"kafkasandbox/ui/scorm"
)

// App is the whole state of the page.
type App struct {
	host     Host
	root     Root
	catalog  *text.Catalog
	fragment string
	address  address
	theme    string
	frame    frameState
	packed   pack.Pack
	// platform is the learning platform that a SCORM package reports to, or nil.
	platform *scorm.Session
	summary  summaryState
	calls    callQueue

	scene
	hidden  visibility
	clock   clockState
	dock    dockState
	code    codeState
	overlay overlayState
	lessons lessonState

	keeper   keeperState
	recovery recoveryState
	opening  *opening
	notices  []*Notice
	// setPublicAddress is the address that the user has given for links, once it has been read from storage.
	setPublicAddress *string

	// boxes are the stage's anchors as they were last measured.
	boxes map[string]Box
	// afterRender is work that needs the document to be current, such as moving the focus.
	afterRender []func()

	// uptime is the real time for which the page has been in sight.
	uptime, drawnAt, animatedUntil time.Duration
	renders                        renderTiming
	drawnRevision                  uint64
	stale                          bool
}

// scene is a sandbox and the view state that makes sense only with it.
type scene struct {
	sandbox *engine.Sandbox
	stage   view.Stage
	work    *work
	// lastGood is the latest moment that is known not to make the program fail.
	lastGood engine.Moment

	presses  []press
	problems map[string]*Problem
	console  consoleState
	drafts   map[string]*draft
	topics   map[string]*topicState
	groups   map[string]*groupState
	pages    map[string]int
	flights  flightState
	news     newsState
	scan     recordScan
	// limitsMet counts the sandbox's limits that have paused the page.
	limitsMet int
	// newestTopic is the last one made by a click, which forms then suggest.
	newestTopic string
	// tour is what is left of the tips that introduce the opening example.
	tour []tip
}

// Root is the outermost component.
type Root struct{ *App }

// NewApp opens the page in host, on the running example.
func NewApp(host Host) *App {
	app := &App{host: host, clock: clockState{speed: normalSpeed}}
	app.root.App = app
	app.start()
	return app
}

// setSandbox shows another sandbox, and forgets what belonged to the one before.
func (a *App) setSandbox(sandbox *engine.Sandbox) {
	a.scene = scene{
		sandbox:  sandbox,
		lastGood: sandbox.Moment(),
		problems: map[string]*Problem{},
		drafts:   map[string]*draft{},
		topics:   map[string]*topicState{},
		groups:   map[string]*groupState{},
		pages:    map[string]int{},
		console:  newConsoleState(sandbox),
	}
	_, a.limitsMet = sandbox.LastLimit()
	sandbox.KeepCheckpoints()
	a.clock.chore, a.clock.trip = nil, nil
	a.closeOverlay()
	a.afterJump()
	a.refresh()
	a.stale = true
}

// Root gives the component tree.
func (a *App) Root() vugu.Builder { return &a.root }

// Frame moves on by elapsed real time, works for about budget at most, and reports whether the picture changed.
func (a *App) Frame(elapsed, budget time.Duration) (changed bool) {
	a.uptime += elapsed
	if a.calls.busy() {
		if changed = a.stale; changed || elapsed == 0 {
			a.refresh()
		}
		return changed
	}
	if a.host.Fragment() != a.fragment {
		a.followAddress()
	}
	if a.spend(longSlice, a.continueOpening) && !a.stageCovered() {
		a.moveClock(elapsed, budget)
	}
	a.spend(longSlice, a.continueScan)
	a.settlePresses()
	a.followLesson()
	a.autosave()

	moving := a.sandbox.Revision() != a.drawnRevision || a.drawnAt < a.animatedUntil
	changed = a.stale || moving && a.uptime-a.drawnAt >= a.renders.interval()
	if changed || elapsed == 0 {
		a.refresh()
	}
	a.noteHealth()
	return changed
}

// refresh takes the copies of the world that the next render draws.
func (a *App) refresh() {
	a.stale, a.drawnAt, a.drawnRevision = false, a.uptime, a.sandbox.Revision()
	a.renders.began = a.host.Clock()
	a.stage = a.sandbox.Stage()
	forgetOthers(a.topics, a.topicNames())
	forgetOthers(a.groups, a.groupNames())
	a.watchGroups()
	a.launchFlights()
	a.readNews()
	a.summarise()
	a.followConsole()
}

// animateFor keeps the page redrawing for a while, even if the world stands still.
func (a *App) animateFor(duration time.Duration) {
	a.animatedUntil = max(a.animatedUntil, a.uptime+duration)
}

// AfterRender is called once the document shows the latest tree.
func (a *App) AfterRender() {
	work := a.afterRender
	a.afterRender = nil
	for _, do := range work {
		do()
	}
	a.measureStage()
	a.fitFrame()
	a.renders.end(a.host.Clock())
}

// later does something once the next render is in the document.
func (a *App) later(do func()) {
	a.afterRender = append(a.afterRender, do)
	a.stale = true
}

// afterJump leaves out the flights and the rebalances of time that was not watched.
func (a *App) afterJump() {
	_, a.flights.seen = a.sandbox.Flights(math.MaxInt64)
	for _, group := range a.groups {
		group.phase, group.jumped = noPhase, true
	}
}

// stateOf gives the view state kept under a name, starting it if there is none.
func stateOf[T any](states map[string]*T, name string, initial T) *T {
	if states[name] == nil {
		states[name] = &initial
	}
	return states[name]
}

// forgetOthers drops the view state of what no longer exists, so that a new thing of the same name starts afresh.
func forgetOthers[T any](states map[string]*T, names []string) {
	maps.DeleteFunc(states, func(name string, _ *T) bool { return !slices.Contains(names, name) })
}
