package ui

import (
	"maps"
	"slices"
	"strconv"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

const stageID = "stage"

// How many of each thing are drawn at once. They keep the page to about 2,000 elements.
const (
	producersPerPage = 16
	topicsPerPage    = 4
	groupsPerPage    = 6
	membersPerPage   = 16
	lanesPerPage     = 6
	barsPerPage      = 32
	replicasPerPage  = 3
)

// Stage is the picture: producers, topics and groups, with the wires between them.
type Stage struct{ *App }

// measureStage finds where the browser has put things. Wires and lanes follow in the next render.
func (a *App) measureStage() {
	if boxes := a.host.Boxes(stageID); !maps.Equal(boxes, a.boxes) {
		a.boxes, a.stale = boxes, true
	}
}

// Pager turns the pages of a long list.
type Pager struct {
	*App
	List        string
	Size, Total int
}

func (a *App) pager(list string, size, total int) *Pager { return &Pager{a, list, size, total} }

func (c *Pager) page() int { return max(min(c.pages[c.List], (c.Total-1)/c.Size), 0) }

func (c *Pager) first() int { return c.page() * c.Size }

func (c *Pager) end() int { return min(c.first()+c.Size, c.Total) }

func (c *Pager) turnTo(index int) { c.pages[c.List] = max(index, 0) / c.Size }

// control is nothing when everything fits on one page.
func (c *Pager) control() vugu.Builder { return when[vugu.Builder](c.Total > c.Size, c) }

func (c *Pager) rangeWords() string {
	return c.t("pager.range", text.N("first", c.first()+1), text.N("last", c.end()), text.N("total", c.Total))
}

func (c *Pager) turnButtons() vugu.Builder {
	back := c.action("pager.back", c.List, "", func() { c.turnTo(c.first() - 1) }).as("quiet").withIcon("left")
	next := c.action("pager.next", c.List, "", func() { c.turnTo(c.end()) }).as("quiet").withIcon("right")
	back.Disabled, next.Disabled = c.first() == 0, c.end() == c.Total
	return c.buttons(back, next)
}

func onPage[T any](pager *Pager, items []T) []T { return items[pager.first():pager.end()] }

func (a *App) producerPager() *Pager {
	return a.pager("producers", producersPerPage, len(a.stage.Producers))
}
func (a *App) topicPager() *Pager { return a.pager("topics", topicsPerPage, len(a.stage.Topics)) }
func (a *App) groupPager() *Pager { return a.pager("groups", groupsPerPage, len(a.stage.Groups)) }

// reveal turns to the page that holds a name, and scrolls its card into sight.
func (a *App) reveal(pager *Pager, names []string, name, id string) {
	pager.turnTo(slices.Index(names, name))
	a.later(func() { a.host.Reveal(id) })
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

func (a *App) topicNames() []string {
	return namesOf(a.stage.Topics, func(topic view.Topic) string { return topic.Name })
}

func (a *App) groupNames() []string {
	return namesOf(a.stage.Groups, func(group view.Group) string { return group.Name })
}

func (a *App) producerNames() []string {
	return namesOf(a.stage.Producers, func(producer view.Producer) string { return producer.Name })
}

// clientNames lists the producers and the consumers, which share one set of names.
func (a *App) clientNames() []string {
	names := a.producerNames()
	for _, group := range a.stage.Groups {
		names = append(names, namesOf(group.Consumers, func(consumer view.Consumer) string { return consumer.Name })...)
	}
	return names
}

// freshName is the stem with the lowest number that is not taken.
func freshName(stem string, taken []string) string {
	for n := 1; ; n++ {
		if name := stem + strconv.Itoa(n); !slices.Contains(taken, name) {
			return name
		}
	}
}

func decimal[T ~int | ~int32 | ~int64](n T) string { return strconv.FormatInt(int64(n), 10) }

// partitionName is the spelling of a partition in commands, such as orders-0.
func partitionName(tp view.TopicPartition) string { return tp.Topic + "-" + decimal(tp.Partition) }
