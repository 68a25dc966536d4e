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
	// Inlining triples the size of Vugu's generated code for no gain. The engine keeps it: it is worth 30% there.
	_, err = goCommand([]string{"GOOS=js", "GOARCH=wasm"},
		"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=kafkasandbox/ui/...=-l", "-o", path, program)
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
