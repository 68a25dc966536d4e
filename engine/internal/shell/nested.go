package shell

import "kafkasandbox/engine/internal/command"

// Within gives a command a shell for a session of its own, which can read the files of the command's.
func Within(ctx *command.Context, session *State) *Shell {
	outer := hostOf(ctx).shell
	return &Shell{State: session, Table: outer.Table, outer: outer}
}

// IsWithin reports whether a command runs in such a shell.
func IsWithin(ctx *command.Context) bool { return hostOf(ctx).shell.outer != nil }

// TakeWork is what commands have spent on long work since the last call, counted in simulated events.
func (s *Shell) TakeWork() (work int) {
	work, s.work = s.work, 0
	return work
}

// Progress is that of a run's long work or, for the id 0, of any.
func (s *State) Progress(id RunID) command.Progress {
	for _, job := range s.jobs {
		for _, process := range job.processes {
			if process.running != nil && process.waiting.Progress.Total > 0 && (id == 0 || job.run == id) {
				return process.waiting.Progress
			}
		}
	}
	return command.Progress{}
}
