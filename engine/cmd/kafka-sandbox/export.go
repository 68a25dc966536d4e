package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"kafkasandbox/engine"
)

func exportSetUp(in *invocation) int {
	target := engine.SetUpName + ".zip"
	if len(in.operands) == 2 {
		target = in.operands[1]
	}
	// Asking for the ending keeps a slip from writing over a script.
	if len(in.operands) == 0 || len(in.operands) > 2 || !strings.EqualFold(filepath.Ext(target), ".zip") {
		return in.misused("export takes a script or a save, and perhaps a name that ends in .zip")
	}
	quiet := *in
	quiet.stdout = io.Discard
	sandbox, status := runFile(&quiet, in.operands[0])
	if status != 0 {
		return status
	}
	setUp := sandbox.Export()
	packed, err := setUp.Zip()
	if err == nil {
		err = os.WriteFile(target, packed, 0o644)
	}
	if err != nil {
		return in.failed(err)
	}
	say(in.stdout, "Wrote "+target+". What has no counterpart:\n")
	for _, note := range setUp.Notes {
		say(in.stdout, "- "+note.Error()+"\n")
	}
	return 0
}
