package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

const (
	codePlace = "code"
	editorID  = "code-editor"
	// draftKey starts the storage key of code that is being written. The value is the code itself.
	draftKey = "code-1:"
	// shownOutput is how many printed lines are shown under the editor.
	shownOutput = 6
)

// codeState is the code that is being written.
type codeState struct {
	// drafts are by key, and "" where there is none.
	drafts      map[string]string
	tabReleased bool
}

// codeFile is a file of the sandbox as it is being edited.
type codeFile struct {
	*App
	name string
	// task tells a lesson's file from the learner's own of that name. Its draft outlives a restart of the step.
	task string
}

func (f codeFile) key() string { return draftKey + f.task + ":" + f.name }

func (f codeFile) saved() (code string, exists bool) {
	code, err := f.sandbox.File(f.name)
	return engine.PlainCode(code), err == nil
}

// text is the draft, or else the file, or else a handler to start from.
func (f codeFile) text() string {
	draft, known := f.code.drafts[f.key()]
	if !known {
		draft, _ = f.host.Load(f.key())
		f.remember(draft)
	}
	if code, exists := f.saved(); draft != "" || exists {
		return cmp.Or(draft, code)
	}
	return "def handle(record, state):\n    # " + f.t("code.starter") + "\n" +
		"    key = record.key or \"no key\"\n    state[key] = state.get(key, 0) + 1\n    print(record.offset, record.value)\n"
}

func (f codeFile) remember(draft string) {
	if f.code.drafts == nil {
		f.code.drafts = map[string]string{}
	}
	f.code.drafts[f.key()] = draft
}

func (f codeFile) setDraft(draft string) {
	f.remember(draft)
	_ = f.host.Store(f.key(), draft) // Without storage the draft still lasts as long as the page.
}

// edit keeps an emptied editor apart from one with no draft.
func (f codeFile) edit(code string) { f.setDraft(cmp.Or(code, "\n")) }

func (f codeFile) unsaved() bool {
	code, exists := f.saved()
	return !exists || strings.TrimSuffix(code, "\n") != strings.TrimSuffix(f.text(), "\n")
}

// savingBefore puts the writing of the file in front of a line, if it has changed.
func (f codeFile) savingBefore(line string) string {
	if !f.unsaved() {
		return line
	}
	return engine.WriteLine(f.name, f.text(), line)
}

// settle drops a draft that has been saved, so that the editor follows the file again.
func (f codeFile) settle() {
	if f.task == "" && !f.unsaved() {
		f.setDraft("")
	}
}

func (f codeFile) editor(place string, faultLine int, submit func()) vugu.Builder {
	if problem := f.problems[place]; problem != nil {
		faultLine = engine.FaultLine(problem.Message)
	}
	change := func(code string) {
		f.edit(code)
		delete(f.problems, place)
	}
	return &Editor{App: f.App, ID: editorID, Label: f.name, Text: f.text(), Change: change, Submit: submit, ErrorLine: faultLine}
}

// CodePanel edits a file, runs it, and shows what came of that.
type CodePanel struct {
	codeFile
	// adopter is a consumer that is to start using the file.
	adopter string
	// cases and trials are set for a function that a lesson tests.
	cases  []engine.Case
	trials []view.Trial
}

func (a *App) openHandler(group *view.Group, consumer *view.Consumer) {
	panel := &CodePanel{codeFile: codeFile{App: a, name: valueOf(consumer.Options, "handler")}}
	if panel.name == "" {
		panel.name, panel.adopter = a.newCodeName(group.Name), consumer.Name
	}
	delete(a.problems, codePlace)
	a.openSheet(text.M("code.title", text.S("name", consumer.Name)), panel)
}

func (a *App) codeNames() (names []string) {
	for _, file := range a.sandbox.Files() {
		if strings.HasSuffix(file.Name, ".py") || strings.HasSuffix(file.Name, ".star") {
			names = append(names, file.Name)
		}
	}
	return names
}

func (a *App) newCodeName(stem string) string {
	name, taken := stem+".py", a.codeNames()
	for n := 2; slices.Contains(taken, name); n++ {
		name = stem + "-" + decimal(n) + ".py"
	}
	return name
}

// codeTask is the editor of a lesson's step. During "Show me" it shows the solution, and the learner's draft waits.
func (c *Player) codeTask() vugu.Builder {
	if c.step.Layout.Code == "" {
		return nil
	}
	task := taskOf(c.session.Lesson().ID, c.session.Index()) + when(c.session.Showing(), "/shown")
	return &CodePanel{codeFile: codeFile{c.App, c.step.Layout.Code, task}, cases: c.step.Cases(), trials: c.session.Trials()}
}

// users are the consumers that run the file.
func (c *CodePanel) users() (users []view.Consumer) {
	for _, group := range c.stage.Groups {
		for _, consumer := range group.Consumers {
			if valueOf(consumer.Options, "handler") == c.name || consumer.Name == c.adopter {
				users = append(users, consumer)
			}
		}
	}
	return users
}

// run saves the file and restarts its consumers, which read it only when they start.
func (c *CodePanel) run() {
	if _, busy := c.running(codePlace); busy {
		return
	}
	restarts := namesOf(c.users(), func(user view.Consumer) string {
		builtIn := ""
		for _, flag := range []string{"sum", "dedupe"} {
			builtIn = spaced(builtIn, when(valueOf(user.Options, flag) != "", engine.Option(flag, "")))
		}
		return spaced(engine.Line("consumer", "restart", user.Name), builtIn, when(user.Name == c.adopter, engine.Option("handler", c.name)))
	})
	c.press(codePlace, engine.WriteLine(c.name, c.text(), strings.Join(restarts, " && ")), c.settle)
}

// outcome is what the saved code last printed, and the error that it met.
func (c *CodePanel) outcome() (printed []string, fault view.CodeFault) {
	for _, trial := range c.trials {
		if printed = append(printed, trial.Printed...); fault.Problem.IsZero() {
			fault = trial.Fault
		}
	}
	code, _ := c.saved()
	for _, user := range c.users() {
		handler := c.sandbox.Handler(user.Name)
		if printed = append(printed, handler.Printed...); fault.Problem.IsZero() && handler.Code == code {
			fault = handler.Fault
		}
	}
	return printed[max(len(printed)-shownOutput, 0):], fault
}

func (c *CodePanel) field() vugu.Builder {
	_, fault := c.outcome()
	return c.editor(codePlace, when(!c.unsaved(), fault.Line), c.run)
}

func (c *CodePanel) problem() vugu.Builder {
	_, fault := c.outcome()
	if pressed := c.problemAt(codePlace); pressed != nil || fault.Problem.IsZero() {
		return pressed
	}
	return &Problem{App: c.App, Message: fault.Message(c.name)}
}

func (c *CodePanel) output() string {
	printed, _ := c.outcome()
	return strings.Join(printed, "\n")
}

func (c *CodePanel) runButtons() vugu.Builder {
	_, exists := c.saved()
	run := c.action(cmp.Or(when(c.cases != nil, "code.test"), "code.run"), "", "", c.run).as("primary")
	return c.buttons(run, c.action("code.revert", "", "", func() { c.setDraft("") }).as("link").onlyIf(exists && c.unsaved()))
}

func (c *CodePanel) verdict(trial view.Trial) string {
	return cmp.Or(when(!trial.Fault.Problem.IsZero(), c.t("code.case.error")), trial.Got)
}
