package main

import (
	"io"
	"os"
	"path/filepath"

	"kafkasandbox/engine"
	"kafkasandbox/engine/save"
)

func runScript(in *invocation) int {
	if len(in.operands) != 1 {
		return in.misused("run takes one file")
	}
	name, source := in.operands[0], in.stdin
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return in.failed(err)
		}
		defer func() { _ = file.Close() }() // It was only read.
		source = file
	}
	// One byte past the limit is enough for the engine to refuse it.
	script, err := io.ReadAll(io.LimitReader(source, max(engine.MaxScriptBytes, save.MaxBytes)+1))
	if err != nil {
		return in.failed(err)
	}
	if content := string(script); save.Is(content) {
		return runSave(in, name, content)
	}
	outcome := in.sandboxIn(filepath.Dir(name)).Run(name, string(script))
	say(in.stdout, outcome.Stdout)
	say(in.stderr, outcome.Stderr)
	if !outcome.OK {
		say(in.stderr, outcome.ErrorLine()+"\n")
		return statusFailed
	}
	return 0
}
