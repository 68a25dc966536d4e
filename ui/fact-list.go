package ui

import (
	"math"
	"slices"
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/text"
)

const (
	factsAtFirst = 25
	// announceEvery keeps a screen reader from reading out every fact of a busy cluster.
	announceEvery = 4 * time.Second
)

// newsState is what "What happened" shows.
type newsState struct {
	// facts are the latest of total, newest first. The learner has asked for more, and earlier are left out.
	facts         []fact.Fact
	total, more   int64
	earlier       int64
	announcement  string
	announced     int64
	nextAnnounced time.Duration
}

// FactList is "What happened".
type FactList struct{ *App }

func (a *App) readNews() {
	news := &a.news
	_, news.total = a.sandbox.Facts(math.MaxInt64)
	news.facts, _ = a.sandbox.Facts(max(news.total-factsAtFirst-news.more, 0))
	news.earlier = news.total - int64(len(news.facts))
	slices.Reverse(news.facts)

	if len(news.facts) > 0 && news.announced != news.total && a.uptime >= news.nextAnnounced {
		news.announcement = a.catalog.String(news.facts[0].Message())
		if others := news.total - news.announced - 1; others > 0 && news.announced > 0 {
			news.announcement = a.t("picture.and-more", text.S("words", news.announcement), text.N("n", others))
		}
		news.announced, news.nextAnnounced = news.total, a.uptime+announceEvery
	}
	// Step also stops at routine facts, and must say what it stopped at.
	routine, found := a.sandbox.LastRoutine()
	if found && a.clock.paused && (len(news.facts) == 0 || routine.Number > news.facts[0].Number) {
		news.facts = slices.Insert(news.facts, 0, routine)
	}
}

func (c *FactList) class(told *fact.Fact) string {
	return classes("fact", when(c.canRewindTo(told), "rewinds"), when(told.Group != "", c.toneOf(told.Group)), when(told.Level == fact.Warning, "warning"))
}

func (c *FactList) moreButton() vugu.Builder {
	more := c.action("facts.more", "", "", func() { c.news.more += 2 * factsAtFirst })
	return c.button(more.as("link").onlyIf(factsAtFirst+c.news.more < fact.KeptFacts))
}
