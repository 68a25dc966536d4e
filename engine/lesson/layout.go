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
		state, states := strings.TrimSpace(rest), []string{"running", "paused"}
		if l.Paused = state == "paused"; !slices.Contains(states, state) {
			err = unknownWord(state, states)
		}
	default:
		err = unknownWord(name, []string{"panels", "controls", "details", "clock", "code"})
	}
	if err == nil && l.Paused && l.Panels != nil && !slices.Contains(l.Panels, "time") {
		err = text.M("lesson.paused-without-time")
	}
	return err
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
