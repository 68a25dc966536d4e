package ui

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"kafkasandbox/engine/text"
)

func TestEveryMessageInTheSourceHasWords(t *testing.T) {
	catalog := loadCatalog(fallbackLanguage)
	use := regexp.MustCompile("(?:\\.t|\\.count|\\.named|\\.words|\\.action|\\.field|text\\.M)\\([\"`]([a-z.-]+)[\"`][,)]")
	paths, _ := filepath.Glob("*.go")
	uses := 0
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range use.FindAllStringSubmatch(string(source), -1) {
			if uses++; !catalog.Has(match[1]) {
				t.Errorf("%s: %s has no words", path, match[1])
			}
		}
	}
	if uses == 0 {
		t.Error("the pattern no longer finds any message")
	}
}

func TestTheFirstKnownLanguageWins(t *testing.T) {
	for tags, want := range map[string]string{"uz-Latn-UZ,ru": "uz", "de,RU-ru,en": "ru", ",,fr": "en"} {
		if got := firstKnown(strings.Split(tags, ","), []string{"en", "ru", "uz"}); got != want {
			t.Errorf("%s chose %s, want %s", tags, got, want)
		}
	}
}

func TestClockReadingGrowsWithTheTime(t *testing.T) {
	app := &App{catalog: loadCatalog(fallbackLanguage)}
	for since, want := range map[time.Duration]string{
		358 * time.Second: "05:58", time.Hour + time.Second: "01:00:01", 192*time.Hour + time.Minute: "8 days 00:01:00",
	} {
		if got := app.clockReading(since.Microseconds()); got != want {
			t.Errorf("%v reads %q, want %q", since, got, want)
		}
	}
}

func TestThePageAndTheManualListTheSameSimplifications(t *testing.T) {
	english := loadCatalog(fallbackLanguage)
	var shown strings.Builder
	for _, subject := range simplifiedSubjects(english) {
		shown.WriteString("\n### " + english.String(text.M(subject.ID)) + "\n\n")
		for _, item := range subject.Items {
			shown.WriteString("- " + english.String(text.M(item)) + "\n")
		}
	}
	manual, err := os.ReadFile("../docs/fidelity.md")
	_, listed, _ := strings.Cut(strings.NewReplacer("`", "", "\r", "").Replace(string(manual)), "\n## Simplifications\n")
	if err != nil || listed != strings.ReplaceAll(shown.String(), "`", "") {
		t.Errorf("docs/fidelity.md (%v) should end with the list of ui/locales/en/simplified.txt:\n%s", err, &shown)
	}
}
