package ui

import (
	"kafkasandbox/engine/course"
	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/text"
)

// lessonState is where the learner is in the course. The map can be open over their own sandbox or over a lesson.
type lessonState struct {
	mapOpen bool
	// session is nil while the learner's own sandbox is on the stage.
	session *lesson.Session
	own     parkedScene
	demo    demonstration
	// known are the terms that the course has explained before the present step.
	known map[string]bool
	// drawnGoals is how many goals were met at the last frame.
	drawnGoals int

	progress lesson.Progress
	// unsaved is set where the browser refuses to store the progress.
	unsaved bool
	// notice says how the last import, or the address's lesson, went.
	notice    text.Message
	noticeBad bool
	// read holds the built-in lessons that have been parsed, by language and id.
	read map[[2]string]*lesson.Lesson
}

// parkedScene is the learner's own sandbox, which stands still during a lesson.
type parkedScene struct {
	scene  scene
	clock  clockState
	hidden visibility
}

// builtIn gives a lesson of the course in the page's language, or in English where that translation is lacking.
func (a *App) builtIn(entry course.Entry) *lesson.Lesson {
	key := [2]string{a.catalog.Language, entry.ID}
	if a.lessons.read[key] == nil {
		read, err := entry.Read(a.catalog.Language)
		if read == nil {
			panic(err) // The files are embedded, so a test has already read them.
		}
		if a.lessons.read == nil {
			a.lessons.read = map[[2]string]*lesson.Lesson{}
		}
		a.lessons.read[key] = read
	}
	return a.lessons.read[key]
}

func (a *App) inLesson() bool { return a.lessons.session != nil && !a.lessons.mapOpen }

// modeTabs switch between the learner's own sandbox and the course.
func (a *App) modeTabs() []Action {
	inCourse := a.lessons.mapOpen || a.lessons.session != nil
	return []Action{
		a.action("mode.sandbox", "", "", a.leaveCourse).toggled(!inCourse),
		a.action("mode.lessons", "", "", a.openCourseMap).toggled(inCourse),
	}
}

func (a *App) openCourseMap() {
	a.closeOverlay()
	a.lessons.mapOpen, a.lessons.notice = true, text.Message{}
	a.later(func() { a.host.Focus(courseTitleID) })
}

func (a *App) leaveCourse() {
	state := &a.lessons
	if state.mapOpen, a.stale = false, true; state.session == nil {
		return
	}
	a.closeOverlay()
	a.scene, a.clock, a.hidden = state.own.scene, state.own.clock, state.own.hidden
	state.session, state.own, state.demo = nil, parkedScene{}, demonstration{}
	a.refresh()
	a.stale = true
	a.setAddress("", "")
}

// openBuiltIn goes on with a lesson of the course. The one that is under the map is left as it is.
func (a *App) openBuiltIn(entry course.Entry) {
	if session := a.lessons.session; session == nil || session.Lesson().ID != entry.ID {
		a.openLesson(a.builtIn(entry))
	}
	a.lessons.mapOpen, a.stale = false, true
	a.setAddress(lessonParameter, entry.ID)
}

func (a *App) openLesson(opened *lesson.Lesson) {
	if a.lessons.session == nil {
		a.lessons.own = parkedScene{a.scene, a.clock, a.hidden}
	}
	a.lessons.session = lesson.Open(opened, a.progress())
	a.showStep()
}

// showStep puts a step that has just started on the stage.
func (a *App) showStep() {
	session := a.lessons.session
	if a.sandbox != session.Sandbox() {
		a.setSandbox(session.Sandbox())
	}
	clear(a.problems)
	layout := session.Step().Layout
	a.showOnly(partsNamed(layout.Panels), partsNamed(layout.Controls))
	a.hidden[headerPanel] = a.lessons.own.hidden[headerPanel]
	a.clock = clockState{paused: layout.Paused, speed: normalSpeed}
	a.lessons.demo, a.lessons.drawnGoals, a.lessons.known = demonstration{}, 0, a.termsBefore()
	a.saveProgress()
	a.later(func() {
		a.host.ScrollTo(lessonBodyID, 0, 0)
		a.host.Focus(stepTitleID)
	})
}

func partsNamed(names []string) []Part {
	if names == nil {
		return nil
	}
	parts := make([]Part, len(names))
	for i, name := range names {
		parts[i] = Part(name)
	}
	return parts
}

// followLesson does a frame's work for the course, after the clock has moved.
func (a *App) followLesson() {
	session := a.lessons.session
	if session == nil {
		return
	}
	if entry, isBuiltIn := course.Find(session.Lesson().ID); isBuiltIn {
		session.Reword(a.builtIn(entry))
	}
	if a.sandbox != session.Sandbox() {
		session.Follow(a.sandbox)
	}
	a.demonstrate()
	if met := session.GoalsMet(); met > a.lessons.drawnGoals {
		a.lessons.drawnGoals, a.stale = met, true
	}
	if session.Settle() {
		a.saveProgress()
		a.later(func() { a.host.Reveal(outcomeID) })
	}
}

func (a *App) notify(notice text.Message, bad bool) {
	a.lessons.notice, a.lessons.noticeBad, a.stale = notice, bad, true
}
