package ui

import (
	"math"
	"slices"
	"strconv"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
)

const (
	screenID      = "terminal-screen"
	promptID      = "terminal-input"
	terminalPlace = "terminal"
	linesAtFirst  = 150
	// nearEnd is how many pixels from the end still count as following the output.
	nearEnd = 24
)

// consoleState is what the page adds to the sandbox's terminals.
type consoleState struct {
	current engine.TerminalID
	prompts map[engine.TerminalID]*prompt
	// moreLines is how much more of the scrollback the learner has asked for.
	moreLines  int
	drawnLines int64
	// follow scrolls to the end, even if the learner had scrolled away from it.
	follow bool
}

func newConsoleState(sandbox *engine.Sandbox) consoleState {
	return consoleState{current: sandbox.Terminals()[0], prompts: map[engine.TerminalID]*prompt{}, follow: true}
}

// Terminal shows the sandbox's terminals, one at a time.
type Terminal struct {
	*App
	state engine.Terminal
	lines []engine.TerminalLine
}

// Compute runs before each build.
func (c *Terminal) Compute() {
	c.state = c.sandbox.Terminal(c.console.current)
	c.lines = c.sandbox.Scrollback(c.console.current, linesAtFirst+c.console.moreLines)
}

// followConsole keeps the newest output in sight, unless the learner is reading further up.
func (a *App) followConsole() {
	console := &a.console
	if a.sandbox.Terminal(console.current).ID == 0 { // It is not open at the moment to which the sandbox was rewound.
		console.current = a.sandbox.Terminals()[0]
	}
	lines := a.sandbox.Terminal(console.current).Lines
	if lines != console.drawnLines && !console.follow {
		scroll := a.host.Scroll(screenID)
		console.follow = scroll.MaxTop-scroll.Top < nearEnd
	}
	if console.follow {
		a.afterRender = append(a.afterRender, func() { a.host.ScrollTo(screenID, 0, math.Inf(1)) })
	}
	console.drawnLines, console.follow = lines, false
}

func (a *App) showTerminal(id engine.TerminalID) {
	a.console.current, a.console.moreLines, a.console.follow = id, 0, true
	a.later(func() { a.host.Focus(promptID) })
}

func (a *App) openTerminal() {
	id, err := a.sandbox.OpenTerminal()
	if err != nil {
		a.problems[terminalPlace] = &Problem{Message: text.Of(err)}
		return
	}
	a.showTerminal(id)
}

func (a *App) closeTerminal() {
	closing := a.console.current
	index := slices.Index(a.sandbox.Terminals(), closing)
	a.sandbox.CloseTerminal(closing)
	delete(a.console.prompts, closing)
	a.showTerminal(a.sandbox.Terminals()[max(index-1, 0)])
}

func (c *Terminal) tabLabel(index int, id engine.TerminalID) string {
	label := c.t("terminal.title")
	if len(c.sandbox.Terminals()) > 1 {
		label += " " + strconv.Itoa(index+1)
	}
	return dotted(label, when(c.sandbox.Terminal(id).Busy, c.t("terminal.busy")))
}

func (c *Terminal) tabButtons() vugu.Builder {
	return c.buttons(
		c.action("terminal.open", "", "", c.openTerminal).as("quiet").withIcon("plus"),
		c.action("terminal.close", "", "", c.closeTerminal).as("quiet").withIcon("close").onlyIf(c.state.ID != engine.FirstTerminal),
	)
}

func (c *Terminal) runButtons() vugu.Builder {
	id := c.state.ID
	return c.buttons(
		c.action("terminal.hurry", "", "", c.hurry).onlyIf(c.sandbox.NeedsClock()),
		c.action("terminal.end-input", "", "", func() { c.sandbox.EndInput(id) }).onlyIf(c.state.Reading),
		c.action("terminal.interrupt", "", "", c.interrupt).onlyIf(c.state.Busy || c.state.Continuing || c.state.Background > 0),
		c.action("terminal.help", "", "", c.help).onlyIf(!c.state.Busy),
	)
}

// help makes room first, because the list of commands is long.
func (c *Terminal) help() {
	c.dock.tall = true
	c.press(terminalPlace, "help", nil)
}

// earlier counts the lines above those that are shown.
func (c *Terminal) earlier() int64 {
	if len(c.lines) < linesAtFirst+c.console.moreLines {
		return 0
	}
	return c.state.Lines - int64(len(c.lines))
}

func (c *Terminal) moreButton() vugu.Builder {
	more := c.action("terminal.more", "", "", func() { c.console.moreLines += 4 * linesAtFirst })
	return c.button(more.as("link").onlyIf(c.earlier() > c.state.Dropped))
}

func (c *Terminal) lineClass(line *engine.TerminalLine) string {
	switch {
	case line.Kind == engine.CommandLine, line.Kind == engine.InputLine:
		return "text command"
	case line.Kind == engine.ErrorOutputLine:
		return "text error"
	case !line.Message.IsZero():
		return classes("text prose", when(line.Text != "", "entry"))
	}
	return "text"
}

func (c *Terminal) lineText(line *engine.TerminalLine) string {
	if line.Message.IsZero() {
		return line.Prompt + line.Text
	}
	return line.Text + c.catalog.String(line.Message)
}

// focusPrompt lets a click anywhere start typing, but not the click that ends a selection.
func (c *Terminal) focusPrompt() {
	if !c.host.HasSelection() {
		c.host.Focus(promptID)
	}
}
