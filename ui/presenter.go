package ui

import (
	"cmp"
	"slices"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/lesson"
)

// pageShare is how much of a lesson's visible text one press scrolls away.
const pageShare = 0.8

// Presenter is the bar of presentation mode, in which the type is large and two keys lead through a lesson.
type Presenter struct{ *App }

func (a *App) present(on bool) {
	a.address.present = on
	a.writeAddress()
	a.later(func() { a.host.Focus(cmp.Or(when(on, "present.forward"), "page.menu")) })
}

// presenterTabs stand in for the header, whose height the stage needs more.
func (c *Presenter) presenterTabs() vugu.Builder {
	return c.buttons(repeated("present", c.modeTabs()...)...)
}

func (c *Presenter) presenterButtons() vugu.Builder {
	return c.buttons(
		c.action("present.back", "", "", c.presentBack).as("quiet").withIcon("left"),
		c.action("present.forward", "", "", c.presentForward).as("quiet").withIcon("right"),
		c.action("present.leave", "", "", func() { c.present(false) }),
	)
}

// onPresenterKey takes what clickers send: Page Down and Page Up or the arrows, and B or a full stop.
func (a *App) onPresenterKey(event Event) {
	if !a.address.present || a.overlay.open != nil || event.PropBool("defaultPrevented") || event.Ctrl() || event.Alt() || event.Meta() {
		return
	}
	tag, key := event.PropString("target", "tagName"), event.Key()
	switch {
	case tag == "TEXTAREA":
		return
	case key == "PageDown":
		a.presentForward()
	case key == "PageUp":
		a.presentBack()
	case tag == "INPUT" || tag == "SELECT":
		return
	case key == "ArrowRight":
		a.presentForward()
	case key == "ArrowLeft":
		a.presentBack()
	case key == "." || event.Code() == "KeyB" || event.Code() == "Period":
		a.setPaused(!a.clock.paused)
	default:
		return
	}
	event.PreventDefault()
}

// presentForward shows the rest of the text, then the solution, then the answer, and then the next step.
func (a *App) presentForward() {
	_, onMap := a.lessons.page.(*CourseMap)
	switch session := a.lessons.session; {
	case onMap:
		if next, found := a.nextEntry(); found {
			a.enterLesson(next)
		}
	case a.stageCovered():
	case session == nil:
		a.step()
	case a.scrollLessonText():
	case a.lessons.demo.playing:
		a.hurry()
	case !a.goalsAreMet() && !session.Showing():
		a.showMe()
	case session.AwaitsAnswer():
		session.Choose(slices.IndexFunc(session.Step().Question.Choices, func(choice lesson.Choice) bool { return choice.Right }))
	default:
		a.goOn()
	}
}

func (a *App) scrollLessonText() (scrolled bool) {
	const slack = 16 // Less than a line is only padding.
	scroll := a.host.Scroll(lessonBodyID)
	if scrolled = scroll.MaxTop-scroll.Top > slack; scrolled {
		a.host.ScrollTo(lessonBodyID, 0, scroll.Top+pageShare*a.host.Place(lessonBodyID).Height)
	}
	return scrolled
}

func (a *App) presentBack() {
	switch {
	case a.inLesson():
		a.goToStep(max(a.lessons.session.Index()-1, 0))
	case !a.stageCovered():
		for _, back := range a.offered(a.stepBackAction()) {
			back.Do()
		}
	}
}
