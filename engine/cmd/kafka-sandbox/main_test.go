package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kafkasandbox/engine"
)

func invoke(stdin string, words ...string) (stdout, stderr string, status int) {
	var out, errors strings.Builder
	status = start(words, &invocation{stdin: strings.NewReader(stdin), stdout: &out, stderr: &errors})
	return out.String(), errors.String(), status
}

func TestRunPrintsResultsAndTheLineThatFailed(t *testing.T) {
	stdout, stderr, status := invoke("cluster --brokers 2\nshow cluster brokers\nexpect cluster brokers is 3\necho never\n", "run", "-")
	if stdout != "2\n" || stderr != "-:3: Expected cluster brokers is 3, but it is 2.\n" || status != 1 {
		t.Errorf("got %q, %q and status %d", stdout, stderr, status)
	}
}

func TestRunReadsAScriptThatPowerShellSaved(t *testing.T) {
	if stdout, stderr, _ := invoke("\xff\xfee\x00c\x00h\x00o\x00 \x00\x4f\x04\r\x00\n\x00", "run", "-"); stdout != "я\n" {
		t.Errorf("got %q and %q", stdout, stderr)
	}
}

func TestRunTakesASeedOnEitherSide(t *testing.T) {
	const script = "producer start p --topic t; producer send p --count 1 --value '{random:999999}'; producer flush p\n" +
		"kafka-console-consumer --topic t --from-beginning"
	usual, _, _ := invoke(script, "run", "-")
	one, _, _ := invoke(script, "--seed", "1", "run", "-")
	two, _, _ := invoke(script, "run", "-", "--seed=2")
	if usual != one || two == one || two == "" {
		t.Errorf("no seed gave %q, seed 1 %q and seed 2 %q", usual, one, two)
	}
}

func TestRunReadsOnlyInAndBelowTheScriptsFolder(t *testing.T) {
	top := t.TempDir()
	folder := filepath.Join(top, "lesson")
	script := "cat data/rows.txt\n! cat ../outside.txt\n! cat link.txt\necho new > data/rows.txt\ncat data/rows.txt\n"
	for _, err := range []error{
		os.MkdirAll(filepath.Join(folder, "data"), 0o700),
		os.WriteFile(filepath.Join(folder, "data", "rows.txt"), []byte("old\n"), 0o600),
		os.WriteFile(filepath.Join(folder, "a.sh"), []byte(script), 0o600),
		os.WriteFile(filepath.Join(top, "outside.txt"), []byte("outside\n"), 0o600),
		os.Symlink("../outside.txt", filepath.Join(folder, "link.txt")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for range 2 { // The second run shows that the first wrote nothing.
		if stdout, stderr, status := invoke("", "run", filepath.Join(folder, "a.sh")); stdout != "old\nnew\n" || status != 0 {
			t.Errorf("got %q, %q and status %d", stdout, stderr, status)
		}
	}
}

func TestMisuseIsExplained(t *testing.T) {
	for words, want := range map[string]string{
		"rnu a.sh": "Did you mean run?", "run": "one file", "run a.sh --seed x": "--seed needs", "--sed 1": "--sed", "run missing.sh": "missing.sh",
	} {
		if stdout, stderr, status := invoke("", strings.Fields(words)...); stdout != "" || !strings.Contains(stderr, want) || status == 0 {
			t.Errorf("%s gave %q, %q and status %d", words, stdout, stderr, status)
		}
	}
}

func TestThePromptGoesOnAfterAFailureAndFeedsAConsoleProducer(t *testing.T) {
	stdout, stderr, status := invoke("nonsense\nsleep 7d\necho a \\\nb\nkafka-console-producer --topic t\nhello\n")
	if stdout != "a b\n" || !strings.Contains(stderr, "no command nonsense") || !strings.Contains(stderr, "$ >>") || status != 0 {
		t.Errorf("got %q, %q and status %d", stdout, stderr, status)
	}
}

// interrupter presses Ctrl-C when a record is printed.
type interrupter struct {
	strings.Builder
	interrupts chan os.Signal
}

func (i *interrupter) WriteString(words string) (int, error) {
	if words == "record\n" {
		i.interrupts <- os.Interrupt
	}
	return i.Builder.WriteString(words)
}

func TestCtrlCEndsAConsoleConsumerAndNotThePrompt(t *testing.T) {
	stdout := &interrupter{interrupts: make(chan os.Signal, 1)}
	typed := "echo record | kafka-console-producer --topic t\nkafka-console-consumer --topic t --from-beginning\necho still here\n"
	in := &invocation{stdin: strings.NewReader(typed), stdout: stdout, stderr: io.Discard}
	(&prompt{invocation: in, sandbox: engine.New(engine.DefaultSeed)}).run(stdout.interrupts)
	if stdout.String() != "record\nstill here\n" {
		t.Errorf("got %q", stdout.String())
	}
}
