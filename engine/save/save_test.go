package save

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"kafkasandbox/engine"
	"kafkasandbox/engine/internal/journal"
	"kafkasandbox/engine/link"
	"kafkasandbox/engine/text"
)

var record = flag.String("record", "", "write the sample session to this new `file`, and its link beside it")

// session has every kind of input and of text, a file from a folder, a branch, and a future.
func session(t testing.TB) Save {
	t.Helper()
	s := engine.New(42)
	s.SetFolder(fstest.MapFS{"folder.csv": {Data: []byte("k,v\r\nключ,1\r\n")}})
	pass := func(d time.Duration) { s.Advance(d, math.MaxInt) }
	s.Run("set-up", "kafka-topics --create --topic orders --partitions 2\n\nproducer start shop --topic orders\n\tproducer send shop --file folder.csv")
	if err := s.AddFile("bytes \"1\".bin", []byte("\xff\xfea\x00")); err != nil {
		t.Fatal(err)
	}
	second, _ := s.OpenTerminal()
	s.Enter(second, "kafka-console-producer.sh --topic orders")
	pass(1500 * time.Millisecond)
	s.Enter(second, "ends in a space ")
	s.Enter(second, "")
	s.EndInput(second)
	pass(time.Second + time.Microsecond)
	s.CloseTerminal(second)
	skip := s.Press(engine.FirstTerminal, "sleep 1h")
	pass(time.Minute)
	s.Cancel(skip)
	s.Interrupt(engine.FirstTerminal)
	fork := s.Moment()
	s.Press(engine.FirstTerminal, "producer send shop --count 5")
	pass(time.Second)
	s.SeekNow(fork)
	s.Press(engine.FirstTerminal, "producer send shop --count 10 --key 'a: {n}' --value '# <b>'")
	pass(2 * time.Second)
	here := s.Moment()
	s.Press(engine.FirstTerminal, "producer send shop --count 100")
	pass(time.Second)
	s.SeekNow(here)
	saved := Of(s)
	saved.Paused = true
	return saved
}

func refusal(content string) string {
	if _, err := Parse(content); err != nil {
		return text.Of(err).ID
	}
	return ""
}

