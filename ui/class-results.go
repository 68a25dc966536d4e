package ui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/course"
	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/spreadsheet"
	"kafkasandbox/engine/text"
)

const (
	classFile = "kafka-sandbox-class.csv"
	// mostHandIns is several lecture halls.
	mostHandIns = 1000
)

// ClassResults replays the files that learners have handed in, and shows a row for each.
type ClassResults struct {
	*App
	handIns []*lesson.HandIn
	// entries are the lessons that the work is replayed on.
	entries  []course.Entry
	worker   lesson.Worker
	progress engine.Progress
	// stopped is set when the teacher has cut the replay short.
	stopped bool
}

func (a *App) openClassResults() {
	if a.lessons.class == nil {
		a.lessons.class = &ClassResults{App: a}
	}
	a.openPage(a.lessons.class)
	a.lessons.class.mark()
}

// take adds files of results, and the files of the teacher's own lessons that come with them.
func (c *ClassResults) take(files []File) {
	c.notify(text.Message{}, false)
	for _, file := range files {
		handIn := &lesson.HandIn{File: file.Name, Source: string(file.Data), Err: unreadResults(file)}
		if isLessonFile(file) {
			draft, err := c.keepLessonFile(file)
			if err == nil && draft.problem == nil {
				continue
			} else if handIn.Err = err; err == nil {
				handIn.Err = draft.problem
			}
		}
		same := func(other *lesson.HandIn) bool { return other.File == handIn.File && other.Source == handIn.Source }
		if len(c.handIns) == mostHandIns {
			c.notify(text.M("class.too-many", text.N("most", mostHandIns)), true)
		} else if !slices.ContainsFunc(c.handIns, same) {
			c.handIns = append(c.handIns, handIn)
		}
	}
	c.mark()
}

func (c *ClassResults) mark() {
	c.entries, c.stopped, c.progress = nil, false, engine.Progress{Total: 1}
	if len(c.handIns) == 0 {
		c.worker.Cancel()
		return
	}
	c.entries = c.knownLessons()
	lessons := make([]*lesson.Lesson, len(c.entries))
	for i, entry := range c.entries {
		lessons[i] = c.lessonOf(entry)
	}
	c.worker.Begin(func() { c.worker.Mark(c.handIns, lessons, c.reportTo(&c.progress)) })
}

func (c *ClassResults) work() {
	if c.worker.Busy() && c.spend(longSlice, c.worker.Continue) {
		c.stale = true
	}
}

func (c *ClassResults) stop() {
	c.worker.Cancel()
	c.stopped = true
}

func (c *ClassResults) status() vugu.Builder {
	switch {
	case c.worker.Busy():
		return c.progressBar(c.progress, c.stop)
	case c.stopped:
		return c.buttons(c.action("class.go-on", "", "", c.mark))
	case len(c.handIns) == 0:
		return nil
	}
	return c.words("class.replayed", text.N("n", len(c.handIns)))
}

func (c *ClassResults) pickButton() vugu.Builder {
	return &FileButton{App: c.App, ID: "class.pick", Accept: ".json,.md", Many: true, Limit: lesson.MaxProgressBytes, Take: c.take}
}

func (c *ClassResults) tableButtons() vugu.Builder {
	export := c.action("class.export", "", "", func() { c.download(classFile, spreadsheet.MediaType, spreadsheet.CSV(c.rows())) })
	export.Disabled = c.worker.Busy()
	empty := c.action("class.clear", "", "", func() {
		c.handIns = nil
		c.mark()
	})
	return c.buttons(export.onlyIf(len(c.handIns) > 0), empty.onlyIf(len(c.handIns) > 0))
}

var markColumns = []string{"confirmed", "unconfirmed", "helped", "hints", "right", "answered"}

// rows are the table, headings first. A cell holds one number, because a spreadsheet takes 3/4 for a date.
func (c *ClassResults) rows() [][]string {
	worked := slices.DeleteFunc(slices.Clone(c.entries), func(entry course.Entry) bool {
		return !slices.ContainsFunc(c.handIns, func(handIn *lesson.HandIn) bool {
			_, marked := handIn.Marks[entry.ID]
			return marked
		})
	})
	head := append([]string{c.t("class.column.learner")}, namesOf(markColumns, func(name string) string { return c.t("class.column." + name) })...)
	for _, entry := range worked {
		read := c.lessonOf(entry)
		head = append(head, c.t("class.column.lesson", text.S("name", read.Title.String()), text.N("steps", len(read.Steps))))
	}
	rows := [][]string{append(head, c.t("class.column.file"), c.t("class.column.remark"))}
	for _, handIn := range slices.SortedStableFunc(slices.Values(c.handIns), byLearner) {
		var total lesson.Mark
		var confirmed []string
		for _, entry := range worked {
			mark, marked := handIn.Marks[entry.ID]
			total, confirmed = total.Plus(mark), append(confirmed, when(marked, strconv.Itoa(mark.Confirmed)))
		}
		totals := namesOf([]int{total.Confirmed, total.Unconfirmed, total.Helped, total.Hints, total.Right, total.Answered},
			func(count int) string { return when(handIn.Err == nil, strconv.Itoa(count)) })
		rows = append(rows, slices.Concat([]string{shortened(handIn.Learner(), 100)}, totals, confirmed, []string{handIn.File, c.remark(handIn)}))
	}
	return rows
}

func byLearner(x, y *lesson.HandIn) int {
	return cmp.Compare(strings.ToLower(x.Learner()), strings.ToLower(y.Learner()))
}

func (c *ClassResults) remark(handIn *lesson.HandIn) string {
	switch unmarked := handIn.Unmarked(); {
	case handIn.Err != nil:
		return c.catalog.String(text.Of(handIn.Err))
	case c.stopped && (len(unmarked) > 0 || handIn.Marks == nil):
		return c.t("class.stopped")
	case len(unmarked) > 0:
		return c.t("class.unknown", text.S("lessons", shortened(strings.Join(unmarked, ", "), 100)))
	}
	return ""
}

// table waits for the end of the replay, since drawing a large one at every frame would slow that down.
func (c *ClassResults) table() vugu.Builder {
	if len(c.handIns) == 0 || c.worker.Busy() {
		return nil
	}
	table := &Table{ID: "class-table", Caption: c.t("class.open")}
	unconfirmed := 1 + slices.Index(markColumns, "unconfirmed")
	for i, row := range c.rows() {
		cells := make([]Cell, len(row))
		for j, words := range row {
			alarming := j == len(row)-1 || j == unconfirmed && words != "0"
			cells[j] = Cell{Text: words, Class: when(alarming, "bad")}
		}
		// On screen the remark comes early, where a wide table does not hide it.
		cells = slices.Insert(cells[:len(cells)-1], 1, cells[len(cells)-1])
		if i == 0 {
			table.Head = cells
		} else {
			table.Rows = append(table.Rows, cells)
		}
	}
	return table
}
