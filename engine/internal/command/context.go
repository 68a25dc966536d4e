package command

import (
	"fmt"
	"io"

	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

// Context is a command's view of the sandbox during one call. It is never stored.
type Context struct {
	World          *world.World
	Stdin          *Input
	Stdout, Stderr io.Writer
	Host
	// Attended is true when someone can press Ctrl-C: the command was typed at a prompt. Background is true after
	// `&`. A console consumer with no limit ends once it has caught up only if both are false.
	Attended, Background bool
	// Waiting is cleared before each call, so a command states it again each time.
	Waiting Waiting
}

// Host is what the shell does for a command.
type Host interface {
	// ReadFile returns a file's content, or an error that names the nearest file.
	ReadFile(name string) (string, error)
	// Say prints a line of the sandbox's own words, in the learner's language, on standard output.
	Say(message text.Message)
	// Warn does the same on standard error.
	Warn(message text.Message)
	// ReplaceWorld starts afresh, ending every other command.
	ReplaceWorld(fresh *world.World)
	// BackgroundJobs counts the jobs that `wait` waits for, and says whether only a user could end them all.
	BackgroundJobs() (count int, openEnded bool)
}

// Waiting is what a running command waits for, apart from a change in the world.
type Waiting struct {
	// Until is when it wants its next Step at the latest, or sim.Never.
	Until sim.Time
	// OpenEnded says that only the user can end it, so that it neither keeps a paused clock running nor can be
	// hurried: a console consumer with no limit, or a console producer that has sent all that was typed.
	OpenEnded bool
	// Prompt is shown before what is typed, when the command reads from the terminal.
	Prompt string
	// Jump says that nobody wants to watch this wait, as with sleep.
	Jump bool
	// Asleep says that nothing before Until concerns it, which spares it a Step at every change.
	Asleep bool
	// Work is what this step spent on a slice of long work, counted in simulated events, and Progress how far that is.
	Work     int
	Progress Progress
}

// WakeAt asks for a Step at a future time. The earliest request of one call counts.
func (c *Context) WakeAt(at sim.Time) { c.Waiting.Until = min(c.Waiting.Until, at) }

// Print writes to standard output. The shell enforces the limit on output, so writing cannot fail.
func (c *Context) Print(words string) { _, _ = io.WriteString(c.Stdout, words) }

// Println writes one line to standard output.
func (c *Context) Println(line string) { c.Print(line + "\n") }

// Printf formats to standard output.
func (c *Context) Printf(format string, values ...any) {
	_, _ = fmt.Fprintf(c.Stdout, format, values...)
}

// Errorln writes one line to standard error.
func (c *Context) Errorln(line string) { _, _ = io.WriteString(c.Stderr, line+"\n") }
