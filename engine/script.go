package engine

import (
	"fmt"

	"kafkasandbox/engine/internal/journal"
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/text"
)

// MaxScriptEvents is how many events one script, or one typed line at full speed, may simulate. It is just enough for
// a million records that are sent one by one and read by a group.
const MaxScriptEvents = 12_000_000

// MaxScriptBytes is the length of the longest script.
const MaxScriptBytes = shell.MaxScriptBytes

// RunID names a script, or one press of a button.
type RunID = shell.RunID

// Outcome is how a script or a button's line went.
type Outcome struct {
	// Done is false while it runs, and the rest is then empty. A run that is no longer remembered is done and not OK.
	Done, OK       bool
	Stdout, Stderr string
	// Cause says why it failed, at Line of the script Name.
	Cause      text.Message
	Line       int
	Name       string
	Statements []Statement
}

// Statement is one top-level statement that a script reached.
type Statement struct {
	Line           int
	Source         string
	Stdout, Stderr string
	// KafkaStderr is Stderr without the sandbox's own advice and errors.
	KafkaStderr string
	// Status is the exit status before any ! in front of it.
	Status              int
	Negated, Background bool
}

// ErrorLine is "FILE:LINE: cause", or empty if nothing failed.
func (o Outcome) ErrorLine() string {
	if o.Cause.IsZero() {
		return ""
	}
	return fmt.Sprintf("%s:%d: %s", o.Name, o.Line, o.Cause.Error())
}

// Output is the standard output, followed by the error line if there is one.
func (o Outcome) Output() string {
	if o.Cause.IsZero() {
		return o.Stdout
	}
	return o.Stdout + o.ErrorLine() + "\n"
}

// Press runs a button's line at once, even if the terminal that shows it is busy. It stops at the first failure.
func (s *Sandbox) Press(id TerminalID, line string) RunID {
	result, _ := s.apply(journal.Entry{Kind: journal.Press, Terminal: id, Text: line}) // A failure is in its outcome.
	return result.Run
}

// Start begins a script, which shows in no terminal. Continue runs it.
func (s *Sandbox) Start(name, script string) RunID {
	s.driver.scriptEvents = 0
	result, _ := s.apply(journal.Entry{Kind: journal.Script, Name: name, Text: script}) // A failure is in its outcome.
	return result.Run
}

// Continue runs the clock at full speed until the run ends or the budget of events is spent.
func (s *Sandbox) Continue(id RunID, budget int) (done bool) {
	for run := s.shell.Run(id); run != nil && !run.Done; {
		// Stopping exactly at the limit makes the outcome the same for any budget.
		allowed := min(budget, s.driver.eventLimit-s.driver.scriptEvents)
		left := allowed
		switch {
		case s.shell.Stuck(id):
			s.cancel(id, journal.WaitsForUser)
		case s.silent():
			s.cancel(id, journal.Stalled)
		case s.driver.scriptEvents >= s.driver.eventLimit:
			s.cancel(id, journal.TooMuchWork)
		case budget <= 0:
			return false
		case !s.runOnce(s.silenceEnds(), &left) && left > 0:
			s.cancel(id, journal.Stalled)
		}
		budget -= allowed - left
		s.driver.scriptEvents += allowed - left
	}
	return true
}

// Reached is the line that a script is running, and the line of its last statement.
func (s *Sandbox) Reached(id RunID) (line, last int) {
	if run := s.shell.Run(id); run != nil && len(run.Results) > 0 {
		statements := run.Program.Statements
		return statements[len(run.Results)-1].Line, statements[len(statements)-1].Line
	}
	return 0, 0
}

// Run runs a whole script at full speed, on the world as it stands.
func (s *Sandbox) Run(name, script string) Outcome {
	const slice = 1 << 20
	id := s.Start(name, script)
	for !s.Continue(id, slice) {
	}
	return s.Outcome(id)
}

// LastScript is the script that was started last, or 0.
func (s *Sandbox) LastScript() RunID { return s.shell.LastScript() }

// Cancel interrupts a script or a button's line.
func (s *Sandbox) Cancel(id RunID) { s.cancel(id, "") }

func (s *Sandbox) cancel(id RunID, limit string) {
	if run := s.shell.Run(id); run != nil && !run.Done {
		_, _ = s.apply(journal.Entry{Kind: journal.Cancel, Run: id, Name: limit}) // Cancelling cannot be refused.
	}
}

// Outcome says how a run went. A script is remembered until the next one starts, and a button for the next thirty.
func (s *Sandbox) Outcome(id RunID) Outcome {
	run := s.shell.Run(id)
	if run == nil || !run.Done {
		return Outcome{Done: run == nil}
	}
	outcome := Outcome{Done: true, OK: run.Cause.IsZero(), Cause: run.Cause, Line: run.Line, Name: run.Name}
	var stdout, stderr []string
	outcome.Stdout, stdout = run.Output(false)
	outcome.Stderr, stderr = run.Output(true)
	kafkaStderr := run.KafkaStderr()
	for i, result := range run.Results {
		statement := &run.Program.Statements[i]
		outcome.Statements = append(outcome.Statements, Statement{
			Line: statement.Line, Source: statement.Source, Stdout: stdout[i], Stderr: stderr[i], KafkaStderr: kafkaStderr[i],
			Status: result.Status, Negated: result.Negated, Background: statement.Background,
		})
	}
	return outcome
}
