package shell

import (
	"kafkasandbox/engine/text"
)

// Exit statuses that the shell itself gives.
const (
	statusFailed      = 1
	statusUnreadable  = 2
	statusNotFound    = 127
	statusInterrupted = 130
)

// job runs some statements of a program, one after another.
type job struct {
	// terminal shows its output, and run collects it. A typed line has only the first, and a script the second.
	terminal TerminalID
	run      RunID
	program  *Program
	// statement and pipeline point at what is running, and end is one past the last statement.
	statement, pipeline, end int
	processes                []*process
	background, over         bool
	toil                     toil
}

// current is the last statement for a job that rests after it.
func (j *job) current() *Statement { return &j.program.Statements[min(j.statement, j.end-1)] }

// sharesOwner reports whether `wait` in one job would wait for the other.
func (j *job) sharesOwner(other *job) bool {
	return j != other && !other.over && j.run == other.run && j.terminal == other.terminal
}

func (j *job) pace() Pace {
	if j.toil.resting {
		return Jumping
	}
	pace := Resting
	for _, process := range j.processes {
		switch {
		case process.running == nil || process.waiting.OpenEnded:
		case process.waiting.Jump:
			pace = Jumping
		default:
			pace = max(pace, Following)
		}
	}
	return pace
}

// advance runs a job until it has to wait.
func (s *Shell) advance(j *job) {
	for !j.over {
		if j.processes == nil && j.toil.rests(s.World.Now()) {
			return
		}
		if j.processes == nil && !s.begin(j) {
			continue
		}
		if !s.stepPipeline(j) || j.over {
			j.toil = toil{}
			return
		}
		s.endPipeline(j)
	}
}

// begin starts the next pipeline. It returns false if it dealt with the statement in some other way.
func (s *Shell) begin(j *job) bool {
	s.moved = true
	if j.statement == j.end {
		s.finish(j)
		return false
	}
	statement := j.current()
	if run := s.Run(j.run); run != nil && j.statement == len(run.Results) {
		run.Results = append(run.Results, Result{})
	}
	switch {
	case !statement.Refusal.IsZero():
		s.complain(j, statement.Refusal)
		s.fail(j, statement.Line, statusUnreadable, statement.Refusal)
		j.end = j.statement
	case statement.Background && !j.background:
		s.sendToBackground(j)
	default:
		s.startPipeline(j)
		return true
	}
	return false
}

func (s *Shell) sendToBackground(j *job) {
	if len(s.jobs) >= MaxJobs {
		cause := text.M("shell.too-many-jobs", text.N("limit", MaxJobs))
		s.complain(j, cause)
		s.fail(j, j.current().Line, statusFailed, cause)
		return
	}
	child := *j
	child.background, child.end, child.toil = true, j.statement+1, toil{}
	j.statement++
	s.jobs = append(s.jobs, &child)
	if s.advance(&child); child.over {
		s.jobs = s.jobs[:len(s.jobs)-1]
		j.toil.spent += child.toil.spent
	}
}

// endPipeline judges a pipeline by its first command that failed, so that `cat missing | …` is not a success.
func (s *Shell) endPipeline(j *job) {
	pipeline := &j.current().Pipelines[j.pipeline]
	line, status, cause := pipeline.Calls[0].Line, 0, text.Message{}
	for i, process := range j.processes {
		if process.status == 0 {
			continue
		}
		if status == 0 {
			line, status, cause = pipeline.Calls[i].Line, process.status, process.cause
		}
		// What stops a script is told once, after FILE:LINE.
		if !process.complained && (j.terminal != 0 || pipeline.Negated) {
			s.emitMessage(j, i, pipeline.Calls[i].Stderr, process.cause)
		}
	}
	j.processes = nil
	if run := s.Run(j.run); run != nil {
		run.Results[j.statement].Status, run.Results[j.statement].Negated = status, pipeline.Negated
	}
	switch failed := status != 0; {
	case failed == pipeline.Negated:
		if j.pipeline++; j.pipeline == len(j.current().Pipelines) {
			j.statement, j.pipeline = j.statement+1, 0
		}
	case failed:
		s.fail(j, line, status, cause)
	default:
		cause = text.M("shell.did-not-fail")
		s.complain(j, cause)
		s.fail(j, line, 0, cause)
	}
}

// complain shows one of the shell's own errors, if the job has a terminal.
func (s *Shell) complain(j *job, cause text.Message) {
	if terminal := s.Terminal(j.terminal); terminal != nil {
		terminal.add(Line{Kind: ErrorOutputLine, Message: cause})
	}
}

// fail gives up the statement. A typed line goes on to the next one; a script or a button stops.
func (s *Shell) fail(j *job, line, status int, cause text.Message) {
	if run := s.Run(j.run); run != nil {
		run.Results[j.statement].Status = status
		s.endRun(run, line, cause)
	}
	j.statement, j.pipeline = j.statement+1, 0
}

func (s *Shell) finish(j *job) {
	j.over = true
	if run := s.Run(j.run); run != nil && !j.background {
		s.endRun(run, 0, text.Message{})
	}
}

// abandon ends a job from outside, and with it the script or button whose main job it is.
func (s *Shell) abandon(j *job, cause text.Message) {
	s.interrupt(j)
	if !cause.IsZero() {
		s.complain(j, cause)
	} else {
		cause = text.M("shell.interrupted")
	}
	if run := s.Run(j.run); run != nil && !j.background {
		statement := min(j.statement, len(j.program.Statements)-1)
		if statement < len(run.Results) {
			run.Results[statement].Status = statusInterrupted
		}
		s.endRun(run, j.program.Statements[statement].Line, cause)
	}
}

func (s *Shell) interrupt(j *job) {
	for i := range j.processes {
		s.interruptProcess(j, i)
	}
	j.over, s.moved = true, true
}
