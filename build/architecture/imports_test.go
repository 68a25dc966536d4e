package architecture

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "kafkasandbox/"

// layers lists the packages lowest first. A package may import its own layer and those before it, and belongs
// where its longest listed prefix does.
var layers = []struct{ name, packages string }{
	{"words and plain data", "engine/spreadsheet engine/text engine/fact engine/view"},
	{"the simulation kit and the protocol", internal("sim record protocol")},
	{"tables and state machines", internal("settings partitioner assignor partlog observer handler database datafile")},
	{"actors", internal("node client coordinator group txn broker controller producer consumer")},
	{"the world", internal("world")},
	{"commands, queries and views", "engine/internal"},
	{"the door and lessons", "engine"},
	{"the native command", "engine/cmd"},
	{"the UI", "ui"},
	{"the browser", "wasm"},
	{"the build", "build"},
}

func internal(names string) string {
	return strings.ReplaceAll(" "+names, " ", " engine/internal/")
}

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

func layerOf(t *testing.T, path string) int {
	t.Helper()
	best, longest := 0, 0
	for i, layer := range layers {
		for prefix := range strings.FieldsSeq(layer.packages) {
			if within(path, module+prefix) && len(prefix) > longest {
				best, longest = i, len(prefix)
			}
		}
	}
	if longest == 0 {
		t.Fatalf("%s is in no layer", path)
	}
	return best
}

type listed struct {
	ImportPath, Dir  string
	Imports, GoFiles []string
}

// list describes packages as the browser's build sees them, which is the one that includes package wasm.
func list(t *testing.T, args ...string) []listed {
	t.Helper()
	command := exec.Command("go", append([]string{"list", "-json=ImportPath,Dir,Imports,GoFiles"}, args...)...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	var packages []listed
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	if len(packages) == 0 {
		t.Fatalf("no packages match %v", args)
	}
	return packages
}

func product(t *testing.T) []listed {
	t.Helper()
	return list(t, module+"engine/...", module+"ui/...", module+"wasm/...")
}

func TestImportsPointDownwards(t *testing.T) {
	for _, p := range product(t) {
		own := layerOf(t, p.ImportPath)
		for _, imported := range p.Imports {
			if !strings.HasPrefix(imported, module) {
				continue
			}
			if theirs := layerOf(t, imported); theirs > own {
				t.Errorf("%s (%s) imports %s (%s), which is above it", p.ImportPath, layers[own].name, imported, layers[theirs].name)
			}
		}
	}
}

func TestJavaScriptIsReachedThroughSafeJSInOnePlace(t *testing.T) {
	for _, p := range product(t) {
		if slices.Contains(p.Imports, "syscall/js") {
			t.Errorf("%s imports syscall/js", p.ImportPath)
		}
		if slices.Contains(p.Imports, "github.com/hack-pad/safejs") != (p.ImportPath == module+"wasm/jsvalue") {
			t.Errorf("%s: safejs belongs to wasm/jsvalue, and to it alone", p.ImportPath)
		}
	}
}

func TestThePageLeavesOutHeavyLibraries(t *testing.T) {
	heavy := []string{"net/http", "text/template", "html/template", "github.com/vugu/vugu/domrender"}
	for _, p := range list(t, "-deps", module+"wasm") {
		for _, imported := range p.Imports {
			if slices.Contains(heavy, imported) && !slices.Contains(heavy, p.ImportPath) {
				t.Errorf("%s brings %s into the page", p.ImportPath, imported)
			}
		}
	}
}

func TestTheEngineHasNoMachineAroundIt(t *testing.T) {
	// Starting from the two programs leaves out the packages that only help tests.
	for _, p := range list(t, "-deps", module+"engine/cmd/...", module+"wasm") {
		if !within(p.ImportPath, module+"engine") || within(p.ImportPath, module+"engine/cmd") {
			continue
		}
		for _, imported := range p.Imports {
			for _, outside := range []string{"os", "net", "syscall", "log", "crypto/rand"} {
				if within(imported, outside) && imported != "net/url" && imported != "net/netip" {
					t.Errorf("%s imports %s", p.ImportPath, imported)
				}
			}
		}
		for _, name := range p.GoFiles {
			checkOneThreadAndNoClock(t, filepath.Join(p.Dir, name))
		}
	}
}

// wallClock is what package time offers beyond arithmetic and formatting.
var wallClock = strings.Fields("Now Since Until Sleep After AfterFunc Tick NewTimer NewTicker Local LoadLocation")

func checkOneThreadAndNoClock(t *testing.T, path string) {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.GoStmt:
			t.Errorf("%s starts a goroutine", files.Position(node.Pos()))
		case *ast.SelectorExpr:
			if from, ok := node.X.(*ast.Ident); ok && from.Name == "time" && slices.Contains(wallClock, node.Sel.Name) {
				t.Errorf("%s uses time.%s", files.Position(node.Pos()), node.Sel.Name)
			}
		}
	}
}
