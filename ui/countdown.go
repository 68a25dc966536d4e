package ui

import (
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/view"
)

// briefestTimer is the real time below which a running timer would only flicker.
const briefestTimer = 500 * time.Millisecond

// Countdown is a timer as a draining ring, with what happens when it runs out.
type Countdown struct {
	Words string
	// Left is the share of the time that remains, in hundredths.
	Left   int64
	Urgent bool
}

func (a *App) countdown(timer view.Timer) vugu.Builder {
	length := timer.Due - timer.Started
	brief := length*normalSpeed/int64(a.clock.speed) < briefestTimer.Microseconds() && length < time.Minute.Microseconds()
	if timer.Kind == "" || length <= 0 || brief && !a.clock.paused {
		return nil
	}
	return &Countdown{
		Words:  a.t("timer."+string(timer.Kind), a.left(timer.Due)),
		Left:   min(max(timer.Due-a.stage.Now, 0)/max(length/100, 1), 100),
		Urgent: timer.Kind == view.SessionTimer || timer.Kind == view.PollTimer,
	}
}
