// Package bundle compiles the sandbox and packs it into one self-contained page. It leaves the Vugu templates
// to the generate command, and where the files go to its callers.
package bundle

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Inlining triples the size of Vugu's generated code and swells the rest, so the page is compiled without it,
// except for the packages that every record or event passes through, where it is worth 30%.
const (
	notInlined = "kafkasandbox/ui/... kafkasandbox/engine/... mvdan.cc/... github.com/yuin/... go.starlark.net/... " +
		"encoding/json math/big regexp/..."
	perRecord = "sim record protocol partitioner partlog observer database datafile node client producer consumer broker world"
)

// Native compiles the kafka-sandbox command into folder, and gives its path.
func Native(folder string) (string, error) {
	suffix, err := goCommand(nil, "env", "GOEXE")
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, "kafka-sandbox"+suffix)
	_, err = goCommand(nil, "build", "-trimpath", "-ldflags=-s -w", "-o", path, "kafkasandbox/engine/cmd/kafka-sandbox")
	return path, err
}

// Root gives the top folder of the repository that the working directory is in.
func Root() (string, error) {
	module, err := goCommand(nil, "env", "GOMOD")
	return filepath.Dir(module), err
}

func compileWasm(program string) ([]byte, error) {
	folder, err := os.MkdirTemp("", "kafka-sandbox-wasm")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	path := filepath.Join(folder, "main.wasm")
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path}
	for pattern := range strings.FieldsSeq(notInlined) {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	for name := range strings.FieldsSeq(perRecord) {
		args = append(args, "-gcflags=kafkasandbox/engine/internal/"+name+"=")
	}
	_, err = goCommand([]string{"GOOS=js", "GOARCH=wasm"}, append(args, program)...)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// goRuntime gives the JavaScript that this toolchain's WebAssembly needs around it.
func goRuntime() ([]byte, error) {
	root, err := goCommand(nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
}

func goCommand(env []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), env...)
	var complaints bytes.Buffer
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, &complaints)
	}
	return strings.TrimSpace(string(output)), nil
}
