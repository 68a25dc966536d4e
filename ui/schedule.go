package ui

import (
	"slices"
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// Figures is a line of short facts on a card.
type Figures struct {
	ID, Hint string
	Items    []vugu.Builder
}

// rounded keeps the two units that are worded from cutting 63 min 51 s down to 1 h 3 min, and makes 43 s 997 ms 44 s.
func rounded(micros int64) int64 {
	length := time.Duration(micros) * time.Microsecond
	switch {
	case length >= time.Hour:
		length = length.Round(time.Minute)
	case length >= 10*time.Second:
		length = length.Round(time.Second)
	case length >= time.Second:
		length = length.Round(100 * time.Millisecond)
	}
	return length.Microseconds()
}

func hasSchedule(group view.Group) bool {
	return slices.ContainsFunc(group.Consumers, func(consumer view.Consumer) bool { return consumer.Schedule.Every > 0 })
}

// answerAge shows on every group once any has a schedule, which is when ages are worth comparing.
func (a *App) answerAge(group *view.Group) vugu.Builder {
	if group.AgeMax == view.None || !slices.ContainsFunc(a.stage.Groups, hasSchedule) {
		return nil
	}
	return &Figures{"age:" + group.Name, a.t("age.hint"), []vugu.Builder{
		a.words("age.worst", text.D("age", rounded(group.AgeMax))), a.words("age.mean", text.D("age", rounded(group.AgeMean))),
	}}
}

func (a *App) scheduleFigures(consumer *view.Consumer) vugu.Builder {
	schedule := consumer.Schedule
	if schedule.Every == 0 {
		return nil
	}
	items := []vugu.Builder{a.words("schedule.runs", text.D("every", schedule.Every), text.N("n", schedule.Runs))}
	if busy := rounded(schedule.BusyADay); busy == (24 * time.Hour).Microseconds() {
		items = append(items, a.words("schedule.always-busy"))
	} else if schedule.BusyADay != view.None {
		items = append(items, a.words("schedule.busy", text.D("busy", busy)))
	}
	if schedule.Running {
		items = append(items, a.words("schedule.running"))
	}
	return &Figures{"schedule:" + consumer.Name, a.t("schedule.hint", text.D("busy", schedule.Busy)), items}
}
