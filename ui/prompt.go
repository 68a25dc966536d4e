package ui

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"kafkasandbox/engine"
)

// mostOffers is how many completions are listed, and describedOffers how many still come with their help.
const mostOffers, describedOffers = 60, 8

// prompt is the line being typed in one terminal.
type prompt struct {
	typed string
	// back is how many lines up the history the learner has gone, and unsent what they had typed before that.
	back   int
	unsent string
	offers []engine.Candidate
	// released lets the next Tab leave the terminal.
	released bool
}

func (a *App) prompt() *prompt {
	if a.console.prompts[a.console.current] == nil {
		a.console.prompts[a.console.current] = &prompt{}
	}
	return a.console.prompts[a.console.current]
}

func (p *prompt) set(typed string) { *p = prompt{typed: typed} }

// recall goes up the history by one line, or down by -1.
func (p *prompt) recall(history []string, step int) {
	if p.back == 0 {
		p.unsent = p.typed
	}
	p.back = min(max(p.back+step, 0), len(history))
	p.typed = p.unsent
	if p.back > 0 {
		// A one-line field would drop the line breaks and leave the backslashes.
		p.typed = strings.ReplaceAll(history[len(history)-p.back], "\\\n", "")
	}
}

// complete fills in as much as all candidates share, and gives the caret's new place.
func (p *prompt) complete(completion engine.Completion, caret int) int {
	if len(completion.Candidates) == 0 {
		return caret
	}
	shared := completion.Candidates[0].Text
	for _, candidate := range completion.Candidates {
		for !strings.HasPrefix(candidate.Text, shared) {
			_, size := utf8.DecodeLastRuneInString(shared)
			shared = shared[:len(shared)-size]
		}
	}
	p.offers = when(len(completion.Candidates) > 1, completion.Candidates)
	if p.offers == nil && !strings.HasSuffix(shared, "=") {
		shared += " "
	}
	if len(shared) < caret-completion.From {
		return caret
	}
	p.typed = p.typed[:completion.From] + shared + p.typed[caret:]
	return completion.From + len(shared)
}

func (a *App) enter(line string) {
	a.prompt().set("")
	a.console.follow = true
	a.sandbox.Enter(a.console.current, line)
}

func (a *App) interrupt() {
	a.prompt().set("")
	a.clock.chore = nil
	a.sandbox.Interrupt(a.console.current)
}

func (c *Terminal) onKey(event Event) {
	prompt := c.prompt()
	switch key := event.Key(); {
	case key == "Enter":
		c.enter(event.Value())
	case key == "ArrowUp":
		prompt.recall(c.sandbox.History(c.state.ID), 1)
	case key == "ArrowDown":
		prompt.recall(c.sandbox.History(c.state.ID), -1)
	case key == "Escape":
		prompt.offers, prompt.released = nil, true
	case key == "Tab" && !event.Shift() && !prompt.released && prompt.typed != "" && !c.state.Reading:
		prompt.typed = event.Value()
		caret := prompt.complete(c.sandbox.Complete(prompt.typed[:event.Caret()]), event.Caret())
		c.console.follow = true
		c.later(func() { c.host.SetCaret(promptID, caret) })
	case event.Ctrl() && event.Code() == "KeyC" && !c.host.HasSelection():
		c.interrupt()
	case event.Ctrl() && event.Code() == "KeyD":
		c.sandbox.EndInput(c.state.ID)
	default:
		return
	}
	event.PreventDefault()
}

// onPaste runs a pasted block, whose line breaks the field would drop.
func (c *Terminal) onPaste(event Event) {
	pasted := strings.ReplaceAll(event.PastedText(), "\r\n", "\n")
	if strings.Contains(pasted, "\n") {
		event.PreventDefault()
		c.enter(event.Value()[:event.Caret()] + strings.TrimSuffix(pasted, "\n") + event.Value()[event.Caret():])
	}
}

func (c *Terminal) placeholder() string {
	switch {
	case c.state.Reading:
		return c.t("terminal.reading")
	case c.state.Busy:
		return c.t("terminal.running")
	}
	return when(!c.state.Continuing, c.t("terminal.idle"))
}

// offers lists the completions: a few with their help, or many on one line.
func (c *Terminal) offers() (lines []string) {
	offers := c.prompt().offers
	for _, offer := range offers[:min(len(offers), mostOffers)] {
		if len(offers) <= describedOffers && !offer.Help.IsZero() {
			lines = append(lines, fmt.Sprintf("%-24s %s", offer.Text, c.catalog.String(offer.Help)))
		} else {
			lines = append(lines, offer.Text)
		}
	}
	if len(offers) > describedOffers {
		return []string{strings.Join(lines, "  ") + when(len(offers) > mostOffers, " …")}
	}
	return lines
}
