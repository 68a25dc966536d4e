package ui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/course"
	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/text"
	"kafkasandbox/ui/pack"
	"kafkasandbox/ui/scorm"
)

const (
	htmlMediaType = "text/html"
	offlineName   = "kafka-sandbox"
	scormFormat   = "scorm"
	longestTitle  = 100
)

func (a *App) offlineAction() Action {
	return a.action("pack.offline", "", "", func() {
		a.download(fileNameOf(a.packed.Title)+".html", htmlMediaType, []byte(a.host.Source()))
	}).onlyIf(!a.packed.SCORM)
}

func (a *App) packAction() Action { return a.action("pack.open", "", "", a.openPacking) }

// Packing is the choice of what to pack, below its form's fields.
type Packing struct {
	*App
	title, format, passMark *Field
	offers                  []course.Entry
	chosen                  map[string]bool
	withSandbox             bool
}

func (a *App) openPacking() {
	c := &Packing{App: a, chosen: map[string]bool{}, withSandbox: a.packed.Save != ""}
	c.title = a.field("pack.name", "title", a.packed.Title).suggesting(a.t("page.title"))
	c.format = a.field("pack.format", "format", "").among(a.wordedChoices("pack.format", "html", scormFormat)...)
	c.passMark = a.field("pack.pass-mark", "pass-mark", "")
	c.offers = a.knownLessons()
	for _, entry := range a.lessons.packed {
		c.chosen[entry.ID] = true
	}
	form := &Form{id: "pack", fields: []*Field{c.title, c.format}, line: func() string { return "" }, foot: c}
	form.changed = func() {
		form.fields = append(form.fields[:2], when(c.format.Value == scormFormat, []*Field{c.passMark})...)
	}
	a.openForm("", form)
}

// knownLessons are the packed lessons, the teacher's own and the built-in ones, each once.
func (a *App) knownLessons() (entries []course.Entry) {
	open := when(a.lessons.entry.Source != "", []course.Entry{a.lessons.entry})
	for _, entry := range slices.Concat(a.lessons.packed, a.ownLessons(), open, course.Entries()) {
		if !slices.ContainsFunc(entries, func(listed course.Entry) bool { return listed.ID == entry.ID }) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// lists has the lessons of each track.
func (c *Packing) lists() (lists []*Checks) {
	byTrack := map[string]*Checks{}
	for _, entry := range c.offers {
		if byTrack[entry.Track] == nil {
			byTrack[entry.Track] = &Checks{Legend: c.t("track." + entry.Track)}
			lists = append(lists, byTrack[entry.Track])
		}
		byTrack[entry.Track].add("pack.lesson:"+entry.ID, c.lessonOf(entry).Title.String(), c.chosen[entry.ID], func(on bool) {
			c.chosen[entry.ID] = on
			delete(c.problems, formPlace)
		})
	}
	return lists
}

func (c *Packing) dataChecks() vugu.Builder {
	data := &Checks{Legend: c.t("pack.data")}
	data.add("pack.sandbox", c.t("pack.sandbox"), c.withSandbox, func(on bool) { c.withSandbox = on })
	return data
}

func (c *Packing) entries() []course.Entry {
	return slices.DeleteFunc(slices.Clone(c.offers), func(entry course.Entry) bool { return !c.chosen[entry.ID] })
}

func (c *Packing) footButtons() vugu.Builder {
	all := len(c.entries()) < len(c.offers)
	toggle := c.action("pack.all", "", "", func() {
		for _, entry := range c.offers {
			c.chosen[entry.ID] = all
		}
	})
	return c.buttons(
		c.action("pack.submit", "", "", c.submit).as("primary"),
		c.action("form.cancel", "", "", c.closeOverlay),
		toggle.labelled(cmp.Or(when(all, toggle.Label), c.t("pack.none"))).as("link"))
}

func (c *Packing) submit() {
	name, mediaType, content, err := c.file()
	if err != nil {
		c.problems[formPlace] = &Problem{Message: text.Of(err)}
		return
	}
	c.closeOverlay()
	c.download(name, mediaType, content)
}

func (c *Packing) file() (name, mediaType string, content []byte, err error) {
	packed := pack.Pack{Title: shortened(c.title.trimmed(), longestTitle), SCORM: c.format.Value == scormFormat}
	for _, entry := range c.entries() {
		packed.Lessons = append(packed.Lessons, pack.Lesson{Name: cmp.Or(when(entry.Source != "", entry.File), entry.ID), Source: entry.Source})
	}
	if c.withSandbox {
		packed.Save = c.ownSaveText()
	}
	passMark, notNumber := strconv.Atoi(cmp.Or(c.passMark.trimmed(), "0"))
	switch {
	case len(packed.Lessons) == 0 && (packed.SCORM || !c.withSandbox):
		err = text.M("pack.no-lessons")
	case packed.SCORM && (notNumber != nil || passMark < 0 || passMark > 100):
		err = text.M("pack.bad-pass-mark")
	case packed.SCORM && c.longestProgress() > scorm.MaxSuspendData:
		err = text.M("pack.too-many-steps", text.N("most", scorm.MaxSuspendData))
	default:
		content, err = packed.Into(c.host.Source())
	}
	if name = fileNameOf(packed.Title); err != nil || !packed.SCORM {
		return name + ".html", htmlMediaType, content, err
	}
	content, err = scorm.Zip(cmp.Or(packed.Title, c.title.Default), passMark, content)
	return name + "-scorm.zip", "application/zip", content, err
}

// longestProgress is the most that a learning platform would have to keep for the chosen lessons.
func (c *Packing) longestProgress() int {
	progress := lesson.Progress{}
	for _, entry := range c.entries() {
		steps := c.lessonOf(entry).Steps
		record := &lesson.Record{At: len(steps) - 1, Steps: make([]lesson.StepRecord, len(steps))}
		for i, step := range steps {
			if step.Question != nil {
				record.Steps[i].Choice = len(step.Question.Choices)
			}
		}
		progress[entry.ID] = record
	}
	return len(progress.Compact())
}

// fileNameOf keeps the letters and digits of a title.
func fileNameOf(title string) string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(strings.Join(words, "-"), offlineName)
}
