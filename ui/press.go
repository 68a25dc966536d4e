package ui

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
)

// press is a control's command line that has not ended yet.
type press struct {
	run engine.RunID
	// place names where on the page its error belongs, such as a card's id.
	place string
	then  func()
	// pressedAt is the page's uptime at the click.
	pressedAt time.Duration
}

// patience is how long a control's line may run before the page says that it is waiting.
const patience = time.Second

// press shows a command line in the terminal and runs it. If it succeeds, then is called; it may be nil.
func (a *App) press(place, line string, then func()) {
	delete(a.problems, place)
	a.console.follow = true
	a.presses = append(a.presses, press{run: a.sandbox.Press(a.console.current, line), place: place, then: then, pressedAt: a.uptime})
}

// runs gives a control the job of running the command with these words.
func (a *App) runs(place string, words ...string) func() {
	return func() { a.press(place, engine.Line(words...), nil) }
}

// running gives the line that a control at this place has started, if it has not ended.
func (a *App) running(place string) (engine.RunID, bool) {
	for _, press := range a.presses {
		if press.place == place {
			return press.run, true
		}
	}
	return 0, false
}

func (a *App) settlePresses() {
	for _, pressed := range slices.Clone(a.presses) {
		outcome := a.sandbox.Outcome(pressed.run)
		if !outcome.Done {
			continue
		}
		a.forgetPress(pressed.run)
		if problem := problemOf(outcome); problem != nil {
			a.problems[pressed.place] = problem
		} else if pressed.then != nil {
			a.stage = a.sandbox.Stage()
			pressed.then()
		}
	}
}

// Problem is an error, shown where the action was.
type Problem struct {
	*App
	// Name is Kafka's name for it, if it has one.
	Name    string
	Message text.Message
	place   string
}

// problemOf finds what went wrong in a run. Some of Kafka's tools print an error and still exit with 0.
func problemOf(outcome engine.Outcome) *Problem {
	printed := outcome.Stdout + "\n" + outcome.Stderr
	problem := &Problem{Name: exceptionIn(printed + " " + outcome.ErrorLine()), Message: outcome.Cause}
	for line := range strings.Lines(printed) {
		if strings.HasPrefix(line, "Error") {
			problem.Message = text.Verbatim(strings.TrimSpace(line))
			return problem
		}
	}
	if problem.Name != "" {
		problem.Message = withoutPrefix(problem.Message, problem.Name+": ")
	}
	return when(!outcome.OK, problem)
}

// withoutPrefix takes an exception's name from the words that quote it, since it is shown above them.
func withoutPrefix(message text.Message, prefix string) text.Message {
	args := slices.Clone(message.Args)
	for i := range args {
		args[i].Text, args[i].Nested = strings.TrimPrefix(args[i].Text, prefix), slices.Clone(args[i].Nested)
		for j, nested := range args[i].Nested {
			args[i].Nested[j] = withoutPrefix(nested, prefix)
		}
	}
	return text.M(message.ID, args...)
}

// exceptionIn gives the last exception named in a tool's output, which is the root cause of those before it.
func exceptionIn(output string) (name string) {
	for word := range strings.FieldsFuncSeq(output, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if strings.HasSuffix(word, "Exception") && word != "Exception" {
			name = word
		}
	}
	return name
}

// problemAt shows the last error at a place, or that its line is taking long, or nothing.
func (a *App) problemAt(place string) vugu.Builder {
	problem := a.problems[place]
	if run, running := a.running(place); running && a.sandbox.Progress(run).Total > 0 {
		// A form has a Cancel of its own.
		return a.progressBar(a.sandbox.Progress(run), when(place != formPlace, func() { a.cancel(run) }))
	}
	if problem == nil {
		slow := func(pressed press) bool { return pressed.place == place && a.uptime-pressed.pressedAt > patience }
		// A skip is already as fast as it can be.
		if place == timePlace || !slices.ContainsFunc(a.presses, slow) {
			return nil
		}
		return a.buttons(a.action("press.hurry", place, "", a.hurry).as("link"))
	}
	problem.App, problem.place = a, place
	return problem
}

// explanation says in the learner's language what Kafka's error means.
func (c *Problem) explanation() vugu.Builder {
	id := "exception." + c.Name
	if !c.catalog.Has(id) {
		return nil
	}
	return c.words(id)
}

func (c *Problem) dismissButton() vugu.Builder {
	dismiss := c.action("problem.dismiss", c.place, "", func() { delete(c.problems, c.place) })
	return c.button(dismiss.as("quiet").withIcon("close").onlyIf(c.place != ""))
}

// cancel stops a control's line. The learner asked for that, so it is no error.
func (a *App) cancel(run engine.RunID) {
	a.sandbox.Cancel(run)
	a.forgetPress(run)
}

func (a *App) forgetPress(run engine.RunID) {
	a.presses = slices.DeleteFunc(a.presses, func(pressed press) bool { return pressed.run == run })
	a.stale = true
}
