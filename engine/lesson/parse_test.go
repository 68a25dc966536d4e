package lesson

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf16"
)

// sample is a small lesson that passes Check. Tests spoil it in one place, with ´ for a backtick.
var sample = ticks(`# Scans

Send some.

## Send

The log has [0](<show topic scans records>) [records](#record).

### Setup

´´´sh
cluster --brokers 1
kafka-topics.sh --create --topic scans --partitions 1
producer start scanner --topic scans
´´´

### Show

- panels: producers, topics

### Question

Where does a record go?

- [ ] To the start
  > It is not a stack.
- [x] To the end
  > It is a log.

### Goals

1. Send one (sent) ´expect topic scans records at-least 1´
2. Send two (sent) ´expect topic scans records at-least 2´

### Hints

- Press Send.
- Press it again.

### Solution

´´´sh
producer send scanner --value a
producer send scanner --value b
´´´

### Wrong

´´´sh
producer send scanner --value only
´´´

### Afterwards

´´´console
$ kafka-get-offsets.sh --topic scans
scans:0:2
´´´

## Read

### Goals

- Read them ´expect consumer @any processed at-least 2´
- Keep the log short ´expect topic scans records below 5´

### Solution

´´´sh
consumer start clerk --topic scans --group g --config auto.offset.reset=earliest
´´´

## The end

That is all.
`)

func ticks(source string) string { return strings.ReplaceAll(source, "´", "`") }

// fault is an edit of the sample, and the problem that it must cause at the line that has the words at.
type fault struct{ old, edited, at, id string }

func (f fault) apply(t *testing.T) string {
	t.Helper()
	if !strings.Contains(sample, ticks(f.old)) {
		t.Fatalf("the sample has no %q", f.old)
	}
	return strings.Replace(sample, ticks(f.old), ticks(f.edited), 1)
}

func (f fault) expect(t *testing.T, source string, err error) {
	t.Helper()
	before, _, found := strings.Cut(source, ticks(f.at))
	line := strings.Count(before, "\n") + 1
	if problem, _ := errors.AsType[Problem](err); !found || problem.File != "x.md" || problem.Line != line || !hasID(problem.Cause, f.id) {
		t.Errorf("after %q: want %s at line %d, got %v", f.edited, f.id, line, err)
	}
}

func TestParseErrorsNameTheLine(t *testing.T) {
	for _, f := range []fault{
		{"# Scans", "Scans", "Scans", "lesson.no-title"},
		{"## Read", "# Read", "# Read", "lesson.stray-heading"},
		{"### Hints", "### Hint", "### Hint", "lesson.unknown-word"},
		{"### Hints", "### Goals ", "### Goals \n", "lesson.section-twice"},
		{"- Press Send.\n- Press it again.", "", "### Hints", "lesson.section-empty"},
		{"- Press Send.\n- Press it again.", "Press Send.", "Press Send.", "lesson.needs-list"},
		{"´´´sh\nproducer send scanner --value only\n´´´", "Send one only.", "Send one only.", "lesson.needs-script"},
		{"panels: producers", "panels: producer", "- panels", "lesson.unknown-word"},
		{"topics\n", "topics\n- clock: paused\n", "- clock", "lesson.paused-without-time"},
		{"- [x] To", "- [ ] To", "Where does", "lesson.question-form"},
		{"\n  > It is a log.", "", "- [x]", "lesson.choice-form"},
		{" ´expect topic scans records at-least 2´", "", "2. Send two", "lesson.goal-form"},
		{"records at-least 2", "rekords at-least 2", "2. Send two", "did-you-mean"},
		{"### Solution\n\n´´´sh\nconsumer", "### Wrong\n\n´´´sh\nconsumer", "## Read", "lesson.no-solution"},
		{"That is all.", "### Solution\n´´´\nls\n´´´", "## The end", "lesson.no-goals"},
		{"That is all.", "![a](https://example.org/a.png)", "![a]", "lesson.outside-picture"},
		{"That is all.", "![a](data:text/html;base64,AAAA)", "![a]", "lesson.outside-picture"},
		{"(<show topic scans records>)", "(show topic scans records)", "The log has", "lesson.figure-brackets"},
		{"Send some.", "Send \xff.", "# Scans", "lesson.not-utf8"},
	} {
		source := f.apply(t)
		_, err := Parse("x.md", source)
		f.expect(t, source, err)
	}
}

