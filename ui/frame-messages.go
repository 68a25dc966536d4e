package ui

import (
	"errors"

	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/text"
	"kafkasandbox/ui/hostapi"
)

// receive answers a message from the embedding page, after those that came before it.
func (a *App) receive(message string) {
	request, refusal := hostapi.Parse(message)
	if errors.Is(refusal, hostapi.ErrForeign) {
		return
	}
	if refusal == nil && request.Type == hostapi.Run {
		a.leaveKeepingToHost()
		a.QueueScript(request.Script, func(ok bool, output string) { a.host.Post(request.Result(ok, output)) })
		return
	}
	var begun, answered bool
	post := func(answer string) {
		if !answered {
			answered = true
			a.host.Post(answer)
		}
	}
	a.enqueue(call{
		work: func(int) bool {
			if !begun {
				begun = true
				a.answer(request, refusal, post)
			}
			return answered
		},
		fail: func() { post(request.Refused(errors.New(sandboxFailed))) },
	})
}

// answer posts at once, or for a long save when that has opened.
func (a *App) answer(request hostapi.Request, refusal error, post func(answer string)) {
	switch {
	case refusal != nil:
		post(request.Refused(refusal))
	case request.Type == hostapi.Hello:
		post(request.Ready(a.addressProblemWords()))
		a.frame.height = 0 // It may also have missed the size.
	case request.Type == hostapi.GetState:
		post(request.Stated(a.state()))
	case request.Type == hostapi.SetState:
		a.leaveKeepingToHost()
		a.setState(request.State, func(err error) {
			if err != nil {
				post(request.Refused(errors.New(a.catalog.String(text.Of(err)))))
			} else {
				post(request.Done())
			}
		})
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
func (a *App) setState(state hostapi.State, done func(error)) {
	switch _, err := lesson.ParseCompact(state.Progress); {
	case err != nil:
		done(err)
	case state.Lesson != "" && state.Save != "":
		done(text.M("frame.lesson-and-save"))
	case state.Lesson != "":
		done(a.resumeLesson(state))
	case state.Save != "":
		a.replayText(state.Save, func(err error) {
			if err == nil {
				err = a.mergeCompactProgress(state.Progress)
			}
			done(err)
		})
	default:
		done(a.mergeCompactProgress(state.Progress))
	}
}

// resumeLesson opens a state's lesson at the step that its progress names.
func (a *App) resumeLesson(state hostapi.State) error {
	entry, err := a.lessonNamed(state.Lesson)
	if err != nil {
		return err
	}
	a.leaveCourse()
	err = a.mergeCompactProgress(state.Progress)
	a.openEntry(entry)
	a.keepToLesson()
	return err
}

// onLessonEvent passes an achievement on to the embedding page and to the learning platform.
func (a *App) onLessonEvent(event LessonEvent) {
	if a.framed() {
		learning := hostapi.Learning{Lesson: event.Lesson, Step: event.Step, Goal: event.Goal, Solved: event.Solved, Steps: event.Steps}
		a.host.Post(learning.Event(string(event.Kind)))
	}
	a.reportToPlatform()
}
