package ui

import (
	"cmp"
	"slices"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/course"
	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/text"
)

// lessonState is where the learner is in the course.
type lessonState struct {
	// page covers the stage unless it is nil: the course map, a page that is reached from it, or the wait for a step.
	page vugu.Builder
	// packed takes the place of the built-in course, if it is not nil.
	packed []course.Entry

	// session is nil while the learner's own sandbox is on the stage. It plays entry.
	session *lesson.Session
	entry   course.Entry
	own     parkedScene
	// starter sets steps up.
	starter lesson.Worker
	// wantsFocus is set when a click starts a step. An embed that opens by itself leaves the focus to its host.
	wantsFocus bool
	demo       demonstration
	// known are the terms that the course has explained before the present step.
	known map[string]bool
	// told are the present step's goals that have been drawn and reported as met.
	told []bool

	progressState
	// notice says how the last thing asked of the course map went.
	notice    text.Message
	noticeBad bool
	// read holds the lessons that have been parsed.
	read map[reading]*lesson.Lesson

	drafts []*lessonDraft
	// trying is the page to go back to, while an author plays their draft.
	trying *Authoring
	class  *ClassResults

	listen       func(LessonEvent)
	extraActions func() []Action
}

type reading struct {
	course.Entry
	language string
}

// parkedScene is the learner's own sandbox, which stands still during a lesson.
type parkedScene struct {
	scene  scene
	clock  clockState
	hidden visibility
	dock   dockState
}

// lessonOf gives a lesson in the page's language, or as it was written where that translation is lacking.
func (a *App) lessonOf(entry course.Entry) *lesson.Lesson {
	key := reading{entry, a.catalog.Language}
	if a.lessons.read[key] == nil {
		read, err := entry.Read(a.catalog.Language)
		if read == nil {
			panic(err) // A test has read the built-in lessons, and course.Own any other.
		}
		if a.lessons.read == nil {
			a.lessons.read = map[reading]*lesson.Lesson{}
		}
		a.lessons.read[key] = read
	}
	return a.lessons.read[key]
}

func (a *App) stageCovered() bool { return a.lessons.page != nil }

// inCourse reports whether anything of the course has taken the place of the learner's own sandbox.
func (a *App) inCourse() bool { return a.stageCovered() || a.lessons.session != nil }

func (a *App) inLesson() bool { return a.lessons.session != nil && !a.stageCovered() }

// modeTabs switch between the learner's own sandbox and the course.
func (a *App) modeTabs() []Action {
	return []Action{
		a.action("mode.sandbox", "", "", a.leaveCourse).toggled(!a.inCourse()),
		a.action("mode.lessons", "", "", a.openCourseMap).toggled(a.inCourse()),
	}
}

func (a *App) openCourseMap() { a.openPage(&CourseMap{a}) }

// openPage covers the stage, and the lesson if one is open. The page's heading has the id courseTitleID.
func (a *App) openPage(page vugu.Builder) {
	if a.lessons.starter.Busy() {
		a.leaveCourse()
	}
	a.closeOverlay()
	a.lessons.page, a.lessons.notice = page, text.Message{}
	if !a.framed() || a.uptime > 0 {
		a.later(func() { a.host.Focus(courseTitleID) })
	}
}

// uncoverStage draws the terminal anew, which would leave it scrolled to its first line.
func (a *App) uncoverStage() { a.lessons.page, a.console.follow, a.stale = nil, true, true }

func (a *App) leaveCourse() {
	state := &a.lessons
	if a.uncoverStage(); state.entry == (course.Entry{}) {
		return
	}
	state.starter.Cancel()
	a.closeOverlay()
	a.scene, a.clock, a.hidden, a.dock = state.own.scene, state.own.clock, state.own.hidden, state.own.dock
	a.console.follow = true
	state.session, state.entry, state.own, state.demo = nil, course.Entry{}, parkedScene{}, demonstration{}
	state.trying = nil
	a.refresh()
	a.stale = true
	a.setAddress("", "")
}

// enterLesson is openEntry for a click.
func (a *App) enterLesson(entry course.Entry) {
	a.lessons.wantsFocus = true
	a.openEntry(entry)
}

