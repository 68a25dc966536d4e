package engine

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/text"
)

var update = flag.Bool("update", false, "write the reference in docs/commands.md from the command table")

const (
	manualPath    = "../docs/commands.md"
	referenceMark = "<!-- `go test ./engine -run Reference -update` writes what follows from the command table. -->\n"
)

func TestEveryCommandIsExplainedAndItsExampleRuns(t *testing.T) {
	for _, entry := range Commands() {
		ids := []string{entry.Summary.ID}
		for _, part := range append(entry.Flags, entry.Terms...) {
			ids = append(ids, part.Summary.ID)
		}
		for _, id := range ids {
			if !text.English().Has(id) {
				t.Errorf("%s: the catalogue lacks %q", entry.Name, id)
			}
		}
		s := withOrders(t)
		if help := mustRun(t, s, "help "+entry.Name); !strings.HasPrefix(help, "Usage: "+entry.Usage+"\n") {
			t.Errorf("help %s printed %q", entry.Name, help)
		}
		if strings.HasSuffix(entry.Name, " start") {
			mustRun(t, s, "producer remove shop; consumer remove c1")
		}
		mustRun(t, s, entry.Example)
	}
}

func TestHelpListsEveryCommand(t *testing.T) {
	s := New(DefaultSeed)
	overview := mustRun(t, s, "help")
	for _, entry := range Commands() {
		noun, action, _ := strings.Cut(entry.Name, " ")
		_, row, found := strings.Cut(overview, "\n  "+noun+" ")
		if row, _, _ = strings.Cut(row, "\n"); !found || !strings.Contains(row, action) {
			t.Errorf("help leaves out %s", entry.Name)
		}
	}
	wantOutput(t, s, "producer --help", mustRun(t, s, "help producer"))
	wantOutput(t, s, "kafka-topics.sh --help", mustRun(t, s, "help bin/kafka-topics.sh"))
}

func TestTheManualsExamplesRunAndItsReferenceIsCurrent(t *testing.T) {
	content, err := os.ReadFile(manualPath)
	manual, reference, found := strings.Cut(string(content), referenceMark)
	if err != nil || !found {
		t.Fatalf("%s has no reference (%v)", manualPath, err)
	}
	s := New(DefaultSeed)
	for _, block := range strings.Split(manual, "```sh\n")[1:] {
		script, _, _ := strings.Cut(block, "```")
		mustRun(t, s, script)
	}
	if *update {
		err = os.WriteFile(manualPath, []byte(manual+referenceMark+commandReference()), 0o600)
	} else if reference != commandReference() {
		t.Errorf("%s is out of date: run go test ./engine -run Reference -update", manualPath)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// commandReference leaves out Kafka's tools, which have a page of their own.
func commandReference() string {
	var out strings.Builder
	heading, explained := "", map[string]string{}
	for _, entry := range Commands() {
		if entry.Kind.ID == shell.Heading(command.Tool).ID {
			continue
		}
		if entry.Kind.Error() != heading {
			heading = entry.Kind.Error()
			fmt.Fprintf(&out, "\n## Reference: %s\n", strings.ToLower(heading[:1])+heading[1:])
		}
		mark := map[bool]string{true: " †"}[entry.RunsClock]
		fmt.Fprintf(&out, "\n**`%s`**%s: %s\n", entry.Usage, mark, markdown(entry.Summary))
		var rows strings.Builder
		for _, part := range append(entry.Flags, entry.Terms...) {
			fmt.Fprintf(&rows, "| `%s` | %s |\n", part.Usage, markdown(part.Summary))
		}
		if first := explained[rows.String()]; first != "" && rows.Len() > 0 {
			fmt.Fprintf(&out, "Its options are those of `%s`.\n", first)
		} else if explained[rows.String()] = entry.Name; rows.Len() > 0 {
			out.WriteString("\n| Words | Meaning |\n|---|---|\n" + rows.String())
		}
	}
	return out.String()
}

func markdown(message text.Message) string {
	var out strings.Builder
	for _, span := range text.English().Spans(message) {
		if span.Code {
			span.Text = "`" + span.Text + "`"
		}
		out.WriteString(span.Text)
	}
	return out.String()
}
