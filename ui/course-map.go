package ui

import (
	"github.com/vugu/vugu"

	"kafkasandbox/engine/course"
	"kafkasandbox/engine/text"
)

const courseTitleID = "course-title"

// CourseMap lists the tracks and their lessons, and says where the learner is.
type CourseMap struct{ *App }

type trackCard struct {
	id      string
	lessons []lessonRow
}

type lessonRow struct {
	course.Entry
	title, summary, status string
	finished, here         bool
}

func (a *App) isFinished(entry course.Entry) bool {
	finished, _ := a.progress().Score(a.builtIn(entry))
	return finished == len(a.builtIn(entry).Steps)
}

// nextEntry is the open lesson, or else the first that is not finished.
func (a *App) nextEntry() (course.Entry, bool) {
	if session := a.lessons.session; session != nil {
		if entry, found := course.Find(session.Lesson().ID); found && !a.isFinished(entry) {
			return entry, true
		}
	}
	for _, entry := range course.Entries() {
		if !a.isFinished(entry) {
			return entry, true
		}
	}
	return course.Entry{}, false
}

// firstLessonButton is the way into the course from the opening example.
func (a *App) firstLessonButton() vugu.Builder {
	return a.button(a.action("course.start", "", "", func() { a.openBuiltIn(course.Entries()[0]) }).as("link"))
}

func (c *CourseMap) tracks() (tracks []trackCard) {
	next, _ := c.nextEntry()
	for _, entry := range course.Entries() {
		if len(tracks) == 0 || tracks[len(tracks)-1].id != entry.Track {
			tracks = append(tracks, trackCard{id: entry.Track})
		}
		track := &tracks[len(tracks)-1]
		track.lessons = append(track.lessons, c.row(entry, entry == next))
	}
	return tracks
}

func (c *CourseMap) row(entry course.Entry, here bool) lessonRow {
	read := c.builtIn(entry)
	finished, solved := c.progress().Score(read)
	row := lessonRow{Entry: entry, title: read.Title.String(), summary: read.Summary.String(), finished: c.isFinished(entry), here: here}
	switch steps := text.N("steps", len(read.Steps)); {
	case finished == 0:
		row.status = c.t("course.steps", steps)
	case !row.finished:
		row.status = c.t("course.begun", text.N("finished", finished), steps)
	case solved < finished:
		row.status = c.t("course.finished.shown", text.N("solved", solved), steps)
	default:
		row.status = c.t("course.finished")
	}
	return row
}

func (c *CourseMap) tally() string {
	finished := 0
	for _, entry := range course.Entries() {
		if c.isFinished(entry) {
			finished++
		}
	}
	return c.t("course.tally", text.N("finished", finished), text.N("lessons", len(course.Entries())))
}

func (c *CourseMap) leadButtons() vugu.Builder {
	next, unfinished := c.nextEntry()
	goOn := c.action("course.start", "", "", func() { c.openBuiltIn(next) }).as("primary").onlyIf(unfinished)
	if unfinished && len(c.progress()) > 0 {
		goOn = goOn.labelled(c.named("course.go-on", c.builtIn(next).Title.String()))
	}
	return c.buttons(goOn, c.action("course.glossary", "", "", c.openGlossary))
}

func (c *CourseMap) progressButtons() vugu.Builder {
	return c.buttons(
		c.action("course.export", "", "", c.exportProgress),
		c.action("course.clear", "", "", c.confirmClearProgress).onlyIf(len(c.progress()) > 0),
	)
}

func (c *CourseMap) notice() vugu.Builder {
	switch notice := c.lessons.notice; {
	case notice.IsZero():
		return nil
	case c.lessons.noticeBad:
		return &Problem{App: c.App, Message: notice}
	default:
		return c.styled(notice)
	}
}
