package browser

import (
	"errors"
	"os/exec"
	"strings"
	"sync"

	"kafkasandbox/build/site/bundle"
)

var native = sync.OnceValues(func() (string, error) {
	folder, err := newFolder()
	if err != nil {
		return "", err
	}
	return bundle.Native(folder)
})

// TryNative runs a script with the kafka-sandbox command, to set beside [Page.Try]. The output is the
// command's standard output and, if it failed, the last line of its standard error.
func TryNative(t T, script string) Result {
	t.Helper()
	program, err := native()
	if err != nil {
		t.Fatalf("building the native command: %v", err)
	}
	command := exec.Command(program, "run", "-")
	command.Stdin = strings.NewReader(script)
	var complaints strings.Builder
	command.Stderr = &complaints
	output, err := command.Output()
	if err == nil {
		return Result{OK: true, Output: string(output)}
	}
	if exit, ran := errors.AsType[*exec.ExitError](err); !ran || exit.ExitCode() != 1 {
		t.Fatalf("the native command: %v\n%s", err, &complaints)
	}
	var last string
	for line := range strings.Lines(complaints.String()) {
		last = line
	}
	return Result{Output: string(output) + last}
}
