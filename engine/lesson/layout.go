package lesson

import (
	"slices"
	"strings"

	"kafkasandbox/engine/text"
)

// Panels, Controls and Details name the parts of the page that a step can show.
var (
	Panels   = strings.Fields("producers topics groups brokers time terminal what-happened charts records compare")
	Controls = strings.Fields(`send stream csv transactions add-producer add-topic add-partition add-consumer add-group
		add-broker settings stop-and-crash remove offsets keys replicas network speed skip rewind code`)
	Details = strings.Fields("segments placement")
)

// Layout is what the page shows during a step.
type Layout struct {
	// Panels, Controls and Details are nil when all are shown.
	Panels, Controls, Details []string
	// Plain cards leave out the small print that a beginner has no words for yet.
	Plain bool
	// Paused steps start with the clock stopped, so that the learner has all the time they need.
	Paused bool
	// Code names the file that this one step shows an editor for.
	Code string
}

// set reads one line of a Show section.
func (l *Layout) set(line string) (err error) {
	name, rest, _ := strings.Cut(line, ":")
	words := strings.Fields(strings.ReplaceAll(rest, ",", " "))
	switch name {
	case "panels":
		l.Panels, err = partsAmong(words, Panels)
	case "controls":
		l.Controls, err = partsAmong(words, Controls)
	case "details":
		l.Details, err = partsAmong(words, Details)
	case "code":
		l.Code = strings.TrimSpace(rest)
	case "clock":
		l.Paused, err = switchedOn(rest, "running", "paused")
	case "cards":
		l.Plain, err = switchedOn(rest, "full", "plain")
	default:
		err = unknownWord(name, []string{"panels", "controls", "details", "cards", "clock", "code"})
	}
	if err == nil && l.Paused && l.Panels != nil && !slices.Contains(l.Panels, "time") {
		err = text.M("lesson.paused-without-time")
	}
	return err
}

func switchedOn(word, off, on string) (bool, error) {
	if word = strings.TrimSpace(word); word != off && word != on {
		return false, unknownWord(word, []string{off, on})
	}
	return word == on, nil
}

func partsAmong(words, known []string) ([]string, error) {
	switch strings.Join(words, " ") {
	case "all":
		return nil, nil
	case "none", "":
		return []string{}, nil
	}
	for _, word := range words {
		if !slices.Contains(known, word) {
			return nil, unknownWord(word, known)
		}
	}
	return words, nil
}
