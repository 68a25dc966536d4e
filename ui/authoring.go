package ui

import (
	"cmp"
	_ "embed"
	"errors"
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/course"
	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/text"
)

const (
	lessonSourceID = "lesson-source"
	lessonMarkID   = "lesson-mark"
	// mostLeftOut is how many of the commands that a set-up leaves out are named.
	mostLeftOut = 5
)

// lessonTemplate is a new lesson. Each {name} stands for the catalogue's template.name.
//
//go:embed lesson-template.md
var lessonTemplate string

// Authoring is "Write a lesson": the text, and beside it the step that was edited last.
type Authoring struct {
	*App
	draft *lessonDraft
	// read is the last text that parsed, and step the index of the step that is previewed.
	read *lesson.Lesson
	step int

	worker   lesson.Worker
	progress engine.Progress
	// failure is what the last check found, and news what else there is to tell. An edit clears both.
	failure error
	news    text.Message
	// forked is set once another tab has changed the same draft.
	forked bool
}

func (a *App) newLessonText() string {
	var pairs []string
	for _, name := range strings.Fields("title summary step text question right wrong goal label hint afterwards") {
		pairs = append(pairs, "{"+name+"}", a.t("template."+name))
	}
	return strings.NewReplacer(pairs...).Replace(lesson.Cleaned(lessonTemplate))
}

// writeLesson starts a draft, which is kept from its first edit on.
func (a *App) writeLesson(source string) {
	draft := &lessonDraft{}
	draft.set(source)
	a.openAuthoring(draft)
}

func (a *App) openAuthoring(draft *lessonDraft) {
	page := &Authoring{App: a, draft: draft}
	page.reread()
	if a.openPage(page); draft.problem != nil {
		page.goToMark()
	}
}

func (a *App) isWriting(draft *lessonDraft) bool {
	page, _ := a.lessons.page.(*Authoring)
	return page != nil && page.draft == draft || a.lessons.trying != nil && a.lessons.trying.draft == draft
}

func (c *Authoring) reread() {
	if c.draft.problem == nil {
		c.read, _ = c.draft.entry.Read(course.Language) // It has just parsed.
		c.step = min(c.step, len(c.read.Steps)-1)
	}
}

func (c *Authoring) change(source string) {
	line := firstDifferentLine(c.draft.source, source)
	c.stop()
	c.draft.set(source)
	c.failure, c.news, c.forked = nil, text.Message{}, c.saveDraft(c.draft) || c.forked
	if c.reread(); c.draft.problem == nil {
		c.previewLine(line)
	}
}

func firstDifferentLine(before, after string) int {
	same := 0
	for same < min(len(before), len(after)) && before[same] == after[same] {
		same++
	}
	return strings.Count(after[:same], "\n") + 1
}

func (c *Authoring) previewLine(line int) {
	for i, step := range c.read.Steps {
		if i == 0 || step.Line <= line {
			c.step = i
		}
	}
}

func (c *Authoring) begin(job func()) {
	c.failure, c.news, c.progress = nil, text.Message{}, engine.Progress{Total: 1}
	c.worker.Begin(job)
}

func (c *Authoring) work() {
	if c.worker.Busy() && c.spend(longSlice, c.worker.Continue) {
		c.stop()
	}
}

func (c *Authoring) stop() {
	c.worker.Cancel()
	c.progress, c.stale = engine.Progress{}, true
}

func (c *Authoring) check() {
	if c.draft.problem != nil {
		return
	}
	c.begin(func() {
		c.failure = c.worker.Check(c.read, engine.DefaultSeed, course.Terms(), c.reportTo(&c.progress))
		if c.failure == nil {
			c.news = text.M("author.passed", text.N("seeds", lesson.Seeds))
		} else {
			c.previewLine(c.mistake().Line)
			c.goToMark()
		}
	})
}

// reportTo keeps a progress bar up with a job.
func (a *App) reportTo(progress *engine.Progress) func(done, rounds int) {
	return func(done, rounds int) {
		*progress, a.stale = engine.Progress{Done: int64(done), Total: int64(rounds)}, true
	}
}

// addOwnWorld adds a step that starts from the teacher's sandbox. In a new lesson it takes the example's place.
func (c *Authoring) addOwnWorld() {
	sandbox := c.sandbox
	if c.lessons.session != nil {
		sandbox = c.lessons.own.scene.sandbox
	}
	kept := sandbox.Journal()
	var source string
	var leftOut []string
	c.begin(func() {
		var script string
		script, leftOut = c.worker.Capture(kept)
		if source = c.draft.source; source == c.newLessonText() {
			source, _, _ = strings.Cut(source, "\n## ")
		}
		source = strings.Join([]string{
			strings.TrimSpace(source), "## " + c.t("template.own-step"), c.t("template.text"), "### Setup", lesson.Fenced(script),
			"### Show", "- panels: all\n- controls: all\n- details: all\n",
		}, "\n\n")
		// An edit ends any job, so it has to wait until this one is over.
		c.later(func() { c.takeStep(source, leftOut) })
	})
}

