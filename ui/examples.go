package ui

import (
	"embed"
	"slices"
	"strings"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
)

const exampleParameter = "example"

// exampleScripts has one command a line. Each stream has a count, so that skipping days stays quick.
//
//go:embed examples
var exampleScripts embed.FS

// examples are in the order of their list. Each has a script, and the words example.NAME, .hint and .try. The page
// opens on the first, whose tour takes the place of .try.
var examples = []string{
	"parcels", "keys", "slow-consumer", "rebalance", "duplicates", "compaction", "replication", "lost-record", "transactions", "pipeline",
}

// exampleSandbox presses the lines as buttons would, so that the terminal shows how the example was made.
func exampleSandbox(name string) *engine.Sandbox {
	script, _ := exampleScripts.ReadFile("examples/" + name + ".sh") // A test opens every example.
	sandbox := engine.New(engine.DefaultSeed)
	for line := range strings.Lines(string(script)) {
		sandbox.Press(engine.FirstTerminal, strings.TrimSpace(line))
		for !sandbox.Hurry(eventsPerLook) {
		}
	}
	return sandbox
}

// openExample shows the example that the page opens on.
func (a *App) openExample() {
	a.replaceSandbox(exampleSandbox(examples[0]))
	a.tour = exampleTips
	a.draftOf(exampleProducer).key = "P-12"
}

func (a *App) openExampleNamed(name string) error {
	switch index := slices.Index(examples, name); {
	case index < 0:
		unknown := text.M("example.unknown", text.S("name", shortened(name, 60)), text.S("known", strings.Join(examples, ", ")))
		return text.Suggest(unknown, name, examples)
	case index == 0:
		a.openExample()
	default:
		a.replaceSandbox(exampleSandbox(name))
		a.announce(exampleNotice, text.M("example."+name+".try"))
	}
	return nil
}

func (a *App) examplesAction() Action { return a.action("examples.open", "", "", a.openExamples) }

func (a *App) openExamples() {
	body := &Choices{App: a, Intro: text.M("examples.intro")}
	for _, name := range examples {
		body.Rows = append(body.Rows, [2]Action{a.action("example."+name, "", "", func() {
			a.complain(a.openExampleNamed(name))
			a.keepChosen()
		})})
	}
	a.openSheet(text.M("examples.open"), body)
}
