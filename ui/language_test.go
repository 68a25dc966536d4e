package ui

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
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

func TestSimplificationsAreOneSectionOfTheDocument(t *testing.T) {
	blocks := sectionOf("# A\n\n## List\n\n### Time\n- **One** `x`\n  goes on.\n- Two\n\nEnd.\n\n## Other\n- Not this\n", "List")
	want := []block{{Heading: true, Source: "Time"}, {Bullet: true, Source: "**One** `x` goes on."}, {Bullet: true, Source: "Two"}, {Source: "End."}}
	if !slices.Equal(blocks, want) {
		t.Fatalf("got %+v", blocks)
	}
	if spans := blocks[1].spans(); !slices.Contains(spans, text.Span{Text: "One", Strong: true}) || !slices.Contains(spans, text.Span{Text: "x", Code: true}) {
		t.Errorf("got %+v", spans)
	}
}
