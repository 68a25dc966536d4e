package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"kafkasandbox/build/site/bundle"
)

// What a process builds and starts once, and clears away when it ends.
var (
	exitLock  sync.Mutex
	exitSteps []func()

	sandboxPage = Lazy(bundle.Options{Fast: true})
)

// Built gives the path of a page, which it builds on first use.
type Built func() (string, error)

// Lazy prepares to build a page once for the whole process.
func Lazy(options bundle.Options) Built {
	return sync.OnceValues(func() (string, error) {
		html, err := bundle.Page(options)
		if err != nil {
			return "", err
		}
		folder, err := newFolder()
		if err != nil {
			return "", err
		}
		path := filepath.Join(folder, "index.html")
		return path, os.WriteFile(path, html, 0o644)
	})
}

// Path gives the page's file. Without a browser to open it in, it skips the test before building anything.
func (b Built) Path(t T) string {
	t.Helper()
	need(t)
	path, err := b()
	if err != nil {
		t.Fatalf("building the page: %v", err)
	}
	return path
}

// Sandbox gives the file of the sandbox's page.
func Sandbox(t T) string {
	t.Helper()
	return sandboxPage.Path(t)
}

func newFolder() (string, error) {
	folder, err := os.MkdirTemp("", "kafka-sandbox")
	if err == nil {
		atExit(func() { _ = os.RemoveAll(folder) })
	}
	return folder, err
}

func atExit(step func()) {
	exitLock.Lock()
	defer exitLock.Unlock()
	exitSteps = append(exitSteps, step)
}

// Close ends the browser and removes what was built. TestMain calls it after the tests.
func Close() {
	exitLock.Lock()
	defer exitLock.Unlock()
	for _, step := range slices.Backward(exitSteps) {
		step()
	}
	exitSteps = nil
}

// Command runs the body of a program that uses pages, and exits: with status 1 if anything failed.
func Command(body func(t T)) {
	var t commandT
	t.run(func() { body(&t) })
	for _, cleanup := range slices.Backward(t.cleanups) {
		t.run(cleanup)
	}
	Close()
	os.Exit(t.status)
}

type commandT struct {
	cleanups []func()
	status   int
}

// run gives step a goroutine of its own, which Fatalf can end.
func (*commandT) run(step func()) {
	var done sync.WaitGroup
	done.Go(step)
	done.Wait()
}

func (*commandT) Helper()                  {}
func (t *commandT) Cleanup(cleanup func()) { t.cleanups = append(t.cleanups, cleanup) }

func (t *commandT) Errorf(format string, args ...any) {
	fmt.Fprintf(os.Stderr, format+"\n", args...)
	t.status = 1
}

func (t *commandT) Fatalf(format string, args ...any) {
	t.Errorf(format, args...)
	runtime.Goexit()
}

func (t *commandT) Skipf(format string, args ...any) { t.Fatalf(format, args...) }