// The samples were written by earlier releases, and are never edited. Each holds the session above.
func TestSamplesOfEveryFormatStillOpen(t *testing.T) {
	if content := session(t).String(); *record != "" {
		for path, data := range map[string]string{*record + ".txt": content, *record + ".link": link.Encode(content)} {
			if err := os.WriteFile(path, []byte(data), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	paths, _ := filepath.Glob("testdata/format-*/*")
	if len(paths) == 0 {
		t.Fatal("there are no samples")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		content := string(data)
		if err == nil && filepath.Ext(path) == ".link" {
			content, err = link.Decode(content)
		}
		saved, parseErr := Parse(content)
		if err != nil || parseErr != nil {
			t.Fatalf("%s: %v, %v", path, err, parseErr)
		}
		trip := engine.Open(saved.History)
		s := trip.Sandbox
		wantRecords := func(want int) {
			t.Helper()
			if got, _ := s.Ask("topic orders records"); got != fmt.Sprint(want) {
				t.Errorf("%s has %s records, want %d", path, got, want)
			}
		}
		const before = 1 + 2 // A row of the file, and two typed lines.
		trip.Continue(math.MaxInt)
		wantRecords(before + 10)
		s.SeekNow(saved.End())
		wantRecords(before + 110)
		s.Switch(0).Continue(math.MaxInt)
		wantRecords(before + 5)
		if err := trip.Problem(); err != nil && saved.Model == engine.Model {
			t.Errorf("%s: %v\nIf the change is meant, raise engine.Model.", path, err)
		}
		if file, _ := s.File(`bytes "1".bin`); file != "\xff\xfea\x00" || !saved.Paused {
			t.Errorf("%s has the file %q", path, file)
		}
	}
}

func TestTheTextIsReadable(t *testing.T) {
	got := regexp.MustCompile(`\b[0-9a-f]{8}\b`).ReplaceAllString(session(t).String(), "DIGEST")
	for _, want := range []string{
		"kafka-sandbox save 1\nmodel ", "\nfolder-file \"folder.csv\"\n  \"k,v\\r\\n\"\n", "\n  |\n  | producer start shop --topic orders\n",
		"\n+1.000001s DIGEST close 2\n", "\n+0s DIGEST press 1: sleep 1h\n", "\nbranch 11\n", "\npaused\nend DIGEST\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func TestASaveSurvivesEditorsAndOtherSystems(t *testing.T) {
	whole := session(t).String()
	windows := strings.ReplaceAll(whole, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	for name, content := range map[string]string{
		"BOM": "\ufeff" + whole, "CRLF": windows, "CR": strings.ReplaceAll(whole, "\n", "\r"), "UTF-16": utf16,
		"no last line break": strings.TrimSpace(whole), "spaces": "\n " + strings.ReplaceAll(whole, "\n", " \n\n\t"),
		"comments": "# Week 3\n" + strings.ReplaceAll(whole, "\n+", "\n# next\n+") + "# Bye\n",
	} {
		if read, err := Parse(content); err != nil || read.String() != whole || !Is(content) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestEveryCutAndEveryChangedLetterIsNoticed(t *testing.T) {
	whole := session(t).String()
	for length := len(signature + " 1"); length < strings.LastIndex(whole, "end ")+len("end"); length++ {
		if got := refusal(whole[:length]); got != "save.cut-off" {
			t.Fatalf("cut to %d bytes: %q", length, got)
		}
	}
	for i := range whole {
		if changed := whole[:i] + "~" + whole[i+1:]; refusal(changed) == "" {
			t.Fatalf("a change of byte %d passed", i)
		}
	}
}

const head = "kafka-sandbox save 1\nmodel 1\nseed 1\n"

func TestWhatIsWrongIsNamed(t *testing.T) {
	for content, want := range map[string]string{
		"":                                                "not a save",
		"kafka-sandbox save 2\nanything":                  "format 2, from a newer",
		head + "+1s - dance 1\n+0s - stop\nend":           "line 4",
		head + "+-1s - stop\nend":                         "line 4",
		head + "+9999999999999s - stop\nend":              "line 4",
		head + "+1s - stop\nbranch 1\n+0s - stop\nend":    "line 5",
		head + "+1s - stop\nopens-at 0 2s\nend":           "line 5",
		head + "+1s - file \"a\"\n  = !\n+0s - stop\nend": "line 5",
		head + "+1s - stop\nend\n+1s - stop\nend":         "line 6",
	} {
		if _, err := Parse(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", content, err, want)
		}
	}
}

func TestTheLimitsOnInputsAndBranches(t *testing.T) {
	const stopLine, perLine = "+0s - stop\n", engine.MaxInputs / 50
	branches := func(inputs, count int) string {
		return head + strings.Repeat("+0s - open\n", inputs) + stopLine + strings.Repeat(fmt.Sprintf("branch %d\n", inputs)+stopLine, count)
	}
	for content, want := range map[string]string{
		branches(1, engine.MaxBranches): "", branches(1, engine.MaxBranches+1): "save.too-many-inputs",
		branches(perLine, 49): "", branches(perLine, 49) + "branch 0\n+0s - open\n" + stopLine: "save.too-many-inputs",
	} {
		if got := refusal(content + "end"); got != want {
			t.Errorf("a save of %d bytes: %q, want %q", len(content), got, want)
		}
	}
}

func TestTheLargestSaveOpens(t *testing.T) {
	whole := Of(engine.New(1)).String()
	signature, rest, _ := strings.Cut(whole, "\n")
	largest := signature + "\n#" + strings.Repeat("x", MaxBytes-len(whole)-len("#\n")) + "\n" + rest
	if at, past := refusal(largest), refusal(largest+"\n"); at != "" || past != TooLarge().ID {
		t.Errorf("at the limit: %q, past it: %q", at, past)
	}
}

func TestPagesAlwaysAddUpToTheSave(t *testing.T) {
	dice, s := rand.New(rand.NewPCG(1, 2)), engine.New(1)
	var pager Pager
	for move := range 120 {
		switch history := s.WholeHistory(); dice.IntN(12) {
		case 0:
			s.SeekNow(history.Before(dice.IntN(len(history.Entries) + 1)))
		case 1:
			if len(history.Branches) > 0 {
				s.Switch(dice.IntN(len(history.Branches))).Continue(math.MaxInt)
			}
		case 2:
			s.Advance(time.Second, math.MaxInt)
		default:
			s.Enter(engine.FirstTerminal, fmt.Sprintf("# %*d", dice.IntN(5000), move))
		}
		var joined strings.Builder
		for _, page := range pager.Pages(Of(s)) {
			joined.WriteString(page.Text)
		}
		if read, err := Parse(joined.String()); err != nil || read.String() != Of(s).String() {
			t.Fatalf("after move %d the pages differ (%v)", move, err)
		}
	}
}

func FuzzAnyTextIsKeptExactly(f *testing.F) {
	for _, seed := range []string{"", " a", "a ", "\n", "a\r\nb", "| a\n\n end\n", "\u2028\u00a0", "\xff\x00", `"a"`, "a\t\n#"} {
		f.Add(seed, seed)
	}
	f.Fuzz(func(t *testing.T, name, content string) {
		saved := Save{Model: 1}
		saved.Entries = append(saved.Entries, journal.Entry{Kind: journal.File, Name: name, Text: content})
		if read, err := Parse(saved.String()); err != nil || !reflect.DeepEqual(read, saved) {
			t.Errorf("came back as %+v (%v) from:\n%s", read, err, saved)
		}
	})
}

func FuzzParseAndOpen(f *testing.F) {
	whole := session(f).String()
	f.Add(whole[:strings.LastIndex(whole, " ")])
	f.Add(head + "+1s - type 1: help\n+0s - cancel 1 \"stalled\"\n+7000000000s - stop\nend")
	f.Fuzz(func(t *testing.T, content string) {
		saved, err := Parse(content)
		if err != nil {
			if !text.English().Has(text.Of(err).ID) {
				t.Errorf("%v has no words", err)
			}
			return
		}
		if again, err := Parse(saved.String()); err != nil || again.String() != saved.String() {
			t.Fatalf("written again, it gives %v", err)
		}
		const events = 20_000
		trip := engine.Open(saved.History)
		trip.Sandbox.KeepCheckpoints()
		if trip.Continue(events); len(saved.Branches) > 0 {
			trip.Sandbox.Switch(0).Continue(events)
		}
		if trip.Sandbox.SeekNow(engine.Moment{}); trip.Percent() > 100 {
			t.Errorf("the trip is at %d%%", trip.Percent())
		}
	})
}
