package ui

import (
	"cmp"
	"slices"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/course"
	"kafkasandbox/engine/lesson"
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
	// editable is set outside the course.
	editable bool
	// draft is set for a lesson that can be edited. Entry is zero while that does not parse.
	draft *lessonDraft
}

func (a *App) isFinished(entry course.Entry) bool {
	finished, _ := a.progress().Score(a.lessonOf(entry))
	return finished == len(a.lessonOf(entry).Steps)
}

// nextEntry is the open lesson, or else the first that is half done, or else the first that is not finished.
func (a *App) nextEntry() (course.Entry, bool) {
	if a.lessons.session != nil && !a.isFinished(a.lessons.entry) {
		return a.lessons.entry, true
	}
	unfinished := slices.DeleteFunc(slices.Clone(a.courseEntries()), a.isFinished)
	if len(unfinished) == 0 {
		return course.Entry{}, false
	}
	begun := slices.IndexFunc(unfinished, func(entry course.Entry) bool {
		finished, _ := a.progress().Score(a.lessonOf(entry))
		return finished > 0
	})
	return unfinished[max(begun, 0)], true
}

// firstLessonButton is the way into the course from the opening example.
func (a *App) firstLessonButton() vugu.Builder {
	return a.button(a.action("course.start", "", "", func() { a.enterLesson(a.courseEntries()[0]) }).as("primary"))
}

func (c *CourseMap) tracks() (tracks []trackCard) {
	next, _ := c.nextEntry()
	for _, entry := range c.courseEntries() {
		if len(tracks) == 0 || tracks[len(tracks)-1].id != entry.Track {
			tracks = append(tracks, trackCard{id: entry.Track})
		}
		track := &tracks[len(tracks)-1]
		track.lessons = append(track.lessons, c.row(entry, entry == next))
	}
	if others := c.otherRows(next); len(others) > 0 {
		tracks = slices.Insert(tracks, 0, trackCard{course.OwnTrack, others})
	}
	return tracks
}

// otherRows are the drafts, and the lesson that a link has opened.
func (c *CourseMap) otherRows(next course.Entry) (rows []lessonRow) {
	for _, draft := range c.lessonDrafts() {
		row := lessonRow{title: cmp.Or(draft.title(), c.t("draft.untitled")), summary: c.t("draft.unfinished")}
		if draft.problem == nil {
			row = c.row(draft.entry, draft.entry == next)
		}
		row.draft = draft
		rows = append(rows, row)
	}
	open := c.lessons.entry
	listed := slices.ContainsFunc(rows, func(row lessonRow) bool { return row.Source == open.Source })
	if open.Source != "" && !listed && !slices.Contains(c.courseEntries(), open) {
		rows = append(rows, c.row(open, open == next))
	}
	for i := range rows {
		rows[i].editable = true
	}
	return rows
}

func (c *CourseMap) openRow(row lessonRow) {
	if row.ID == "" {
		c.openAuthoring(row.draft)
	} else {
		c.enterLesson(row.Entry)
	}
}

func (c *CourseMap) draftButtons(row lessonRow) vugu.Builder {
	if row.draft == nil {
		return c.buttons(c.action("draft.edit", row.ID, "", func() { c.writeLesson(row.Source) }).as("link"))
	}
	subject := decimal(slices.Index(c.lessons.drafts, row.draft) + 1)
	return c.buttons(
		c.action("draft.edit", subject, "", func() { c.openAuthoring(row.draft) }).as("link"),
		c.action("draft.delete", subject, "", func() { c.confirmDeleteDraft(row.draft) }).as("link"),
	)
}

func (c *CourseMap) row(entry course.Entry, here bool) lessonRow {
	read := c.lessonOf(entry)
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
	for _, entry := range c.courseEntries() {
		if c.isFinished(entry) {
			finished++
		}
	}
	return c.t("course.tally", text.N("finished", finished), text.N("lessons", len(c.courseEntries())))
}

func (c *CourseMap) leadButtons() vugu.Builder {
	next, unfinished := c.nextEntry()
	goOn := c.action("course.start", "", "", func() { c.enterLesson(next) }).as("primary").onlyIf(unfinished)
	if unfinished && len(c.progress()) > 0 {
		goOn = goOn.labelled(c.named("course.go-on", c.lessonOf(next).Title.String()))
	}
	return c.buttons(goOn, c.action("course.glossary", "", "", c.openGlossary), c.handInAction().onlyIf(len(c.progress()) > 0))
}

func (c *CourseMap) importButton() vugu.Builder {
	return &FileButton{App: c.App, ID: "course.import", Accept: ".json", Limit: lesson.MaxProgressBytes, Take: c.importProgress}
}

func (c *CourseMap) progressButtons() vugu.Builder {
	return c.buttons(
		c.action("course.export", "", "", func() { c.downloadResults(progressFile, "") }),
		c.action("course.clear", "", "", c.confirmClearProgress).onlyIf(len(c.progress()) > 0),
	)
}
