package ui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"kafkasandbox/engine/course"
	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/link"
	"kafkasandbox/engine/text"
)

const (
	// Each draft has a slot of its own in storage, so that tabs which write different ones never meet.
	slotKeyStem = "kafka-sandbox.lesson-draft."
	draftSlots  = 100
	draftHeader = "kafka-sandbox lesson draft 1\n"

	lessonTextParameter = "lesson-text"
	lessonFileEnding    = ".md"
)

// lessonDraft is a lesson that was written or opened in this browser.
type lessonDraft struct {
	source string
	// entry is the source's if problem is nil.
	entry   course.Entry
	problem error
	// slot counts from 1. stored is what it held when this tab last read or wrote it.
	slot   int
	stored string
}

func slotKey(slot int) string { return slotKeyStem + strconv.Itoa(slot) }

func (d *lessonDraft) set(source string) {
	d.source = source
	d.entry, d.problem = course.Own(fileName(d.title(), "lesson")+lessonFileEnding, source)
}

func (d *lessonDraft) saved() bool { return d.stored == draftHeader+d.source }

// title is that of the text even while it does not parse.
func (d *lessonDraft) title() string {
	first, _, _ := strings.Cut(strings.TrimSpace(d.source), "\n")
	return shortened(strings.TrimLeft(first, "# "), 80)
}

// lessonDrafts lists the drafts, with what other tabs have done to them. Text that only this tab holds is never dropped.
func (a *App) lessonDrafts() []*lessonDraft {
	drafts := &a.lessons.drafts
	for slot := 1; slot <= draftSlots; slot++ {
		stored, _ := a.host.Load(slotKey(slot))
		source, readable := strings.CutPrefix(stored, draftHeader)
		index := slices.IndexFunc(*drafts, func(draft *lessonDraft) bool { return draft.slot == slot })
		if index >= 0 {
			if draft := (*drafts)[index]; draft.stored == stored || !draft.saved() || a.isWriting(draft) {
				continue
			}
			*drafts = slices.Delete(*drafts, index, index+1)
		}
		if readable {
			draft := &lessonDraft{slot: slot, stored: stored}
			draft.set(source)
			*drafts = append(*drafts, draft)
		}
	}
	return *drafts
}

// saveDraft takes a free slot if another tab has changed the draft's own, so that both texts are kept.
func (a *App) saveDraft(draft *lessonDraft) (forked bool) {
	if !slices.Contains(a.lessons.drafts, draft) {
		a.lessons.drafts = append(a.lessons.drafts, draft)
	}
	if stored, found := a.host.Load(slotKey(draft.slot)); found && stored != draft.stored {
		draft.slot, draft.stored, forked = 0, "", true
	}
	for slot := 1; draft.slot == 0 && slot <= draftSlots; slot++ {
		_, taken := a.host.Load(slotKey(slot))
		if !taken && !slices.ContainsFunc(a.lessons.drafts, func(other *lessonDraft) bool { return other.slot == slot }) {
			draft.slot = slot
		}
	}
	if draft.slot != 0 && a.host.Store(slotKey(draft.slot), draftHeader+draft.source) == nil {
		draft.stored = draftHeader + draft.source
	}
	return forked
}

func (a *App) confirmDeleteDraft(draft *lessonDraft) {
	a.ask(text.M("draft.delete"), text.M("draft.delete.question", text.S("name", draft.title())),
		a.action("draft.delete.confirm", "", "", func() {
			if stored, _ := a.host.Load(slotKey(draft.slot)); stored == draft.stored {
				_ = a.host.Store(slotKey(draft.slot), "") // Where storage is blocked, nothing was stored.
			}
			a.lessons.drafts = slices.DeleteFunc(a.lessons.drafts, func(other *lessonDraft) bool { return other == draft })
			a.openCourseMap()
		}).as("bad"),
		a.action("form.cancel", "", "", a.closeOverlay))
}

// ownLessons are the drafts that can be played.
func (a *App) ownLessons() (entries []course.Entry) {
	for _, draft := range a.lessonDrafts() {
		if draft.problem == nil {
			entries = append(entries, draft.entry)
		}
	}
	return entries
}

func isLessonFile(file File) bool {
	return strings.HasSuffix(strings.ToLower(file.Name), lessonFileEnding)
}

// keepLessonFile makes a draft of a file, unless one has its text already. It may have mistakes, but must be text.
func (a *App) keepLessonFile(file File) (*lessonDraft, error) {
	switch {
	case file.Err != nil:
		return nil, text.M("data-file.unreadable", text.S("name", file.Name))
	case file.Size > lesson.MaxBytes:
		return nil, lesson.TooLarge()
	}
	source, err := lesson.Text(string(file.Data))
	if err != nil {
		return nil, err
	}
	for _, draft := range a.lessonDrafts() {
		if draft.source == source {
			return draft, nil
		}
	}
	draft := &lessonDraft{}
	draft.set(source)
	a.saveDraft(draft)
	return draft, nil
}

// openLessonFiles plays a single file, or shows its mistake in the editor. Several are listed on the course map.
func (a *App) openLessonFiles(files []File) {
	a.openCourseMap()
	var problems []text.Message
	for _, file := range files {
		switch draft, err := a.keepLessonFile(file); {
		case err != nil:
			problems = append(problems, text.M("draft.bad-file", text.S("name", file.Name), text.Sub("cause", text.Of(err))))
		case len(files) > 1:
		case draft.problem != nil:
			a.openAuthoring(draft)
		default:
			a.enterLesson(draft.entry)
		}
	}
	if len(problems) > 0 {
		a.notify(text.M("draft.bad-files", text.Sub("problems", problems...)), true)
	}
}

// lessonLink is what a link to a lesson opens. It is zero for a lesson that is too long for one.
func lessonLink(entry course.Entry) parameter {
	value, fits := link.Fit(entry.Source)
	return when(fits, parameter{lessonTextParameter, value})
}

func (a *App) openLessonLink(value string) error {
	source, err := link.Decode(value)
	if err != nil {
		return err
	}
	return a.openLessonText("lesson"+lessonFileEnding, source)
}

// fileName keeps of some words what every system allows in a file's name.
func fileName(words, otherwise string) string {
	parts := strings.FieldsFunc(strings.ToLower(shortened(words, 60)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(strings.Join(parts, "-"), otherwise)
}
