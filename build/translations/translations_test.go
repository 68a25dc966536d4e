package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"kafkasandbox/engine/text"
)

func TestNoTranslationIsMissingOrStale(t *testing.T) {
	problems, err := survey("../..", nil, false)
	if err != nil {
		t.Fatal(err)
	}
	if len(problems) > 0 {
		t.Errorf("`make translations` has %d to do, starting with:\n%s", len(problems), strings.Join(problems[:min(len(problems), 30)], "\n"))
	}
}

// The forms are those of the Unicode CLDR's rules for whole numbers.
func TestNumbersTakeTheirPluralForms(t *testing.T) {
	for language, forms := range map[string][][]int64{
		"en": {{1}, {0, 2, 11, 21}},
		"uz": {{1}, {0, 2, 11, 21}},
		"ru": {{1, 21, 101, 1001}, {2, 3, 4, 22, 104}, {0, 5, 11, 12, 14, 20, 25, 111, 112, 3000}},
	} {
		if !slices.Contains(text.Languages(), language) {
			continue
		}
		catalog, err := text.Load(language, text.Locales)
		if err != nil {
			t.Fatal(err)
		}
		for form, numbers := range forms {
			for _, n := range numbers {
				if got := catalog.PluralForm(n); got != form {
					t.Errorf("%s: %d takes form %d, want %d", language, n, got, form)
				}
			}
		}
	}
}

const (
	englishWords  = "ui/locales/en/page.txt"
	russianWords  = "ui/locales/ru/page.txt"
	englishLesson = "engine/course/lessons/1-a/1-b.md"
	russianLesson = "engine/course/lessons/1-a/1-b.ru.md"
)

// newProject is complete in Russian, and freshly stamped.
func newProject(t *testing.T) string {
	t.Helper()
	files := fstest.MapFS{}
	for name, content := range map[string]string{
		"engine/text/locales/en/language.txt": "language.plurals = n=1\n",
		"engine/text/locales/ru/language.txt": "language.plurals = n%10=1 & n%100!=11 | n%10=2..4 & n%100!=12..14\n",
		englishWords:                          "kept = {topic} keeps {n|# record|# records}, by `retention.ms`\nok = Fine\n",
		russianWords:                          "\ufeff# Слова\r\nkept = {topic} хранит {n|# запись|# записи|# записей}, по `retention.ms`\r\nok = Да\r\n",
		englishLesson:                         "# Title\n## Step\nWords.\n",
		russianLesson:                         "# Урок\n## Шаг\nСлова.\n",
	} {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	top := t.TempDir()
	if err := os.CopyFS(top, files); err != nil {
		t.Fatal(err)
	}
	if problems, _ := survey(top, nil, false); len(problems) != 4 {
		t.Fatalf("three entries and a lesson lack stamps, but the survey says %q", problems)
	}
	if problems, err := survey(top, nil, true); err != nil || len(problems) > 0 {
		t.Fatal(problems, err)
	}
	return top
}

func TestEachFaultIsFoundAndStampingHidesNone(t *testing.T) {
	for _, c := range []struct{ file, old, edited, want string }{
		{englishWords, "Fine", "Good", "page.txt:3: ok is stale"},
		{englishWords, "ok =", "new = New\nok =", "ru/page.txt: missing: new = New"},
		{englishWords, "ok = Fine", "", "ok is not in the original"},
		{russianWords, "{topic}", "{топик}", "has the values [n]"},
		{russianWords, "|# записи", "", "2 plural forms, and the language has 3"},
		{russianWords, "retention.ms", "хранение", "lacks retention.ms"},
		{russianWords, "Да", "**Да", "open"},
		{englishLesson, "Words.", "Other words.", "1-b.ru.md:1: The original's words have changed"},
		{russianLesson, "Слова.", "Слова.\n## Ещё", "The translation has 2 steps"},
		{russianLesson, "", "", "1-b.ru.md: missing"},
		{englishLesson, "", "", "has no original"},
	} {
		top := newProject(t)
		project := &project{top: top, files: os.DirFS(top)}
		err := project.rewrite(c.file, func(content string) string { return strings.Replace(content, c.old, c.edited, 1) })
		if err == nil && c.old == "" {
			err = os.Remove(filepath.Join(top, c.file))
		}
		if err != nil {
			t.Fatal(err)
		}
		if problems, err := survey(top, nil, true); err != nil || len(problems) != 1 || !strings.Contains(problems[0], c.want) {
			t.Errorf("want %q, got %q, %v", c.want, problems, err)
		}
	}
}

func TestStampedFilesLoadAndFallBackOnTheOriginal(t *testing.T) {
	project := &project{top: newProject(t)}
	added := fstest.MapFS{"locales/en/new.txt": {Data: []byte("new = New")}}
	catalog, err := text.Load("ru", project.folder(engineWords), project.folder("ui"), added)
	if err != nil {
		t.Fatal(err)
	}
	for want, message := range map[string]text.Message{
		"x хранит 22 записи, по retention.ms":    text.M("kept", text.S("topic", "x"), text.N("n", 22)),
		"x хранит 1,5k записей, по retention.ms": text.M("kept", text.S("topic", "x"), text.S("n", "1,5k")),
		"New": text.M("new"),
	} {
		if got := catalog.String(message); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
