package ui

import (
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/view"
)

const exampleProducer = "scanner"

// tip suggests one thing to try in the example.
type tip struct {
	words string
	// points is the id of the button to highlight. An action whose id starts with done ends the tip.
	points, done string
}

var exampleTips = []tip{
	{"tour.send", "producer.send:scanner", "producer.send:"},
	{"tour.rebalance", "consumer.add:accounting", "consumer.add:"},
	{"tour.crash", "client.menu:clerk-1", "consumer.crash:"},
	{"tour.inspect", "", "record:"},
}

// Tour shows the example's tips, one at a time.
type Tour struct{ *App }

// touring reports whether there is a tip to show, and still an example for it to speak of.
func (a *App) touring() bool {
	return len(a.tour) > 0 &&
		slices.ContainsFunc(a.stage.Producers, func(producer view.Producer) bool { return producer.Name == exampleProducer })
}

func (a *App) tourPointsAt(id string) bool {
	return len(a.tour) > 0 && a.tour[0].points == id && !a.compact()
}

func (a *App) advanceTour(actionID string) {
	if len(a.tour) > 0 && strings.HasPrefix(actionID, a.tour[0].done) {
		a.tour = a.tour[1:]
	}
}

func (c *Tour) dismissButton() vugu.Builder {
	return c.button(c.action("tour.dismiss", "", "", func() { c.tour = nil }).as("quiet").withIcon("close"))
}
