package ui

import (
	"slices"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/course"
	"kafkasandbox/engine/text"
)

const (
	lessonParameter   = "lesson"
	scriptParameter   = "script"
	markdownParameter = "markdown"
)

// source is a parameter of the address that says what to open. An error of open is shown at the top of the page.
type source struct {
	name string
	open func(value string) error
}

func (a *App) sources() []source {
	return []source{
		{lessonParameter, a.openLessonNamed},
		{markdownParameter, func(source string) error { return a.openLessonText(markdownParameter, source) }},
		{lessonTextParameter, a.openLessonLink},
		{scriptParameter, a.openScript},
		{saveParameterName, a.openSaveLink},
		{exampleParameter, a.openExampleNamed},
	}
}

func (a *App) sourceNames() (names []string) {
	for _, source := range a.sources() {
		names = append(names, source.name)
	}
	return names
}

// start opens the page: the example or a pack, then the work that this tab had open, then what the address asks for.
func (a *App) start() {
	a.lessons.listen = a.onLessonEvent
	a.enterFrame()
	packProblem := a.readPack()
	a.readAddress()
	a.address.refuse(packProblem)
	a.startKeeping()
	a.openFirstSandbox()
	a.resume(func(alreadyOpen parameter) {
		a.openPackedLessons()
		a.openAddressed(alreadyOpen)
	})
}

// openFirstSandbox shows the save that was packed into the page, or else the example.
func (a *App) openFirstSandbox() {
	if a.openExample(); a.packed.Save != "" {
		a.address.refuse(a.openSaveAtOnce(a.packed.Save))
	}
}

// followAddress does what the fragment asks, whenever it changes.
func (a *App) followAddress() {
	before := a.address.opens
	a.readAddress()
	a.openAddressed(before)
}

func (a *App) readAddress() {
	a.fragment = a.host.Fragment()
	a.address = parseAddress(a.fragment, a.sourceNames())
	a.followLook()
}

func (a *App) openAddressed(before parameter) {
	if a.address.progress != "" {
		a.address.refuse(a.mergeCompactProgress(a.address.progress))
		a.address.progress = "" // It is the learner's now, and does not belong in a link that they pass on.
		a.writeAddress()
	}
	switch opens := a.address.opens; {
	case opens == before:
	case opens.name == "":
		a.leaveCourse()
	default:
		a.openSource()
	}
	if a.address.paused {
		a.clock.paused = true
	}
}

// openSource opens what the address names, if it names anything.
func (a *App) openSource() {
	opens := a.address.opens
	if opens.name == "" {
		return
	}
	a.blame(otherSuspect)
	// Leaving a lesson takes it out of the address, where this has replaced it already.
	a.frame.opening = true
	a.address.refuse(a.sources()[slices.Index(a.sourceNames(), opens.name)].open(opens.value))
	a.frame.opening = false
	a.keepToLesson()
}

// addressOpensSandbox tells what would take the place of the learner's own sandbox from a lesson, or nothing.
func (a *App) addressOpensSandbox() bool {
	return slices.Contains([]string{scriptParameter, saveParameterName, exampleParameter}, a.address.opens.name)
}

// setAddress keeps the address on what is open, so that a reload or a copied link comes back to it. An empty value
// takes that out. A frame's address is its embedder's choice, and is left alone.
func (a *App) setAddress(name, value string) {
	opens := when(value != "", parameter{name, value})
	if !a.framed() && opens != a.address.opens && (value != "" || !a.frame.opening) {
		a.address.opens = opens
		a.writeAddress()
	}
}

func (a *App) writeAddress() {
	if !a.framed() {
		a.host.SetFragment(a.address.String())
		a.fragment = a.host.Fragment()
	}
}

func (a *App) lessonNamed(id string) (course.Entry, error) {
	entries := a.knownLessons()
	ids := namesOf(entries, func(entry course.Entry) string { return entry.ID })
	if index := slices.Index(ids, id); index >= 0 {
		return entries[index], nil
	}
	return course.Entry{}, text.Suggest(text.M("course.no-lesson", text.S("id", shortened(id, 60))), id, ids)
}

func (a *App) openLessonNamed(id string) error {
	entry, err := a.lessonNamed(id)
	if err != nil {
		a.openCourseMap()
	} else {
		a.openEntry(entry)
	}
	return err
}

// openScript shows the world that a script makes from an empty cluster.
func (a *App) openScript(script string) error {
	sandbox := engine.New(engine.DefaultSeed)
	run := sandbox.Start(scriptParameter, script)
	a.replaceSandbox(sandbox)
	setUp := func(budget int) bool {
		if !sandbox.Continue(run, budget) {
			return false
		}
		if outcome := sandbox.Outcome(run); a.frame.setUp != nil && !outcome.Cause.IsZero() {
			a.address.report(text.M("address.script", text.N("line", outcome.Line), text.Sub("cause", outcome.Cause)))
		}
		a.frame.setUp = nil
		a.afterJump()
		return true
	}
	if a.frame.setUp = setUp; !a.spend(atOnce, setUp) {
		a.clock.chore = setUp
	}
	return nil
}

// continueSetUp goes on with whatever is still making the world, for which a frame out of sight gets no other time.
func (a *App) continueSetUp(budget int) (done bool) {
	if a.clock.trip != nil {
		a.doChore(budget)
	}
	return a.clock.trip == nil && a.continueOpening(budget) && a.lessons.starter.Continue(budget) &&
		(a.frame.setUp == nil || a.frame.setUp(budget))
}

func (a *App) addressProblem() vugu.Builder {
	if len(a.address.problems) == 0 {
		return nil
	}
	return &AddressProblems{a}
}

// AddressProblems lists what is wrong with the address.
type AddressProblems struct{ *App }

func (c *AddressProblems) dismissButton() vugu.Builder {
	return c.button(c.action("problem.dismiss", "address", "", func() { c.address.problems = nil }).as("quiet").withIcon("close"))
}
