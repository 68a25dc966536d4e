package ui

import (
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

const (
	groupColours = 6
	// phaseTime is the least real time for which each phase of a rebalance is shown. Most last a millisecond.
	phaseTime = 900 * time.Millisecond
)

// The phases of a rebalance, in either protocol.
const (
	noPhase = iota
	firstPhase
	secondPhase
	stablePhase
)

var phaseOfState = map[string]int{
	"PreparingRebalance": firstPhase, "CompletingRebalance": secondPhase,
	"Assigning": firstPhase, "Reconciling": secondPhase, "Stable": stablePhase,
}

// groupState is what the page remembers of a group.
type groupState struct {
	colour     int
	generation int32
	// jumped is set when time has passed unwatched since generation was seen.
	jumped bool
	// phase is the phase being shown, since shownAt. It follows the real one, but skips none.
	phase   int
	shownAt time.Duration
}

func (a *App) toneOf(group string) string {
	if state := a.groups[group]; state != nil {
		return "tone-" + decimal(state.colour%groupColours)
	}
	return ""
}

// watchGroups gives each new group the first free colour, and moves the phases on.
func (a *App) watchGroups() {
	for i := range a.stage.Groups {
		group := &a.stage.Groups[i]
		if a.groups[group.Name] == nil {
			a.groups[group.Name] = &groupState{colour: a.freeColour(), generation: group.Generation}
		}
		if state := a.groups[group.Name]; state.follow(group, a.uptime) {
			a.animateFor(phaseTime + redrawEvery)
		}
	}
}

func (a *App) freeColour() int {
	taken := map[int]bool{}
	for _, state := range a.groups {
		taken[state.colour] = true
	}
	colour := 0
	for taken[colour] {
		colour++
	}
	return colour
}

// follow moves the shown phase one step towards the group's, and reports whether it moved.
func (s *groupState) follow(group *view.Group, now time.Duration) bool {
	before, actual := s.phase, phaseOfState[group.State]
	begun := actual != stablePhase || group.Generation != s.generation && !s.jumped
	s.generation, s.jumped = group.Generation, false
	switch shownEnough := now-s.shownAt >= phaseTime; {
	case actual == noPhase:
		s.phase = noPhase
	case s.phase == noPhase && begun, s.phase == stablePhase && begun, s.phase > actual:
		s.phase = firstPhase
	case s.phase == stablePhase && shownEnough:
		s.phase = noPhase
	case s.phase != noPhase && s.phase < actual && shownEnough:
		s.phase++
	}
	if s.phase != before {
		s.shownAt = now
	}
	return s.phase != before
}

// GroupCard shows a consumer group and its members.
type GroupCard struct {
	*App
	Group *view.Group
}

func groupID(name string) string { return "group:" + name }

func (c *GroupCard) title() string {
	if c.Group.Name == "" {
		return c.t("group.none")
	}
	return c.Group.Name
}

// badge is a short state, with the class that colours it.
type badge struct{ class, words string }

func (c *GroupCard) state() badge {
	if c.Group.Uncoordinated {
		return badge{"badge warn", c.t("group.uncoordinated")}
	}
	switch phaseOfState[c.Group.State] {
	case stablePhase:
		return badge{"badge good", c.t("group.stable")}
	case noPhase:
		return badge{"badge muted", c.t("group.empty")}
	}
	return badge{"badge warn", c.t("group.rebalancing")}
}

func (c *GroupCard) lag() vugu.Builder {
	if c.Group.Lag == view.None {
		return c.words("group.lag", text.S("lag", "–"))
	}
	return c.words("group.lag", text.N("lag", c.Group.Lag))
}

func (c *GroupCard) phase() int { return c.groups[c.Group.Name].phase }

func (c *GroupCard) phaseNames() []string {
	if c.Group.Protocol == "consumer" {
		return []string{c.t("phase.assign"), c.t("phase.hand-over"), c.t("phase.read")}
	}
	return []string{c.t("phase.join"), c.t("phase.sync"), c.t("phase.read")}
}

func (c *GroupCard) stoodStill() string {
	return c.t("group.stood-still", text.N("n", c.Group.StillPartitions), text.D("length", rounded(c.Group.StoodStill)))
}

func (a *App) memberPager(group *view.Group) *Pager {
	return a.pager(groupID(group.Name), membersPerPage, len(group.Consumers))
}

func (c *GroupCard) footButtons() vugu.Builder {
	group := c.Group
	return c.buttons(
		c.action("consumer.add", group.Name, addConsumerControl, func() { c.addConsumer(group) }).onlyIf(len(group.Topics) > 0),
		c.action("group.reset", group.Name, offsetsControl, func() { c.openResetOffsets(group) }).onlyIf(len(group.Topics) > 0),
	)
}

func (c *GroupCard) menuButton() vugu.Builder {
	group := c.Group
	place := groupID(group.Name)
	return c.button(c.menu("group.menu:"+group.Name, group.Name, func() []Action {
		return []Action{
			c.action("group.join", group.Name, addConsumerControl, func() { c.openNewConsumer("new-consumer", group) }),
			c.action("group.stop-all", group.Name, lifeControl, func() { c.press(place, stopLine(group), nil) }).onlyIf(stopLine(group) != ""),
			c.action("group.describe", group.Name, terminalPanel, c.runs(place, "kafka-consumer-groups.sh", "--describe", "--group", group.Name)),
			c.action("group.delete", group.Name, removeControl, c.runs(place, "kafka-consumer-groups.sh", "--delete", "--group", group.Name)),
		}
	}))
}

// stopLine closes every running consumer of a group.
func stopLine(group *view.Group) string {
	var lines []string
	for _, consumer := range group.Consumers {
		if isAlive(&consumer.Client) && !consumer.Tool {
			lines = append(lines, engine.Line("consumer", "stop", consumer.Name))
		}
	}
	return joined(" && ", lines)
}