func TestLimitsHoldJustBelowAndJustPast(t *testing.T) {
	const start = "# T\n## S\n"
	for name, sized := range map[string]func(extra int) string{
		"bytes": func(extra int) string { return start + strings.Repeat("a", MaxBytes-len(start)+extra) },
		"steps": func(extra int) string { return "# T\n" + strings.Repeat("## S\n", maxSteps+extra) },
		"marks": func(extra int) string { return start + strings.Repeat("[a\n\n", maxMarkup+extra) },
	} {
		if _, err := Parse("x.md", sized(0)); err != nil {
			t.Errorf("%s at the limit: %v", name, err)
		}
		if _, err := Parse("x.md", sized(1)); err == nil {
			t.Errorf("%s past the limit were read", name)
		}
	}
}

func TestHTMLAndUnsafeLinksStayText(t *testing.T) {
	for source, words := range map[string]string{
		"<script>alert(1)</script>":         "<script>alert(1)</script>",
		"a <img src=x onerror=alert(1)> b":  "a <img src=x onerror=alert(1)> b",
		"<!-- a -->":                        "<!-- a -->",
		"[a](javascript:alert(1))":          "a",
		"[a](JaVaScRiPt:alert(1))":          "a",
		"[a](&#106;avascript:alert(1))":     "a",
		"[a](data:text/html,x)":             "a",
		"[a](//example.org)":                "a",
		"[a](file:///etc/passwd)":           "a",
		"<javascript:alert(1)>":             "javascript:alert(1)",
		"[a][b]\n\n[b]: vbscript:msgbox(1)": "a",
	} {
		prose := mustParse(t, "# T\n## S\n"+source).Steps[0].Text
		if prose.String() != words || len(prose.Find(Link, Picture)) > 0 {
			t.Errorf("%s became %#v", source, prose)
		}
	}
	links := mustParse(t, "# T\n## S\n[a](https://example.org/?x=1&amp;y=2)").Steps[0].Text.Find(Link)
	if len(links) != 1 || links[0].Target != "https://example.org/?x=1&y=2" {
		t.Errorf("a safe link became %#v", links)
	}
}

func inUTF16(source string) string {
	encoded := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(source)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

func TestEditorsWaysOfSavingGiveTheSameLesson(t *testing.T) {
	want, windows := mustParse(t, sample), strings.ReplaceAll(sample, "\n", "\r\n")
	for _, source := range []string{"\ufeff" + windows, inUTF16(windows), strings.ReplaceAll(sample, "\n", "\r"), strings.TrimSpace(sample)} {
		if got := mustParse(t, source); got.Stamp() != want.Stamp() || got.Fingerprint() != want.Fingerprint() || got.Steps[2].Line != want.Steps[2].Line {
			t.Errorf("%.20q reads differently", source)
		}
	}
}

func TestAFingerprintIgnoresWordingButNotTheTask(t *testing.T) {
	original := mustParse(t, sample).Fingerprint()
	for f, same := range map[fault]bool{
		{old: "Press Send.", edited: "Click\n  Send."}:  true,
		{old: "# Scans", edited: "# Parcels"}:           false,
		{old: "at-least 1", edited: "at-least 0"}:       false,
		{old: "partitions 1", edited: "partitions 2"}:   false,
		{old: "## The end", edited: "## A\n## The end"}: false,
	} {
		if (mustParse(t, f.apply(t)).Fingerprint() == original) != same {
			t.Errorf("after %q, the same fingerprint: %v", f.edited, !same)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample, "# А\n## Б\n### Goals\n- в\n## Г\n## Д\n")
	f.Add("# T\n## S\n| a |\n|---|\n| [b](#c) ![d](data:image/png;x) |\n", "# Т\n## Ш\n| а |\n|---|\n| [б](#c) ![г]() |\n")
	f.Add("# T\n## S", "#\n##")
	f.Add("# T\n## S\n### Question\nq\n- [x] \n  > r\n- []()\n  > r", "")
	f.Fuzz(func(t *testing.T, source, translation string) {
		read, err := Parse("x.md", source)
		if err != nil {
			if problem, _ := errors.AsType[Problem](err); problem.Line < 1 {
				t.Errorf("%v names no line", err)
			}
			return
		}
		for i := range read.Steps {
			for _, passage := range read.Steps[i].passages() {
				for _, node := range passage.prose.Find(Link, Picture) {
					if !startsWithAny(strings.ToLower(node.Target), safeLinks) && !startsWithAny(node.Target, safePictures) {
						t.Errorf("%q is let through", node.Target)
					}
				}
			}
		}
		if translated, err := read.Translate("x.ru.md", read.Stamped(translation)); err == nil && len(translated.Steps) != len(read.Steps) {
			t.Error("a translation changed the steps")
		}
	})
}
