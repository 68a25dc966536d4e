package ui

import (
	"slices"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
)

// The kinds of notice, of which there is one each at most. They are also classes and test ids.
const (
	exampleNotice = "notice-example"
	workNotice    = "notice-work"
	storageNotice = "notice-storage"
	saveNotice    = "notice-save"
	crashNotice   = "notice-crash"
)

// Notice is a line under the header that stays until it is dismissed.
type Notice struct {
	*App
	Kind    string
	Words   text.Message
	Actions []Action
}

func (a *App) announce(kind string, words text.Message, actions ...Action) {
	a.dismiss(kind)
	a.notices = append(a.notices, &Notice{a, kind, words, actions})
}

func (a *App) dismiss(kind string) {
	a.notices, a.stale = slices.DeleteFunc(a.notices, func(notice *Notice) bool { return notice.Kind == kind }), true
}

// shownNotices leaves out of the course those that speak of the learner's own sandbox.
func (a *App) shownNotices() []*Notice {
	return slices.DeleteFunc(slices.Clone(a.notices), func(notice *Notice) bool {
		return a.inCourse() && (notice.Kind == exampleNotice || notice.Kind == workNotice)
	})
}

func (c *Notice) answers() vugu.Builder {
	var answers []Action
	for _, action := range c.Actions {
		answers = append(answers, action.labelled(c.t(action.ID)).as("link")) // The language may have changed since.
	}
	dismiss := c.action("problem.dismiss", c.Kind, "", func() { c.dismiss(c.Kind) }).as("quiet").withIcon("close")
	return c.buttons(append(answers, dismiss.onlyIf(c.Kind != scriptNotice))...) // That one goes when its script ends.
}
