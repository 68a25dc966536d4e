package ui

import (
	"errors"

	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/text"
	"kafkasandbox/ui/hostapi"
)

// receive answers a message from the embedding page.
func (a *App) receive(message string) {
	request, err := hostapi.Parse(message)
	if errors.Is(err, hostapi.ErrForeign) {
		return
	}
	if err != nil {
		a.host.Post(request.Refused(err))
		return
	}
	a.finishOpening()
	switch request.Type {
	case hostapi.Hello:
		a.host.Post(request.Ready(a.addressProblemWords()))
		a.frame.height = 0 // It may also have missed the size.
	case hostapi.Run:
		a.leaveKeepingToHost()
		a.host.Post(request.Result(a.RunScript(request.Script)))
	case hostapi.GetState:
		a.host.Post(request.Stated(a.state()))
	case hostapi.SetState:
		a.leaveKeepingToHost()
		if err := a.setState(request.State); err != nil {
			a.host.Post(request.Refused(errors.New(a.catalog.String(text.Of(err)))))
		} else {
			a.host.Post(request.Done())
		}
	}
}

func (a *App) addressProblemWords() []string { return namesOf(a.address.problems, a.catalog.String) }

// state is what was done in this frame, which has read nothing from elsewhere: see ownStorage.
func (a *App) state() hostapi.State {
	if a.lessons.session != nil {
		return hostapi.State{Lesson: a.lessons.entry.ID, Progress: a.compactProgress()}
	}
	return hostapi.State{Save: a.ownSaveText(), Progress: a.compactProgress()}
}

// setState changes nothing if any part of the state is wrong.
func (a *App) setState(state hostapi.State) error {
	if _, err := lesson.ParseCompact(state.Progress); err != nil {
		return err
	}
	switch {
	case state.Lesson != "" && state.Save != "":
		return text.M("frame.lesson-and-save")
	case state.Lesson != "":
		entry, err := a.lessonNamed(state.Lesson)
		if err != nil {
			return err
		}
		a.leaveCourse()
		// It opens at the step that the progress names.
		defer func() {
			a.openEntry(entry)
			a.keepToLesson()
		}()
	case state.Save != "":
		if err := a.openSaveAtOnce(state.Save); err != nil {
			return err
		}
	}
	return a.mergeCompactProgress(state.Progress)
}

// onLessonEvent passes an achievement on to the embedding page and to the learning platform.
func (a *App) onLessonEvent(event LessonEvent) {
	if a.framed() {
		learning := hostapi.Learning{Lesson: event.Lesson, Step: event.Step, Goal: event.Goal, Solved: event.Solved, Steps: event.Steps}
		a.host.Post(learning.Event(string(event.Kind)))
	}
	a.reportToPlatform()
}
