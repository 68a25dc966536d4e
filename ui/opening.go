package ui

import (
	"slices"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/course"
	"kafkasandbox/engine/text"
)

const (
	lessonParameter = "lesson"
	scriptParameter = "script"
)

// source is a parameter of the address that says what to open. An error of open is shown at the top of the page.
type source struct {
	name string
	open func(value string) error
}

func (a *App) sources() []source {
	return []source{
		{lessonParameter, a.openLessonNamed},
		{scriptParameter, a.openScript},
	}
}

func (a *App) sourceNames() (names []string) {
	for _, source := range a.sources() {
		names = append(names, source.name)
	}
	return names
}

// followAddress does what the fragment asks, at the start and whenever it changes.
func (a *App) followAddress() {
	before := a.address.opens
	a.fragment = a.host.Fragment()
	a.address = parseAddress(a.fragment, a.sourceNames())
	a.followLook()
	if a.sandbox == nil {
		a.openExample()
	}
	switch opens := a.address.opens; {
	case opens == before:
	case opens.name == "":
		a.leaveCourse()
	default:
		source := a.sources()[slices.Index(a.sourceNames(), opens.name)]
		if err := source.open(opens.value); err != nil {
			a.address.report(text.Of(err))
		}
	}
	if a.address.paused {
		a.clock.paused = true
	}
}

// setAddress keeps the address on what is open, so that a reload or a copied link comes back to it. An empty value
// takes that out. A frame's address is its embedder's choice, and is left alone.
func (a *App) setAddress(name, value string) {
	opens := when(value != "", parameter{name, value})
	if a.framed() || opens == a.address.opens {
		return
	}
	a.address.opens = opens
	a.host.SetFragment(a.address.String())
	a.fragment = a.host.Fragment()
}

func (a *App) openLessonNamed(id string) error {
	entries := slices.Concat(a.courseEntries(), a.ownLessons(), course.Entries())
	ids := namesOf(entries, func(entry course.Entry) string { return entry.ID })
	if index := slices.Index(ids, id); index >= 0 {
		a.openEntry(entries[index])
		return nil
	}
	a.openCourseMap()
	return text.Suggest(text.M("course.no-lesson", text.S("id", shortened(id, 60))), id, ids)
}

// openScript shows the world that a script makes from an empty cluster.
func (a *App) openScript(script string) error {
	a.leaveCourse()
	sandbox := engine.New(engine.DefaultSeed)
	a.setSandbox(sandbox)
	run := sandbox.Start(scriptParameter, script)
	a.clock.chore = func(budget int) bool {
		if !sandbox.Continue(run, budget) {
			return false
		}
		if outcome := sandbox.Outcome(run); !outcome.OK {
			a.address.report(text.M("address.script", text.N("line", outcome.Line), text.Sub("cause", outcome.Cause)))
		}
		return true
	}
	return nil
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
