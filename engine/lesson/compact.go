package lesson

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/text"
)

// The compact form is its version, then a word ID:AT:STEPS for each lesson. A step is one of stepLetters and the
// number of its answer, if it has one: "1 keys:2:ss3Hu".
const (
	compactVersion = 1
	// stepLetters go with the ranks of results, and then again for a learner who has seen the solution.
	stepLetters = "uhsUHS"
)

// Compact writes the progress in a few characters a lesson, for a learning platform. It leaves out hints and work.
func (p Progress) Compact() string {
	var out strings.Builder
	out.WriteString(strconv.Itoa(compactVersion))
	for _, id := range slices.Sorted(maps.Keys(p)) {
		if strings.ContainsAny(id, " :") {
			continue // No lesson has such an id: it came from an edited file.
		}
		out.WriteString(" " + id + ":" + strconv.Itoa(p[id].At) + ":")
		for _, step := range p[id].Steps {
			letter := step.Result.rank()
			if step.SawSolution {
				letter += len(results)
			}
			if out.WriteByte(stepLetters[letter]); step.Choice > 0 {
				out.WriteString(strconv.Itoa(step.Choice))
			}
		}
	}
	return out.String()
}

// ParseCompact reads what Compact wrote. No text at all is no progress.
func ParseCompact(source string) (Progress, error) {
	progress, words := Progress{}, strings.Split(source, " ")
	switch version, _ := strconv.Atoi(words[0]); {
	case source == "":
		return progress, nil
	case version > compactVersion:
		return nil, text.M("progress.newer", text.N("version", version))
	case version != compactVersion:
		return nil, text.M("progress.damaged")
	}
	for _, word := range words[1:] {
		id, rest, _ := strings.Cut(word, ":")
		progress[id] = compactRecord(rest)
	}
	if !progress.sound() {
		return nil, text.M("progress.damaged")
	}
	return progress, nil
}

// compactRecord reads AT:STEPS, and is nil if it cannot.
func compactRecord(word string) *Record {
	digits, steps, found := strings.Cut(word, ":")
	at, err := strconv.Atoi(digits)
	if !found || err != nil {
		return nil
	}
	record := &Record{At: at}
	for steps != "" && len(record.Steps) <= maxSteps {
		letter, rest := strings.IndexByte(stepLetters, steps[0]), strings.TrimLeft(steps[1:], "0123456789")
		choice, err := strconv.Atoi("0" + steps[1:len(steps)-len(rest)])
		if letter < 0 || err != nil {
			return nil
		}
		record.Steps = append(record.Steps, StepRecord{Result: results[letter%len(results)], SawSolution: letter >= len(results), Choice: choice})
		steps = rest
	}
	return record
}