// openEntry goes on with a lesson. The one that is under the map is left as it is.
func (a *App) openEntry(entry course.Entry) {
	if a.lessons.entry != entry || a.lessons.trying != nil {
		a.openLesson(entry, a.progress())
	} else if !a.lessons.starter.Busy() {
		a.uncoverStage()
		a.focusStep()
	}
	opens := parameter{lessonParameter, entry.ID}
	if entry.Source != "" && !slices.Contains(a.courseEntries(), entry) {
		// Its id means nothing in another browser, so the address carries the lesson itself where that fits.
		opens = cmp.Or(lessonLink(entry), opens)
	}
	a.setAddress(opens.name, opens.value)
}

func (a *App) openLesson(entry course.Entry, progress lesson.Progress) {
	state := &a.lessons
	if state.entry == (course.Entry{}) {
		state.own = parkedScene{a.scene, a.clock, a.hidden, a.dock}
	}
	a.dock = dockState{}
	state.entry, state.trying = entry, nil
	a.startStep(func() { state.session = state.starter.Open(a.lessonOf(entry), progress) }, nil)
}

// startStep runs a call of the session that starts a step, shows that step, and then calls then, which may be nil.
func (a *App) startStep(start, then func()) {
	a.lessons.starter.Begin(func() {
		start()
		a.showStep()
		if then != nil {
			then()
		}
	})
	if !a.spend(atOnce, a.lessons.starter.Continue) {
		a.stale = true
		a.lessons.page = &Waiting{App: a, Words: text.M("player.preparing"), Cancel: a.openCourseMap}
	}
}

// showStep puts a step that has just started on the stage.
func (a *App) showStep() {
	state := &a.lessons
	if a.uncoverStage(); a.sandbox != state.session.Sandbox() {
		a.setSandbox(state.session.Sandbox())
	} else {
		a.afterJump()
	}
	clear(a.problems)
	a.sandbox.BeginHistory()
	step := state.session.Step()
	a.showOnly(partsNamed(step.Layout.Panels), partsNamed(step.Layout.Controls))
	a.hidden.keep(partsNamed(step.Layout.Details), partsNamed(lesson.Details))
	a.hidden[smallPrint] = step.Layout.Plain
	a.hidden[headerPanel] = state.own.hidden[headerPanel]
	a.clock = clockState{paused: step.Layout.Paused, speed: normalSpeed}
	state.demo, state.told, state.known = demonstration{}, make([]bool, len(step.Goals)), a.termsBefore()
	if !a.settleStep() {
		a.saveProgress()
	}
	a.later(func() { a.host.ScrollTo(lessonBodyID, 0, 0) })
	a.focusStep()
}

func (a *App) focusStep() {
	if a.lessons.wantsFocus {
		a.lessons.wantsFocus = false
		a.later(func() { a.host.Focus(stepTitleID) })
	}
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

// working is a page with long work to do, a share of it each frame.
type working interface{ work() }

// followLesson does a frame's work for the course, after the clock has moved.
func (a *App) followLesson() {
	if page, works := a.lessons.page.(working); works {
		page.work()
	}
	if !a.spend(longSlice, a.lessons.starter.Continue) || a.lessons.session == nil {
		return
	}
	session := a.lessons.session
	session.Unlocked = a.address.present || a.lessons.trying != nil
	session.Reword(a.lessonOf(a.lessons.entry))
	if a.sandbox != session.Sandbox() {
		session.Follow(a.sandbox)
	}
	a.demonstrate()
	if a.settleStep() {
		a.later(func() { a.host.Reveal(outcomeID) })
	}
}

func (a *App) notify(notice text.Message, bad bool) {
	a.lessons.notice, a.lessons.noticeBad, a.stale = notice, bad, true
}

func (a *App) courseNotice() vugu.Builder {
	switch notice := a.lessons.notice; {
	case notice.IsZero():
		return nil
	case a.lessons.noticeBad:
		return &Problem{App: a, Message: notice}
	default:
		return a.styled(notice)
	}
}
