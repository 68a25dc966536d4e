package lesson

import (
	"os"
	"strings"
	"testing"
)

// documented returns the manual, and the lesson and translation that it gives as examples.
func documented(t *testing.T) (manual, example, translation string) {
	t.Helper()
	content, err := os.ReadFile("../../docs/lessons.md")
	if err != nil {
		t.Fatal(err)
	}
	var examples []string
	for _, block := range readMarkdown(string(content)).Find(CodeBlock) {
		if strings.Contains(block.Text, "\n## ") {
			examples = append(examples, block.Text)
		}
	}
	if len(examples) != 2 {
		t.Fatalf("found %d examples", len(examples))
	}
	return string(content), examples[0], examples[1]
}

func mustParse(t *testing.T, source string) *Lesson {
	t.Helper()
	lesson, err := Parse("x.md", source)
	if err != nil {
		t.Fatal(err)
	}
	return lesson
}

func TestTheManualsExamplesPass(t *testing.T) {
	_, example, translation := documented(t)
	lesson := mustParse(t, example)
	if err := Check(lesson, 1, []string{"partition"}); err != nil {
		t.Error(err)
	}
	if _, err := lesson.Translate("x.ru.md", translation); err != nil {
		t.Error(err)
	}
}

func TestTheManualNamesEveryPanelAndControl(t *testing.T) {
	manual, _, _ := documented(t)
	for _, parts := range [][]string{Panels, Controls, Details} {
		for _, part := range parts {
			if !strings.Contains(manual, "`"+part+"`") {
				t.Errorf("docs/lessons.md does not mention %s", part)
			}
		}
	}
}
