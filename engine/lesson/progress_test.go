package lesson

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"kafkasandbox/engine/text"
)

func TestResultsComeBackAsTheyWereWritten(t *testing.T) {
	results := Results{Name: `Ёлка "=1+1"`, Lessons: solveSample(t)}
	for _, saved := range []string{results.String(), "\ufeff" + results.String() + "\r\n", inUTF16(results.String())} {
		if read, err := ParseResults(saved); err != nil || !reflect.DeepEqual(read, results) {
			t.Errorf("%.20q came back as %v, %v", saved, read, err)
		}
	}
}

// The samples were written by the first release. Every later one must read them.
func TestProgressOfFormat1StillOpens(t *testing.T) {
	kept, err := os.ReadFile("testdata/results-1.json")
	if err != nil {
		t.Fatal(err)
	}
	results, err := ParseResults(string(kept))
	if err != nil {
		t.Fatal(err)
	}
	read, steps := mustParse(t, sample), results.Lessons["x"].Steps
	if _, solved := results.Lessons.Score(read); solved != 3 || results.Name != "Learner 1" || steps[0].Hints != 1 || steps[0].Choice != 1 {
		t.Errorf("read %+v", results)
	}
	if !new(Worker).verifier(read).verify(1, steps[1].Work) {
		t.Error("the kept work no longer replays")
	}
	compact, err := ParseCompact("1 x:2:s12Hu")
	want := Progress{"x": {At: 2, Steps: []StepRecord{{Result: Solved, Choice: 12}, {Result: Shown, SawSolution: true}, {}}}}
	if err != nil || !reflect.DeepEqual(compact, want) || want.Compact() != "1 x:2:s12Hu" {
		t.Errorf("read %+v, %v", compact["x"], err)
	}
}

func TestBadProgressIsRefusedWithItsCause(t *testing.T) {
	good := Results{Lessons: solveSample(t)}.String()
	padded := good + strings.Repeat(" ", MaxProgressBytes-len(good))
	if _, err := ParseResults(padded); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	for source, id := range map[string]string{
		"":                 "progress.other-file",
		`{"a": 1}`:         "progress.other-file",
		sample:             "progress.other-file",
		good[:len(good)/2]: "progress.damaged",
		padded + " ":       "progress.too-large",
		strings.Replace(good, `"solved"`, `"won"`, 1):          "progress.damaged",
		strings.Replace(good, `"at":2`, `"at":-2`, 1):          "progress.damaged",
		strings.Replace(good, `"version":1`, `"version":2`, 1): "progress.newer",
	} {
		if _, err := ParseResults(source); err == nil || text.Of(err).ID != id {
			t.Errorf("%.60q gave %v, want %s", source, err, id)
		}
	}
	for _, source := range []string{"x", "1 x", "1 x:0:q", "1 x:-1:s", "2 x:0:s", "1 x:0:" + strings.Repeat("s", maxSteps+1)} {
		if _, err := ParseCompact(source); err == nil {
			t.Errorf("%q was read", source)
		}
	}
}

func TestMergeKeepsTheBetterOfEachStep(t *testing.T) {
	work := &Work{}
	ours := Progress{"x": {Steps: []StepRecord{{Result: Solved}, {Result: Shown, SawSolution: true}}}}
	ours.Merge(Progress{"x": {At: 2, Steps: []StepRecord{{Result: Solved, Work: work}, {Result: Solved, Hints: 2}, {Result: Shown}}}, "y": {}})
	want := &Record{At: 2, Steps: []StepRecord{{Result: Solved, Work: work}, {Result: Solved, Hints: 2, SawSolution: true}, {Result: Shown}}}
	if !reflect.DeepEqual(ours["x"], want) || ours["y"] == nil {
		t.Errorf("merged into %+v", ours["x"])
	}
}

func TestFiftyLessonsOfTwentyStepsFitSCORM(t *testing.T) {
	progress := Progress{}
	for i := range 50 {
		record := &Record{At: 19}
		for range 20 {
			record.Steps = append(record.Steps, StepRecord{Result: Solved, Choice: 3, SawSolution: true})
		}
		progress[fmt.Sprintf("a-lesson-with-a-long-name-%d", i)] = record
	}
	if size := len(progress.Compact()); size > 4096 {
		t.Errorf("%d characters", size)
	}
}

func FuzzProgress(f *testing.F) {
	kept, _ := os.ReadFile("testdata/results-1.json")
	f.Add(string(kept))
	f.Add("1 x:99:s7Hu y:0:")
	f.Fuzz(func(t *testing.T, source string) {
		results, err := ParseResults(source)
		if err != nil {
			if results.Lessons, err = ParseCompact(source); err != nil {
				return
			}
		}
		if _, err := ParseCompact(results.Lessons.Compact()); err != nil {
			t.Error(err)
		}
		if s := openSample(t, results.Lessons); s.Problem() != nil || len(s.Hints()) > 2 || s.Chosen() > 1 {
			t.Errorf("it opens with %v, %d hints and answer %d", s.Problem(), len(s.Hints()), s.Chosen())
		}
	})
}
