package shell

import (
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

// host serves one call of one process.
type host struct {
	shell          *Shell
	job            *job
	index          int
	stdout, stderr stream
	context        command.Context
}

func (h *host) ReadFile(name string) (string, error) { return h.shell.ReadFile(name) }

func (h *host) Say(message text.Message) {
	h.shell.emitMessage(h.job, h.index, h.stdout.target, message)
}

func (h *host) Warn(message text.Message) {
	h.shell.emitMessage(h.job, h.index, h.stderr.target, message)
}

func (h *host) ReplaceWorld(fresh *world.World) {
	h.shell.replaceWorld(fresh, h.job, h.job.processes[h.index])
	h.context.World = fresh
}

func (h *host) BackgroundJobs() (count int, openEnded bool) {
	openEnded = true
	for _, other := range h.shell.jobs {
		if other.background && !h.job.background && h.job.sharesOwner(other) {
			count++
			openEnded = openEnded && other.pace() == Resting
		}
	}
	return count, openEnded
}

type stream struct {
	host   *host
	target Target
}

func (s *stream) Write(bytes []byte) (int, error) { return s.WriteString(string(bytes)) }

func (s *stream) WriteString(words string) (int, error) {
	s.host.shell.emit(s.host.job, s.host.index, s.target, words, text.Message{})
	return len(words), nil
}

// emitMessage stays a message on a terminal, where the page words it, and is English anywhere else.
func (s *Shell) emitMessage(j *job, index int, target Target, message text.Message) {
	s.emit(j, index, target, message.Error()+"\n", message)
}

func (s *Shell) emit(j *job, index int, target Target, words string, message text.Message) {
	process := j.processes[index]
	s.charge(j, len(words)/bytesPerToil)
	var err error
	switch {
	case target.Kind == toNowhere || words == "":
	case target.Kind == toFile:
		err = s.appendFile(target.File, words)
	case target.Kind == toStdout && index+1 < len(j.processes):
		if pipe := &j.processes[index+1].stdin; pipe.Unread()+len(words) > MaxOutputBytes {
			err = tooMuchOutput()
		} else if j.call(index+1).Stdin.Kind == inherited {
			pipe.Add(words)
		}
	default:
		err = s.deliver(j, target.Kind == toStderr, words, message)
	}
	if err != nil && process.overflow.IsZero() {
		process.overflow = text.Of(err)
	}
}

func tooMuchOutput() error {
	return text.M("shell.too-much-output", text.N("limit", MaxOutputBytes>>20))
}

func (s *Shell) deliver(j *job, isError bool, words string, message text.Message) error {
	if terminal := s.Terminal(j.terminal); terminal != nil {
		kind := OutputLine
		if isError {
			kind = ErrorOutputLine
		}
		if message.IsZero() {
			terminal.write(kind, words)
		} else {
			terminal.add(Line{Kind: kind, Message: message})
		}
	}
	if run := s.Run(j.run); run != nil {
		return run.record(j.statement, isError, words, !message.IsZero())
	}
	return nil
}

// rope is text that grows by pieces, which copies of the session share.
type rope struct {
	pieces sim.AppendOnly[string]
	size   int
}

func (r *rope) add(piece string) {
	r.pieces = append(r.pieces, piece)
	r.size += len(piece)
}

func (r *rope) String() string { return strings.Join(r.pieces, "") }