func (c *Authoring) takeStep(source string, leftOut []string) {
	c.change(source)
	if c.draft.problem == nil {
		c.step = len(c.read.Steps) - 1
	}
	c.goToMark()
	if c.news = text.M("author.added"); len(leftOut) > 0 {
		named := namesOf(leftOut[:min(len(leftOut), mostLeftOut)], func(line string) string { return shortened(line, 60) })
		c.news = text.M("author.added.partly", text.N("n", len(leftOut)), text.S("lines", strings.Join(named, "; ")))
	}
}

// try plays the previewed step, and keeps it out of the author's own progress.
func (c *Authoring) try() {
	c.stop()
	c.lessons.wantsFocus = true
	c.openLesson(c.draft.entry, lesson.Progress{c.draft.entry.ID: {At: c.step}})
	c.lessons.trying = c
}

func (c *Authoring) share() {
	entry := c.draft.entry
	c.forked = c.saveDraft(c.draft) || c.forked // Results can be replayed only with the lesson at hand.
	c.openSheet(text.M("author.share"), c.shareLink(lessonLink(entry), entry.File, entry.Source))
}

func (c *Authoring) toolButtons() vugu.Builder {
	needsLesson := func(id string, do func()) Action {
		action := c.action(id, "", "", do)
		action.Disabled = c.draft.problem != nil
		return action
	}
	download := func() {
		c.download(fileName(c.draft.title(), "lesson")+lessonFileEnding, plainText, []byte(c.draft.source))
	}
	return c.buttons(
		needsLesson("author.check", c.check).as("primary"), needsLesson("author.try", c.try), needsLesson("author.share", c.share),
		c.action("author.download", "", "", download), c.action("author.own-world", "", "", c.addOwnWorld),
		c.action("author.help", "", "", c.openFormatHelp).as("link"),
	)
}

func (a *App) openFormatHelp() {
	list := func(name string, parts []string) text.Arg { return text.S(name, strings.Join(parts, ", ")) }
	var blocks []vugu.Builder
	for _, topic := range strings.Fields("steps setup question goals names solution show text") {
		blocks = append(blocks, a.words("author.help."+topic,
			list("panels", lesson.Panels), list("controls", lesson.Controls), list("details", lesson.Details)))
	}
	a.openSheet(text.M("author.help"), &Stack{blocks})
}

// Stack shows components one under another.
type Stack struct{ Parts []vugu.Builder }

// mistake is zero if there is none.
func (c *Authoring) mistake() lesson.Problem {
	problem, _ := errors.AsType[lesson.Problem](cmp.Or(c.draft.problem, c.failure))
	return problem
}

// aroundMark cuts the text before and after the line with the mistake, or else the heading of the previewed step.
// Drawn unseen behind the field, the parts give it its height and find that line among the wrapped ones.
func (c *Authoring) aroundMark() []string {
	line := c.mistake().Line
	if line == 0 {
		line = c.read.Steps[c.step].Line
	}
	source, start := c.draft.source+"\n", 0
	for range min(line, strings.Count(source, "\n")) - 1 {
		start += strings.IndexByte(source[start:], '\n') + 1
	}
	end := start + strings.IndexByte(source[start:], '\n') + 1
	return []string{source[:start], source[start:end], source[end:]}
}

func (c *Authoring) goToMark() {
	c.later(func() {
		c.host.SetCaret(lessonSourceID, len(c.aroundMark()[0]))
		c.host.Focus(lessonSourceID)
		c.host.Reveal(lessonMarkID)
	})
}

func (c *Authoring) status() vugu.Builder {
	switch mistake := c.mistake(); {
	case c.worker.Busy():
		return c.progressBar(c.progress, c.stop)
	case mistake.Line > 0:
		return &Problem{App: c.App, Message: text.Of(mistake)}
	case !c.news.IsZero():
		return c.styled(c.news)
	case c.draft.saved():
		return c.words("author.saved")
	default:
		return c.words("author.new")
	}
}

func (c *Authoring) unsaved() bool {
	return slices.Contains(c.lessons.drafts, c.draft) && !c.draft.saved()
}

func (c *Authoring) onKey(event Event) {
	if event.Key() == "Enter" && (event.Ctrl() || event.Meta()) {
		event.PreventDefault()
		c.check()
	}
}
