package lesson

import (
	"encoding/json"
	"slices"
	"strings"

	"kafkasandbox/engine/text"
)

const (
	progressFormat  = "kafka-sandbox progress"
	progressVersion = 1
	// MaxProgressBytes is the size of the largest progress that is read.
	MaxProgressBytes = 8 << 20
)

// Progress is what a learner has done, by lesson id.
type Progress map[string]*Record

// Record is what a learner has done in one lesson.
type Record struct {
	// At is the index of the step to go on from.
	At    int          `json:"at,omitempty"`
	Steps []StepRecord `json:"steps"`
}

// StepRecord is what a learner has done in one step.
type StepRecord struct {
	Result Result `json:"result,omitempty"`
	// Choice counts from 1. It is the answer that stood when the reasons were first shown.
	Choice int `json:"choice,omitempty"`
	Hints  int `json:"hints,omitempty"`
	// SawSolution stays set when the learner solves the step after "show me".
	SawSolution bool  `json:"sawSolution,omitempty"`
	Work        *Work `json:"work,omitempty"`
}

// Result is the best that a step has ended.
type Result string

// The results, worst first.
const (
	Unfinished Result = ""
	// Shown lets the learner move on, and earns no credit.
	Shown  Result = "shown"
	Solved Result = "solved"
)

var results = []Result{Unfinished, Shown, Solved}

// rank is -1 for what is no result.
func (r Result) rank() int { return slices.Index(results, r) }

// of gives the lesson's record, with one entry for each step that the lesson has now.
func (p Progress) of(lesson *Lesson) *Record {
	if p[lesson.ID] == nil {
		p[lesson.ID] = &Record{}
	}
	record := p[lesson.ID]
	record.grow(len(lesson.Steps))
	record.At = min(record.At, len(lesson.Steps)-1)
	return record
}

func (r *Record) grow(steps int) {
	r.Steps = append(r.Steps, make([]StepRecord, max(steps-len(r.Steps), 0))...)
}

// Score counts a lesson's steps that are finished, and those of them that earned credit.
func (p Progress) Score(lesson *Lesson) (finished, solved int) {
	if record := p[lesson.ID]; record != nil {
		for _, step := range record.Steps[:min(len(record.Steps), len(lesson.Steps))] {
			if step.Result != Unfinished {
				finished++
			}
			if step.Result == Solved {
				solved++
			}
		}
	}
	return finished, solved
}

// Merge takes from another progress each step that went better there. Nothing is lost by it.
func (p Progress) Merge(other Progress) {
	for id, theirs := range other {
		if p[id] == nil {
			p[id] = &Record{At: theirs.At}
		}
		ours := p[id]
		ours.grow(len(theirs.Steps))
		for i, step := range theirs.Steps {
			kept := &ours.Steps[i]
			hints, sawSolution := max(kept.Hints, step.Hints), kept.SawSolution || step.SawSolution
			if kept.Result == Unfinished && step.Result != Unfinished {
				ours.At = max(ours.At, theirs.At)
			}
			if step.Result.rank() > kept.Result.rank() || *kept == (StepRecord{}) {
				*kept = step
			}
			kept.Hints, kept.SawSolution = hints, sawSolution
			if kept.Work == nil {
				kept.Work = step.Work
			}
		}
	}
}

// Results is a learner's progress with their name, which they hand in. Exported progress is results without a name.
type Results struct {
	Name    string   `json:"name,omitempty"`
	Lessons Progress `json:"lessons"`
}

type progressFile struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Results
}

// String writes the results as JSON, for storage and for a file.
func (r Results) String() string {
	encoded, _ := json.Marshal(progressFile{progressFormat, progressVersion, r}) // It is plain data.
	return string(encoded) + "\n"
}

// ParseResults reads what String wrote, also after an editor has saved it again.
func ParseResults(source string) (Results, error) {
	if len(source) > MaxProgressBytes {
		return Results{}, ProgressTooLarge()
	}
	source = Cleaned(source)
	var file progressFile
	err := json.Unmarshal([]byte(source), &file)
	switch {
	case file.Format == progressFormat && file.Version > progressVersion:
		return Results{}, text.M("progress.newer", text.N("version", file.Version))
	case file.Format != progressFormat && !strings.Contains(source, `"`+progressFormat+`"`):
		return Results{}, text.M("progress.other-file")
	case err != nil || file.Version != progressVersion || file.Lessons == nil || !file.Lessons.sound():
		return Results{}, text.M("progress.damaged")
	}
	return file.Results, nil
}

// IsResults tells a file of results from other JSON by its start.
func IsResults(content []byte) bool {
	const start = 200
	return strings.Contains(Cleaned(string(content[:min(len(content), start)])), `"`+progressFormat+`"`)
}

// ProgressTooLarge is the error for a file past MaxProgressBytes.
func ProgressTooLarge() text.Message {
	return text.M("progress.too-large", text.N("megabytes", MaxProgressBytes>>20))
}

func (p Progress) sound() bool {
	for _, record := range p {
		if record == nil || record.At < 0 || len(record.Steps) > maxSteps {
			return false
		}
		for _, step := range record.Steps {
			if step.Choice < 0 || step.Hints < 0 || step.Result.rank() < 0 {
				return false
			}
		}
	}
	return true
}
