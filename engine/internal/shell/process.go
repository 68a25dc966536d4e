package shell

import (
	"errors"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// process is one command of the pipeline that a job is running.
type process struct {
	// running is nil once it has ended.
	running command.Running
	stdin   command.Input
	waiting command.Waiting
	status  int
	cause   text.Message
	// complained is set when the command printed the cause itself.
	complained bool
	// overflow is the limit that its output passed.
	overflow text.Message
}

func (j *job) call(index int) *Call { return &j.current().Pipelines[j.pipeline].Calls[index] }

func (s *Shell) startPipeline(j *job) {
	j.processes = make([]*process, len(j.current().Pipelines[j.pipeline].Calls))
	for i := range j.processes {
		j.processes[i] = &process{}
	}
	for i, process := range j.processes {
		ctx := s.context(j, i)
		s.charge(j, toilPerCommand)
		running, err := s.start(ctx, j, i)
		if err == nil && running == nil {
			err = s.limitPassed()
		}
		if process.running = running; err != nil || running == nil {
			s.exit(j, i, err)
		}
		s.afterCommand()
	}
}

func (s *Shell) start(ctx *command.Context, j *job, index int) (command.Running, error) {
	call := j.call(index)
	if err := s.connect(j, index); err != nil {
		return nil, err
	}
	var entry *command.Command
	var args *command.Args
	if len(call.Words) > 0 {
		var rest []string
		var err error
		if entry, rest, err = s.Table.Find(call.Words); err != nil {
			j.processes[index].status = statusNotFound
			return nil, err
		}
		var misuse *command.Misuse
		if args, misuse = entry.Parse(rest); misuse != nil && entry.Misused != nil {
			return nil, entry.Misused(ctx, misuse)
		} else if misuse != nil {
			return nil, misuse.Message
		}
	}
	// Unlike a real shell, files are emptied only now, so that a mistyped line changes nothing.
	for _, target := range call.Opens {
		if err := s.openFile(target.File, target.Append); err != nil {
			return nil, err
		}
	}
	switch {
	case entry == nil:
		return nil, nil
	case args.WantsHelp:
		describe(ctx, entry)
		return nil, nil
	}
	return entry.Start(ctx, args)
}

// connect fills a process's standard input, unless a pipe or the terminal will.
func (s *Shell) connect(j *job, index int) error {
	stdin, source := &j.processes[index].stdin, j.call(index).Stdin
	switch {
	case source.Kind == fromFile:
		content, err := s.ReadFile(source.Text)
		if err != nil {
			return err
		}
		stdin.Add(content)
	case source.Kind == fromText:
		stdin.Add(source.Text)
	case index > 0:
		return nil
	case j.run == 0 && !j.background:
		stdin.Typed = true
		return nil
	}
	stdin.Close()
	return nil
}

// stepPipeline reports whether every process has ended.
func (s *Shell) stepPipeline(j *job) (ended bool) {
	for i, process := range j.processes {
		if process.running == nil || process.waiting.Asleep && s.World.Now() < process.waiting.Until {
			continue
		}
		ctx := s.context(j, i)
		done, err := process.running.Step(ctx)
		process.waiting, s.work = ctx.Waiting, s.work+ctx.Waiting.Work
		if process.waiting.Until <= s.World.Now() {
			process.waiting.Until = s.World.Now() + 1
		}
		if !done && err == nil && !process.overflow.IsZero() {
			process.running.Interrupt(ctx)
			done = true
		}
		if done || err != nil {
			s.exit(j, i, err)
			s.afterCommand()
		}
	}
	// A command whose reader has gone has nobody to print for.
	ended = true
	for i := len(j.processes) - 1; i >= 0; i-- {
		if i+1 < len(j.processes) && j.processes[i+1].running == nil {
			s.interruptProcess(j, i)
		}
		ended = ended && j.processes[i].running == nil
	}
	return ended
}

func (s *Shell) exit(j *job, index int, err error) {
	process := j.processes[index]
	process.running, s.moved = nil, true
	if index+1 < len(j.processes) {
		j.processes[index+1].stdin.Close()
	}
	if !process.overflow.IsZero() {
		err = process.overflow
	}
	if failure, ok := errors.AsType[command.Failure](err); ok {
		process.status, process.cause, process.complained = failure.Status, failure.Cause, true
	} else if err != nil {
		process.status, process.cause = max(process.status, statusFailed), text.Of(err)
	}
}

func (s *Shell) interruptProcess(j *job, index int) {
	if running := j.processes[index].running; running != nil {
		running.Interrupt(s.context(j, index))
		s.exit(j, index, nil)
		s.afterCommand()
	}
}

func (s *Shell) afterCommand() {
	if s.AfterCommand != nil {
		s.AfterCommand()
	}
}

func (s *Shell) context(j *job, index int) *command.Context {
	h := &host{shell: s, job: j, index: index}
	call := j.call(index)
	h.stdout, h.stderr = stream{h, call.Stdout}, stream{h, call.Stderr}
	h.context = command.Context{
		World: s.World, Stdin: &j.processes[index].stdin, Stdout: &h.stdout, Stderr: &h.stderr, Host: h,
		Attended: j.run == 0, Background: j.background, Waiting: command.Waiting{Until: sim.Never},
	}
	return &h.context
}
