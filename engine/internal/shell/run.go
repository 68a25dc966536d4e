package shell

import (
	"slices"
	"strings"

	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// keptRuns is how many buttons' outcomes can still be asked for.
const keptRuns = 32

// RunID names a script, or a press of a button.
type RunID int64

// Run is a script or a button's line: it stops at the first statement that fails, and its outcome is kept.
type Run struct {
	ID      RunID
	Name    string
	Program *Program
	// Results has one entry for each statement reached.
	Results []Result
	Done    bool
	// Cause says why it failed, at Line.
	Cause text.Message
	Line  int

	terminal TerminalID
	output   sim.AppendOnly[piece]
	size     int
}

// Result is how a statement ended.
type Result struct {
	// Status is that of its last pipeline, before any ! in front of it.
	Status  int
	Negated bool
}

type piece struct {
	statement int
	isError   bool
	text      string
	// ownWords marks the sandbox's advice and errors, as against what Kafka would print.
	ownWords bool
}

// Run finds a run that is still remembered, or nil.
func (s *State) Run(id RunID) *Run {
	for _, run := range slices.Backward(s.runs) {
		if run.ID == id {
			return run
		}
	}
	return nil
}

// LastScript is the script that was started last, or 0.
func (s *State) LastScript() RunID {
	for _, run := range slices.Backward(s.runs) {
		if run.terminal == 0 {
			return run.ID
		}
	}
	return 0
}

// Press shows a button's line in a terminal and runs it, whatever else that terminal is doing.
func (s *Shell) Press(id TerminalID, line string) RunID {
	terminal := s.Terminal(id)
	if terminal == nil {
		terminal = s.terminals[0]
	}
	prompt := commandPrompt
	for part := range strings.Lines(line) {
		terminal.add(Line{Kind: CommandLine, Prompt: prompt, Text: strings.TrimRight(part, "\r\n")})
		prompt = continuationPrompt
	}
	terminal.remember(line)
	return s.startRun(&Run{terminal: terminal.ID, Program: Parse(line)})
}

// StartScript runs a script that shows in no terminal.
func (s *Shell) StartScript(name, script string) RunID {
	s.runs = slices.DeleteFunc(s.runs, func(old *Run) bool { return old.Done && old.terminal == 0 })
	return s.startRun(&Run{Name: name, Program: Parse(script)})
}

func (s *Shell) startRun(run *Run) RunID {
	if len(s.runs) >= keptRuns {
		if oldest := slices.IndexFunc(s.runs, func(old *Run) bool { return old.Done && old.terminal != 0 }); oldest >= 0 {
			s.runs = slices.Delete(s.runs, oldest, oldest+1)
		}
	}
	s.lastRun++
	run.ID = s.lastRun
	s.runs = append(s.runs, run)
	s.jobs = append(s.jobs, &job{terminal: run.terminal, run: run.ID, program: run.Program, end: len(run.Program.Statements)})
	s.Settle()
	return run.ID
}

// Cancel interrupts a run. The cause may be zero, for a plain interruption.
func (s *Shell) Cancel(id RunID, cause text.Message) {
	if main := s.mainJob(id); main != nil {
		s.abandon(main, cause)
		s.Settle()
	}
}

// Stuck reports that a run waits for something that only a user could end.
func (s *State) Stuck(id RunID) bool {
	main := s.mainJob(id)
	return main != nil && main.pace() == Resting
}

func (s *State) mainJob(id RunID) *job {
	for _, job := range s.jobs {
		if job.run == id && id != 0 && !job.background && !job.over {
			return job
		}
	}
	return nil
}

// endRun ends what the run started. A button's background jobs pass to its terminal, where Ctrl-C can reach them.
func (s *Shell) endRun(run *Run, line int, cause text.Message) {
	if run.Done {
		return
	}
	run.Done, run.Line, run.Cause = true, line, cause
	for _, job := range s.jobs {
		switch {
		case job.run != run.ID || job.over:
		case job.background && job.terminal != 0:
			job.run = 0
		default:
			s.interrupt(job)
		}
	}
}

func (r *Run) record(statement int, isError bool, words string, ownWords bool) error {
	if r.size += len(words); r.size > MaxOutputBytes {
		return tooMuchOutput()
	}
	r.output = append(r.output, piece{statement, isError, words, ownWords})
	return nil
}

// Output is all that the run printed on one of its streams, and the share of each statement reached.
func (r *Run) Output(isError bool) (all string, byStatement []string) {
	return r.gather(func(p piece) bool { return p.isError == isError })
}

// KafkaStderr is each statement's share of standard error, without the sandbox's own words.
func (r *Run) KafkaStderr() []string {
	_, byStatement := r.gather(func(p piece) bool { return p.isError && !p.ownWords })
	return byStatement
}

func (r *Run) gather(wanted func(piece) bool) (all string, byStatement []string) {
	var whole strings.Builder
	shares := make([][]string, len(r.Results))
	for _, piece := range r.output {
		if wanted(piece) {
			whole.WriteString(piece.text)
			shares[piece.statement] = append(shares[piece.statement], piece.text)
		}
	}
	for _, share := range shares {
		byStatement = append(byStatement, strings.Join(share, ""))
	}
	return whole.String(), byStatement
}
