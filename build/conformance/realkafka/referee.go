// Package realkafka runs real Apache Kafka on loopback, with real clients and Kafka's own tools, for scripts in the
// sandbox's language. It needs Java 17, Maven and Python 3, and the top of the repository as its working directory.
// What the answers are compared with is left to package conformance.
package realkafka

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"kafkasandbox/build/conformance"
)

// statementLimit is far above what any statement needs on a loaded machine.
const statementLimit = 4 * time.Minute

// Purpose says what a cluster is set up for.
type Purpose uint8

// The purposes.
const (
	// ForAnswers puts a proxy before each node, so that links can fail, and runs JVMs that start quickly.
	ForAnswers Purpose = iota
	// ForSpeed has no proxies, and lets the JVMs optimise.
	ForSpeed
)

// Referee runs scenarios in a shell whose commands reach a real cluster.
type Referee struct {
	kafka   installation
	workDir string
	java    *driver
	cluster *cluster
	// clusterLine is what the running cluster was started with; empty when it must not be reused.
	clusterLine string
	clients     map[string]*client
	score       *score
}

// New fetches the releases unless they are cached. No cluster runs yet.
func New(ctx context.Context, purpose Purpose) (*Referee, error) {
	workDir, err := os.MkdirTemp("", "conformance")
	if err != nil {
		return nil, err
	}
	r := &Referee{workDir: workDir, clients: map[string]*client{}, score: newScore()}
	if r.kafka, err = install(ctx, workDir, purpose); err == nil {
		err = os.Mkdir(r.filesDir(), 0o755)
	}
	if err == nil {
		r.java, err = startDriver(r.kafka.java("Driver"), r.filesDir(), r.score.observe)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(workDir))
	}
	return r, nil
}

// StartCluster takes the options of the sandbox's cluster command, and gives the bootstrap addresses.
func (r *Referee) StartCluster(ctx context.Context, options ...string) (string, error) {
	if err := r.clusterVerb(ctx, options); err != nil {
		return "", err
	}
	return r.cluster.bootstrapServers(), nil
}

// filesDir is the folder of the files that a scenario writes.
func (r *Referee) filesDir() string { return filepath.Join(r.workDir, "files") }

// Close stops every process and removes its files.
func (r *Referee) Close() {
	r.java.kill()
	if err := errors.Join(r.stopCluster(), os.RemoveAll(r.workDir)); err != nil {
		log.Print(err)
	}
}

// Run gives the answer to each statement of a scenario.
func (r *Referee) Run(ctx context.Context, scenario conformance.Scenario) (answers []conformance.Answer, err error) {
	if !strings.HasPrefix(scenario.Statements[0].Text, "cluster") {
		return nil, errors.New("a scenario opens with a cluster line")
	}
	if scenario.NeedsFreshCluster {
		r.clusterLine = ""
	}
	defer func() { err = errors.Join(err, r.removeClients(ctx), r.removeFiles()) }()

	var stdout, stderr sharedBuffer
	shell, err := interp.New(interp.Dir(r.filesDir()), interp.StdIO(nil, &stdout, &stderr),
		interp.CallHandler(renameWait), interp.ExecHandlers(r.commands))
	if err != nil {
		return nil, err
	}
	for _, statement := range scenario.Statements {
		status, err := runStatement(ctx, shell, statement.Text)
		answer := conformance.Answer{Statement: statement.Text, Stdout: r.worthKeeping(stdout.take()), Stderr: r.worthKeeping(stderr.take()), Status: status}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w\n%s", statement.Line, err, answer)
		}
		if statement.MustFail != (status != 0) {
			log.Printf(`note %s:%d ended with status %d: a "!" belongs before exactly the lines that fail`, scenario.Name, statement.Line, status)
		}
		answers = append(answers, answer)
	}
	return answers, nil
}

func runStatement(ctx context.Context, shell *interp.Runner, text string) (int, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(text+"\n"), "")
	if err != nil {
		return 0, err
	}
	if !file.Stmts[0].Background {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, statementLimit)
		defer cancel()
	}
	err = shell.Run(ctx, file.Stmts[0])
	if status, ok := errors.AsType[interp.ExitStatus](err); ok {
		return int(status), nil
	}
	return 0, err
}

// renameWait keeps "wait QUERY" from the shell's built-in of the same name.
func renameWait(_ context.Context, words []string) ([]string, error) {
	if words[0] == "wait" && len(words) > 1 {
		words[0] = "wait-until"
	}
	return words, nil
}

// commands serves the sandbox's verbs and Kafka's tools. An error from a verb ends the scenario
// unrecorded, since it is the recorder's wording and not Kafka's.
func (r *Referee) commands(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	verbs := map[string]func(context.Context, []string) error{
		"cluster": r.clusterVerb, "broker": r.brokerVerb, "network": r.networkVerb, "sleep": sleepVerb,
		"producer": r.producerVerb, "consumer": r.consumerVerb,
		"show": r.showVerb, "expect": r.expectVerb, "wait-until": r.waitVerb,
	}
	return func(ctx context.Context, words []string) error {
		if verb := verbs[words[0]]; verb != nil {
			return verb(ctx, words[1:])
		}
		if words[0] == "cat" || words[0] == "seq" {
			return next(ctx, words)
		}
		return r.runTool(ctx, words)
	}
}

func sleepVerb(ctx context.Context, args []string) error {
	text := strings.Join(args, " ")
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	duration, err := time.ParseDuration(text)
	if err != nil {
		return err
	}
	return sleep(ctx, duration)
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// eventually repeats try until it succeeds, and gives its last error if it never does.
func eventually(ctx context.Context, limit time.Duration, try func() error) error {
	for deadline := time.Now().Add(limit); ; {
		err := try()
		if err == nil || time.Now().After(deadline) || sleep(ctx, 100*time.Millisecond) != nil {
			return err
		}
	}
}

func (r *Referee) removeFiles() error {
	entries, err := os.ReadDir(r.filesDir())
	for _, entry := range entries {
		err = errors.Join(err, os.Remove(filepath.Join(r.filesDir(), entry.Name())))
	}
	return err
}

var (
	stackFrames = regexp.MustCompile(`(?m)^\t+(at |\.\.\. \d+ more).*\n`)
	// helpText runs from a tool's table of options, or its usage summary, to the end of that help.
	helpText = regexp.MustCompile(`(?ms)^Option +Description.*|^usage: .*?\n(\S)`)
)

// worthKeeping leaves out stack frames, Kafka's help texts and this machine's paths.
func (r *Referee) worthKeeping(output string) []string {
	output = stackFrames.ReplaceAllString(strings.ReplaceAll(output, r.workDir, ""), "")
	return conformance.Lines(helpText.ReplaceAllString(output, conformance.HelpLeftOut+"\n$1"))
}

// sharedBuffer collects output from the commands of a pipeline and from those in the background.
type sharedBuffer struct {
	mutex  sync.Mutex
	buffer bytes.Buffer
}

func (b *sharedBuffer) Write(data []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.buffer.Write(data)
}

func (b *sharedBuffer) take() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	defer b.buffer.Reset()
	return b.buffer.String()
}
