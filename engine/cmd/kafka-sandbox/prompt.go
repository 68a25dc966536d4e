package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"time"

	"kafkasandbox/engine"
)

const (
	terminal = engine.FirstTerminal
	// slice is how many events run between two looks at Ctrl-C.
	slice = 50_000
	frame = 50 * time.Millisecond
)

// prompt joins the real terminal to the sandbox's. The clock stands still at the shell's prompt, hurries for a line
// that needs it, and keeps real time for one that only the user can end.
type prompt struct {
	*invocation
	sandbox *engine.Sandbox
	// shown is the last line that was printed, and prompted says that a prompt follows it.
	shown    engine.TerminalLine
	prompted bool
}

func runPrompt(in *invocation) int {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	say(in.stderr, "Kafka Sandbox. Type help to list the commands; Ctrl-D leaves.\n")
	(&prompt{invocation: in, sandbox: in.sandboxIn(".")}).run(interrupts)
	return 0
}

func (p *prompt) run(interrupts <-chan os.Signal) {
	typed := readLines(p.stdin)
	for {
		hurried := p.sandbox.Hurry(slice)
		p.showOutput()
		state := p.sandbox.Terminal(terminal)
		var lines <-chan typedLine
		var tick <-chan time.Time
		if !hurried {
			tick = time.After(0)
		} else if state.Busy {
			tick = time.After(frame)
		}
		if hurried && (!state.Busy || state.Reading) {
			lines = typed
			p.showPrompt(state.Prompt)
		}
		select {
		case <-interrupts:
			p.sandbox.Interrupt(terminal)
			p.endPromptLine()
		case <-tick:
			if hurried {
				p.sandbox.Advance(frame, slice)
			}
		case line := <-lines:
			if leaves := p.take(line, state); leaves {
				return
			}
		}
	}
}

func (p *prompt) take(line typedLine, state engine.Terminal) (leaves bool) {
	if !line.endOfInput {
		p.prompted = false
		p.sandbox.Enter(terminal, line.text)
		return false
	}
	p.endPromptLine()
	p.sandbox.EndInput(terminal)
	return !state.Reading && !state.Continuing
}

func (p *prompt) showPrompt(words string) {
	if !p.prompted {
		say(p.stderr, words)
		p.prompted = true
	}
}

func (p *prompt) endPromptLine() {
	say(p.stderr, "\n")
	p.prompted = false
}

// showOutput prints what is new. The real terminal has already shown what was typed.
func (p *prompt) showOutput() {
	for _, line := range p.sandbox.Scrollback(terminal, int(p.sandbox.Terminal(terminal).Lines-p.shown.Number)+1) {
		words := line.Text
		if line.Number == p.shown.Number {
			if words = strings.TrimPrefix(words, p.shown.Text); words == "" {
				continue
			}
		} else if !line.Message.IsZero() {
			words = line.Message.Error()
		}
		if missed := line.Number - p.shown.Number - 1; missed > 1 {
			say(p.stderr, fmt.Sprintf("(%d lines are left out; `kafka-sandbox run` prints them all)\n", missed))
		}
		if p.shown = line; line.Kind == engine.OutputLine {
			say(p.stdout, words+"\n")
		} else if line.Kind == engine.ErrorOutputLine {
			say(p.stderr, words+"\n")
		}
	}
}

type typedLine struct {
	text       string
	endOfInput bool
}

// readLines goes on after the end of input, as a terminal does after Ctrl-D.
func readLines(stdin io.Reader) <-chan typedLine {
	lines := make(chan typedLine)
	go func() {
		for reader := bufio.NewReader(stdin); ; {
			line, err := reader.ReadString('\n')
			if line != "" {
				lines <- typedLine{text: line}
			}
			if err != nil {
				lines <- typedLine{endOfInput: true}
			}
		}
	}()
	return lines
}
