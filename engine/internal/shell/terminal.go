package shell

import (
	"slices"
	"strings"

	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

const (
	commandPrompt      = "$ "
	continuationPrompt = "> "
	keptHistory        = 200
)

// TerminalID names a terminal. The first is 1.
type TerminalID int

// Terminal is a prompt with its scrollback.
type Terminal struct {
	ID TerminalID
	Scrollback
	History sim.AppendOnly[string]

	// typed holds what was entered and has not been read yet.
	typed sim.AppendOnly[keystrokes]
	// unfinished holds the lines of a statement that needs more, and lacking is what the parser misses in them.
	unfinished rope
	lacking    string
}

// keystrokes is a line, or Ctrl-D.
type keystrokes struct {
	line       string
	endOfInput bool
}

// Status is what a terminal is doing.
type Status struct {
	// Prompt goes before what is typed: the shell's, a continuation's, a running tool's own, or none.
	Prompt string
	// Busy is true while a typed line runs; Running is that line.
	Busy    bool
	Running string
	// Reading is true when typed lines go to the running command, and Continuing when they complete a statement.
	Reading, Continuing bool
	// Background counts the jobs that were started with &.
	Background int
}

// Terminals lists the open terminals.
func (s *State) Terminals() []*Terminal { return s.terminals }

// Terminal finds an open terminal, or nil.
func (s *State) Terminal(id TerminalID) *Terminal {
	for _, terminal := range s.terminals {
		if terminal.ID == id {
			return terminal
		}
	}
	return nil
}

// OpenTerminal adds a terminal.
func (s *State) OpenTerminal() (TerminalID, error) {
	if len(s.terminals) >= MaxTerminals {
		return 0, text.M("shell.too-many-terminals", text.N("limit", MaxTerminals))
	}
	s.lastTerminal++
	s.terminals = append(s.terminals, &Terminal{ID: s.lastTerminal})
	return s.lastTerminal, nil
}

// CloseTerminal ends all that runs in a terminal and removes it. The last one stays.
func (s *Shell) CloseTerminal(terminal *Terminal) {
	if len(s.terminals) == 1 {
		return
	}
	s.interruptAll(terminal)
	s.terminals = slices.DeleteFunc(s.terminals, func(open *Terminal) bool { return open == terminal })
	s.Settle()
}

// Enter types lines into a terminal. They wait their turn if it is busy with a command that does not read them.
func (s *Shell) Enter(terminal *Terminal, lines string) {
	for line := range strings.SplitSeq(strings.TrimSuffix(lines, "\n"), "\n") {
		terminal.typed = append(terminal.typed, keystrokes{line: strings.TrimSuffix(line, "\r")})
	}
	s.Settle()
}

// EndInput is Ctrl-D.
func (s *Shell) EndInput(terminal *Terminal) {
	terminal.typed = append(terminal.typed, keystrokes{endOfInput: true})
	s.Settle()
}

// Interrupt is Ctrl-C. With nothing typed to stop it ends the terminal's other jobs, since there is no `kill`.
func (s *Shell) Interrupt(terminal *Terminal) {
	status := s.Status(terminal)
	terminal.add(Line{Kind: InputLine, Prompt: status.Prompt, Text: "^C"})
	terminal.typed, terminal.unfinished, terminal.lacking = nil, rope{}, ""
	if status.Busy {
		s.interrupt(s.foreground(terminal))
	} else if !status.Continuing {
		s.interruptAll(terminal)
	}
	s.Settle()
}

func (s *Shell) interruptAll(terminal *Terminal) {
	for _, job := range s.jobs {
		if job.terminal == terminal.ID && !job.over {
			s.abandon(job, text.Message{})
		}
	}
}

func (s *State) foreground(terminal *Terminal) *job {
	for _, job := range s.jobs {
		if job.terminal == terminal.ID && job.run == 0 && !job.background && !job.over {
			return job
		}
	}
	return nil
}

// reader is the process that takes what is typed, or nil.
func (j *job) reader() *process {
	if len(j.processes) > 0 && j.processes[0].running != nil && j.processes[0].stdin.WantsTyping() {
		return j.processes[0]
	}
	return nil
}

// Status says what a terminal is doing.
func (s *State) Status(terminal *Terminal) Status {
	status := Status{Prompt: commandPrompt}
	for _, job := range s.jobs {
		if job.terminal == terminal.ID && job.background {
			status.Background++
		}
	}
	if job := s.foreground(terminal); job != nil {
		status.Busy, status.Running, status.Prompt = true, job.current().Source, ""
		if reader := job.reader(); reader != nil {
			status.Reading, status.Prompt = true, reader.waiting.Prompt
		}
	} else if terminal.unfinished.size > 0 {
		status.Continuing, status.Prompt = true, continuationPrompt
	}
	return status
}

// feed hands the next typed line to whoever can take it.
func (s *Shell) feed(terminal *Terminal) {
	if len(terminal.typed) == 0 {
		return
	}
	next := terminal.typed[0]
	if job := s.foreground(terminal); job == nil {
		s.readStatement(terminal, next)
	} else if reader := job.reader(); reader == nil {
		return
	} else if next.endOfInput {
		reader.stdin.Close()
	} else {
		terminal.add(Line{Kind: InputLine, Prompt: reader.waiting.Prompt, Text: next.line})
		reader.stdin.Add(next.line + "\n")
	}
	terminal.typed, s.moved = terminal.typed[1:], true
}

func (s *Shell) readStatement(terminal *Terminal, next keystrokes) {
	if !next.endOfInput {
		terminal.add(Line{Kind: CommandLine, Prompt: s.Status(terminal).Prompt, Text: next.line})
		terminal.unfinished.add(next.line + "\n")
		if terminal.certainlyUnfinished(next.line) {
			return
		}
	}
	source := terminal.unfinished.String()
	program, lacking := parse(source)
	if terminal.lacking = lacking; lacking != "" && !next.endOfInput {
		return
	}
	terminal.unfinished, terminal.lacking = rope{}, ""
	terminal.remember(source)
	s.jobs = append(s.jobs, &job{terminal: terminal.ID, program: program, end: len(program.Statements)})
}

// certainlyUnfinished sees a final backslash, and spares a long here-document being parsed again at every line: the
// parser's complaint names the word that ends it.
func (t *Terminal) certainlyUnfinished(line string) bool {
	if strings.Contains(t.lacking, "here-document") {
		return line == "" || !strings.Contains(t.lacking, strings.TrimLeft(line, "\t"))
	}
	return (len(line)-len(strings.TrimRight(line, `\`)))%2 == 1
}

func (t *Terminal) remember(source string) {
	source = strings.TrimSpace(source)
	if source == "" || len(t.History) > 0 && t.History[len(t.History)-1] == source {
		return
	}
	t.History = append(t.History, source)
	t.History = t.History[max(0, len(t.History)-keptHistory):]
}
