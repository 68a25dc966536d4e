package settings

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"kafkasandbox/engine/text"
)

var update = flag.Bool("update", false, "write docs/settings.md from the table")

const referenceIntroduction = `# Settings

Names, defaults, ranges and errors are Kafka's. Give a setting as ~--config name=value~ to ~cluster~, ~broker restart~,
~producer start~, ~consumer start~ or ~kafka-topics --create~, and change a topic's with ~kafka-configs~.

- A real setting that is not listed here is not modelled. It is accepted at its default and refused at any other value.
- An unknown name is an error, although the Java client and the broker would only ignore it.
- ~round-robin~, ~range~, ~roundrobin~, ~sticky~ and ~cooperative-sticky~ are short for Kafka's class names, which work too.
- With ~--client kafka-python~, a setting also answers to its Java name.

~go test ./engine/internal/settings -update~ writes this page from the table of settings.
`

func TestReferencePageIsCurrent(t *testing.T) {
	const path = "../../../docs/settings.md"
	var page strings.Builder
	page.WriteString(strings.ReplaceAll(referenceIntroduction, "~", "`"))
	heading := ""
	eachSetting(func(client Client, s Setting) {
		title := strings.ToUpper(s.Scope.String()[:1]) + s.Scope.String()[1:]
		if s.Scope >= ScopeProducer {
			title += " (" + client.String() + ")"
		}
		if title != heading {
			heading = title
			fmt.Fprintf(&page, "\n## %s\n\n| Name | Default | Values | What it does |\n|---|---|---|---|\n", title)
		}
		if s.Use != Listed {
			fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", s.Name, cmp.Or(s.Default, "none"), allowed(s), markdown(s.Description()))
		}
	})
	if *update {
		if err := os.WriteFile(path, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, err := os.ReadFile(path); err != nil || string(written) != page.String() {
		t.Errorf("docs/settings.md is out of date (%v): run go test ./engine/internal/settings -update", err)
	}
}

func allowed(s Setting) string {
	switch least := max(s.Min, s.floor); {
	case s.Type == Boolean:
		return "true, false"
	case s.Choices != nil:
		return strings.ReplaceAll(strings.Join(s.Choices, ", "), serialization, "…")
	case s.Max != NoMax:
		return fmt.Sprintf("%d to %d", least, s.Max)
	case least != NoMin:
		return fmt.Sprintf("from %d", least)
	case s.Type == String || s.Type == List:
		return "text"
	default:
		return "a whole number"
	}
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
