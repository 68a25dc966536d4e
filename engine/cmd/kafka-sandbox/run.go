package main

import (
	"io"
	"os"
	"path/filepath"

	"kafkasandbox/engine"
	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/save"
)

func runScript(in *invocation) int {
	if len(in.operands) != 1 {
		return in.misused("run takes one file")
	}
	_, status := runFile(in, in.operands[0])
	return status
}

// runFile runs a script or replays a save, and gives the sandbox that it leaves.
func runFile(in *invocation, name string) (_ *engine.Sandbox, status int) {
	source := in.stdin
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, in.failed(err)
		}
		defer func() { _ = file.Close() }() // It was only read.
		source = file
	}
	// One byte past the limit is enough for the engine to refuse it.
	script, err := io.ReadAll(io.LimitReader(source, max(engine.MaxScriptBytes, save.MaxBytes)+1))
	if err != nil {
		return nil, in.failed(err)
	}
	if content := string(script); save.Is(content) {
		return runSave(in, name, content)
	}
	sandbox := in.sandboxIn(filepath.Dir(name))
	outcome := sandbox.Run(name, lesson.Cleaned(string(script)))
	say(in.stdout, outcome.Stdout)
	say(in.stderr, outcome.Stderr)
	if !outcome.OK {
		say(in.stderr, outcome.ErrorLine()+"\n")
		return nil, statusFailed
	}
	return sandbox, 0
}
