package ui

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"
	"github.com/vugu/vugu"

	"kafkasandbox/engine/course"
	"kafkasandbox/engine/text"
	"kafkasandbox/ui/hostapi"
)

const (
	pageID = "page"
	// slackID is the empty part of a frame that is taller than the page needs.
	slackID = "slack"
	// shortestFrame leaves room for a form or a menu.
	shortestFrame = 360
	// shrinkStep keeps a card that comes and goes from shaking the embedding page.
	shrinkStep = 64
)

// frameState is what the page knows of the page that embeds it.
type frameState struct {
	framed bool
	// height is what the embedding page was last asked for.
	height int
	// opening is set while the address's source is opened, and setUp is what is left of its script.
	opening bool
	setUp   func(budget int) (done bool)
}

// framed reports whether the page is inside another.
func (a *App) framed() bool { return a.frame.framed }

// compact is the layout of an embed. A packed course in a frame, as on a learning platform, is still a whole page.
func (a *App) compact() bool {
	return cmp.Or(a.address.layout, when(a.framed() && len(a.packed.Lessons) == 0, compactLayout)) == compactLayout
}

func (a *App) hasMasthead() bool { return !a.compact() && a.shows(headerPanel) }

// enterFrame finds out whether the page is embedded, before anything is read from storage.
func (a *App) enterFrame() {
	a.lessons.extraActions = func() []Action { return when(!a.hasMasthead(), a.frameActions()) }
	embedder, framed := a.host.Embedder()
	if a.frame.framed = framed; !framed {
		return
	}
	scope := when(embedder != "", "embed-"+strconv.FormatUint(xxhash.Sum64String(embedder+"#"+a.host.Fragment()), 36)+".")
	a.host = &ownStorage{a.host, scope, map[string]string{}}
	a.host.OnMessage(a.receive)
	a.later(func() { a.host.Post(hostapi.Request{}.Ready(a.addressProblemWords())) })
}

// ownStorage keeps a page apart from whatever the learner has stored elsewhere. Only progress and work outlast a
// reload, and only under a scope, which names the embedding page and the embed.
type ownStorage struct {
	Host
	scope  string
	memory map[string]string
}

func (s *ownStorage) lasts(key string) bool { return s.scope != "" && key == progressKey }

// Storage keeps work only where it can be told from that of other pages.
func (s *ownStorage) Storage(span Span) Storage {
	if span != PageSpan && s.scope == "" {
		return noStorage{}
	}
	return s.Host.Storage(span)
}

func (s *ownStorage) Load(key string) (string, bool) {
	if s.lasts(key) {
		return s.Host.Load(s.scope + key)
	}
	return s.memory[key], s.memory[key] != ""
}

func (s *ownStorage) Store(key, value string) error {
	if s.lasts(key) {
		return s.Host.Store(s.scope+key, value)
	}
	s.memory[key] = value
	return nil
}

// fitFrame asks the embedding page for the height at which nothing scrolls.
func (a *App) fitFrame() {
	if !a.framed() || !a.compact() {
		return
	}
	page := a.host.Place(pageID)
	needed := max(int(math.Ceil(page.Height-a.host.Place(slackID).Height)), shortestFrame)
	if page.Width == 0 || needed <= a.frame.height && needed > a.frame.height-shrinkStep {
		return
	}
	a.frame.height = needed
	for _, message := range hostapi.Resize(needed) {
		a.host.Post(message)
	}
}

// keepToLesson makes an embedded lesson the whole course, so that it does not lead away from the page that it is in.
func (a *App) keepToLesson() {
	if entry := a.lessons.entry; a.compact() && entry != (course.Entry{}) && len(a.packed.Lessons) == 0 {
		a.setCourse([]course.Entry{entry})
	}
}

// FrameBar takes the header's place in an embed. In a lesson, the player shows its buttons.
type FrameBar struct{ *App }

func (c *FrameBar) frameButtons() vugu.Builder {
	return when(!c.inLesson(), c.buttons(c.frameActions()...))
}

func (a *App) frameActions() []Action {
	// Motion can be stopped even where the time bar is hidden.
	pause := a.action("time.pause", "frame", "", func() { a.setPaused(!a.clock.paused) }).withIcon("pause")
	if a.clock.paused {
		pause = pause.labelled(a.t("time.play")).withIcon("play")
	}
	return []Action{
		pause.as("quiet").onlyIf(!a.shows(timePanel)),
		a.fullSizeAction(),
		a.menu("page.menu", "", a.frameMenuActions),
	}
}

func (a *App) frameMenuActions() []Action {
	actions := []Action{a.action("simplifications.open", "", "", a.openSimplifications)}
	for _, choice := range languageChoices() {
		choose := Action{ID: "language:" + choice.Value, Label: choice.Label, Do: func() { a.chooseLanguage(choice.Value) }}
		actions = append(actions, choose.onlyIf(choice.Value != a.catalog.Language))
	}
	return slices.Concat(a.workActions(), []Action{a.pictureAction()}, actions, []Action{a.themeAction(), a.licencesAction()})
}

func (a *App) fullSizeAction() Action {
	return a.action("frame.full-size", "", "", a.openFullSize).onlyIf(!a.hasMasthead() || a.framed() && a.platform == nil)
}

// openFullSize carries a sandbox as it stands, and a lesson as far as the start of its present step.
func (a *App) openFullSize() {
	target := address{language: a.catalog.Language, theme: a.theme, opens: a.shownSource()}
	if len(a.progress()) > 0 {
		target.progress = a.compactProgress()
	}
	link := a.host.Address() + "#" + target.String()
	switch {
	case target.opens.value == "" || len(link) > longestAddress:
		a.downloadShown()
	case !a.host.OpenWindow(link):
		a.handOver(text.M("frame.full-size"), text.M("handover.window"), link)
	}
}
