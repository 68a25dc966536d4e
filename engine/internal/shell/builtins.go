package shell

import (
	"math"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

func builtins() []command.Command {
	many := func(name string, completes command.Completion) command.Operand {
		return command.Operand{Name: name, Completes: completes, Optional: true, Repeats: true}
	}
	commands := []command.Command{
		{Name: "echo", Help: "help.echo", Example: "echo hello", Raw: true, Start: echo,
			Operands: []command.Operand{many("WORD", command.Nothing)}},
		{Name: "printf", Help: "help.printf", Example: `printf '%s:%s\n' a 1 b 2`, Raw: true, Start: printf,
			Operands: []command.Operand{{Name: "FORMAT"}, many("WORD", command.Nothing)}},
		{Name: "cat", Help: "help.cat", Example: "cat sample.csv > copy.csv", Start: cat,
			Operands: []command.Operand{many("FILE", command.Files)}},
		{Name: "seq", Help: "help.seq", Example: "seq 1 10", Start: seq,
			Operands: []command.Operand{{Name: "FIRST"}, {Name: "STEP", Optional: true}, {Name: "LAST", Optional: true}},
			Flags:    []command.Flag{{Name: "format", Aliases: []string{"f"}, Value: "FORMAT", Help: "help.seq.format"}}},
		{Name: "ls", Help: "help.ls", Example: "ls", Start: ls},
		{Name: "sleep", Help: "help.sleep", Example: "sleep 45s", Start: sleep, RunsClock: true,
			Operands: []command.Operand{{Name: "DURATION"}}},
		{Name: "help", Help: "help.help", Example: "help producer send", Start: help,
			Operands: []command.Operand{many("COMMAND", command.Commands)}},
		{Name: "clear", Help: "help.clear", Example: "clear", Start: clearScreen},
	}
	for i := range commands {
		commands[i].Kind = command.Builtin
	}
	return commands
}

// hostOf gives a built-in the shell that runs it.
func hostOf(ctx *command.Context) *host {
	own, _ := ctx.Host.(*host) // Only the shell runs built-ins.
	return own
}

func echo(ctx *command.Context, args *command.Args) (command.Running, error) {
	words, options := args.Operands, ""
	for len(words) > 0 && len(words[0]) > 1 && words[0][0] == '-' && strings.Trim(words[0][1:], "ne") == "" {
		words, options = words[1:], options+words[0]
	}
	line := strings.Join(words, " ")
	if strings.Contains(options, "e") {
		line = unescape(line)
	}
	if !strings.Contains(options, "n") {
		line += "\n"
	}
	ctx.Print(line)
	return nil, nil
}

func cat(ctx *command.Context, args *command.Args) (command.Running, error) {
	if len(args.Operands) == 0 || len(args.Operands) == 1 && args.Operands[0] == "-" {
		return &copying{}, nil
	}
	for _, name := range args.Operands {
		content, err := ctx.ReadFile(name)
		if err != nil {
			return nil, err
		}
		ctx.Print(content)
	}
	return nil, nil
}

// copying is cat with no file.
type copying struct{ command.NothingToTidy }

func (*copying) Step(ctx *command.Context) (bool, error) {
	ctx.Print(ctx.Stdin.ReadAvailable())
	ctx.Waiting.OpenEnded = true
	return ctx.Stdin.Ended(), nil
}

func seq(ctx *command.Context, args *command.Args) (command.Running, error) {
	const most = 10_000_000
	var numbers []int64
	for _, operand := range args.Operands {
		number, err := command.ParseInt(operand, math.MinInt64/4, math.MaxInt64/4)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, number)
	}
	first, step, last := int64(1), int64(1), numbers[len(numbers)-1]
	if len(numbers) > 1 {
		first = numbers[0]
	}
	if len(numbers) > 2 {
		step = numbers[1]
	}
	if step == 0 || (last-first)/step >= most {
		return nil, text.M("shell.seq-too-long", text.N("limit", most))
	}
	var out []byte
	format, formatted := args.Lookup("format")
	for n := first; (step > 0 && n <= last || step < 0 && n >= last) && len(out) <= MaxOutputBytes; n += step {
		var err error
		if !formatted {
			out = strconv.AppendInt(out, n, 10)
		} else if out, _, err = appendFormatted(out, format, []string{strconv.FormatInt(n, 10)}); err != nil {
			return nil, err
		}
		out = append(out, '\n')
	}
	ctx.Print(string(out))
	return nil, nil
}

func ls(ctx *command.Context, _ *command.Args) (command.Running, error) {
	for _, name := range hostOf(ctx).shell.FileNames() {
		ctx.Println(name)
	}
	return nil, nil
}

func clearScreen(ctx *command.Context, _ *command.Args) (command.Running, error) {
	host := hostOf(ctx)
	if terminal := host.shell.Terminal(host.job.terminal); terminal != nil {
		terminal.clear()
	}
	return nil, nil
}

func sleep(ctx *command.Context, args *command.Args) (command.Running, error) {
	typed := args.Operands[0]
	if strings.Trim(typed, "0123456789.") == "" {
		typed += "s"
	}
	duration, err := command.ParseDuration(typed)
	if err != nil {
		return nil, err
	}
	until := ctx.World.Now().Add(duration)
	if until > world.LastMoment {
		return nil, text.M("world.clock-range")
	}
	return &sleeping{until: until}, nil
}

type sleeping struct {
	command.NothingToTidy
	until sim.Time
}

func (s *sleeping) Step(ctx *command.Context) (bool, error) {
	ctx.WakeAt(s.until)
	ctx.Waiting.Jump, ctx.Waiting.Asleep = true, true
	return ctx.World.Now() >= s.until, nil
}
