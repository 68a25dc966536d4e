// Kafka-sandbox is the sandbox as a native command: it runs a script, or offers a prompt. Everything that a line
// does is the engine's business.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
)

// Exit statuses.
const (
	statusFailed  = 1
	statusMisused = 2
)

// invocation is one use of the program.
type invocation struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	seed           uint64
	operands       []string
}

type subcommand struct {
	name, operands, summary string
	run                     func(*invocation) (status int)
}

func subcommands() []subcommand {
	return []subcommand{
		{"run", "FILE", "run a script or a save; - reads standard input", runScript},
		{"check", "[LESSON...]", "prove lessons; the built-in course by default", checkLessons},
		{"export", "FILE [ZIP]", "run a script, then write its set-up for real Kafka", exportSetUp},
	}
}

func main() {
	os.Exit(start(os.Args[1:], &invocation{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}))
}

func start(words []string, in *invocation) (status int) {
	flags := pflag.NewFlagSet("kafka-sandbox", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	seed := flags.String("seed", strconv.Itoa(engine.DefaultSeed), "")
	err := flags.Parse(words)
	if errors.Is(err, pflag.ErrHelp) || flags.Arg(0) == "help" {
		say(in.stdout, usage())
		return 0
	} else if err != nil {
		return in.misused(err.Error())
	}
	if in.seed, err = strconv.ParseUint(*seed, 10, 64); err != nil {
		return in.misused(fmt.Sprintf("--seed needs a whole number that is not negative, not %q", *seed))
	}
	if flags.NArg() == 0 {
		return runPrompt(in)
	}
	var names []string
	for _, each := range subcommands() {
		if names = append(names, each.name); each.name == flags.Arg(0) {
			in.operands = flags.Args()[1:]
			return each.run(in)
		}
	}
	return in.misused(text.Suggest(text.Verbatim(fmt.Sprintf("There is no subcommand %q.", flags.Arg(0))), flags.Arg(0), names).Error())
}

func usage() string {
	var out strings.Builder
	row := func(words, summary string) { fmt.Fprintf(&out, "  %-34s %s\n", words, summary) }
	out.WriteString("Usage:\n")
	row("kafka-sandbox", "open a prompt; type help there")
	for _, each := range subcommands() {
		row("kafka-sandbox "+each.name+" "+each.operands, each.summary)
	}
	out.WriteString("Options:\n")
	row("--seed N", "the seed of all randomness; 1 by default")
	return out.String()
}

func (in *invocation) misused(problem string) int {
	say(in.stderr, "kafka-sandbox: "+problem+"\n"+usage())
	return statusMisused
}

func (in *invocation) failed(err error) int {
	say(in.stderr, "kafka-sandbox: "+err.Error()+"\n")
	return statusFailed
}

// say has nobody to tell if the stream is closed.
func say(stream io.Writer, words string) { _, _ = io.WriteString(stream, words) }

// sandboxIn starts a sandbox that can read a folder. os.Root keeps links from leading out of it.
func (in *invocation) sandboxIn(folder string) *engine.Sandbox {
	sandbox := engine.New(in.seed)
	if root, err := os.OpenRoot(folder); err == nil { // A folder that cannot be opened just has no files to offer.
		sandbox.SetFolder(root.FS())
	}
	return sandbox
}
