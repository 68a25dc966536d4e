package ui

import (
	"fmt"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/view"
)

const (
	// flightTime is how long a hop is shown to take, whatever it takes in the simulation.
	flightTime = 600 * time.Millisecond
	// flightGap is the least time between two flights on one wire.
	flightGap   = 200 * time.Millisecond
	mostFlights = 24
	keyColours  = 10
	// colourSeed tells apart the keys that meet most often: the example's, a to d, alice to dave, box-0 to box-7.
	colourSeed = 7979
	// wireSpacing keeps apart, in pixels, the wires of the groups that read one partition.
	wireSpacing = 6
)

// Wires draws who reads which partition, and the records in flight. It says nothing that the cards do not.
type Wires struct{ *App }

type wire struct{ key, class, path string }

// flight is a batch being animated along a wire.
type flight struct {
	number       int64
	route        string
	class, style string
	label        string
	launched     time.Duration
}

type flightState struct {
	seen  int64
	aloft []flight
}

func clientAnchor(name string) string          { return "client:" + name }
func topicAnchor(name string) string           { return "topic:" + name }
func laneAnchor(tp view.TopicPartition) string { return "lane:" + partitionName(tp) }

func keyClass(key string, present bool) string {
	if !present {
		return "key-none"
	}
	hash := xxhash.NewWithSeed(colourSeed)
	_, _ = hash.WriteString(key) // A hash never fails.
	return "key-" + decimal(int(hash.Sum64()%keyColours))
}

func middle(box Box) float64 { return box.Y + box.Height/2 }
func right(box Box) float64  { return box.X + box.Width }

func curve(x1, y1, x2, y2 float64) string {
	bend := (x1 + x2) / 2
	return fmt.Sprintf("C%.0f %.0f %.0f %.0f %.0f %.0f", bend, y1, bend, y2, x2, y2)
}

// feedPath runs from a producer to a lane. It is empty unless they are both drawn, side by side.
func (a *App) feedPath(producer string, tp view.TopicPartition) string {
	from, drawn := a.boxes[clientAnchor(producer)]
	lane, laneDrawn := a.boxes[laneAnchor(tp)]
	edge := a.boxes[topicAnchor(tp.Topic)].X
	if !drawn || !laneDrawn || right(from) > edge {
		return ""
	}
	return fmt.Sprintf("M%.0f %.0f", right(from), middle(from)) + curve(right(from), middle(from), edge, middle(lane))
}

// readPath runs from a lane to a consumer of the group with this index. It too may be empty.
func (a *App) readPath(consumer string, groupIndex int, tp view.TopicPartition) string {
	to, drawn := a.boxes[clientAnchor(consumer)]
	lane, laneDrawn := a.boxes[laneAnchor(tp)]
	edge := right(a.boxes[topicAnchor(tp.Topic)])
	if !drawn || !laneDrawn || to.X < edge {
		return ""
	}
	y := middle(lane) + (float64(groupIndex%4)-0.5)*wireSpacing
	return fmt.Sprintf("M%.0f %.0fH%.0f", lane.X+2, y, edge) + curve(edge, y, to.X, middle(to))
}

func (c *Wires) wires() (wires []wire) {
	for index, group := range c.stage.Groups {
		for i := range group.Consumers {
			consumer := &group.Consumers[i]
			class := classes("wire", c.toneOf(group.Name), when(isDown(&consumer.Client), "broken"), when(consumer.Phase != view.Settled, "paused"))
			for _, tp := range consumer.Assigned {
				if path := c.readPath(consumer.Name, index, tp); path != "" {
					wires = append(wires, wire{consumer.Name + " " + partitionName(tp), class, path})
				}
			}
		}
	}
	if len(c.stage.Producers) > openProducers {
		return wires
	}
	for _, producer := range c.stage.Producers {
		for partition := range int32(lanesPerPage) {
			tp := view.TopicPartition{Topic: producer.Topic, Partition: partition}
			if path := c.feedPath(producer.Name, tp); path != "" && producer.Life == view.Running {
				wires = append(wires, wire{producer.Name + " " + partitionName(tp), "wire feed", path})
			}
		}
	}
	return wires
}

func (a *App) launchFlights() {
	state := &a.flights
	state.aloft = slices.DeleteFunc(state.aloft, func(old flight) bool { return a.uptime-old.launched > 2*flightTime })
	flown, total := a.sandbox.Flights(state.seen)
	state.seen = total
	if a.host.Viewport().ReducedMotion {
		return
	}
	for i := range flown {
		if len(state.aloft) < mostFlights {
			a.launch(&flown[i], total-int64(len(flown)-i))
		}
	}
}

func (a *App) launch(flown *fact.Flight, number int64) {
	tp := view.TopicPartition{Topic: flown.Topic, Partition: flown.Partition}
	path, wait := a.feedPath(flown.Client, tp), time.Duration(0)
	if flown.Fetched {
		// It waits for the flight from the producer to land, so that the cause is seen before the effect.
		path, wait = a.readPath(flown.Client, a.groupIndexOf(flown.Client), tp), flightTime
	}
	crowded := func(other flight) bool { return other.route == path && a.uptime-other.launched < flightGap }
	if path == "" || slices.ContainsFunc(a.flights.aloft, crowded) {
		return
	}
	a.flights.aloft = append(a.flights.aloft, flight{
		number: number, route: path, launched: a.uptime,
		class: classes("flight", keyClass(flown.Key, flown.HasKey)), label: when(flown.Count > 1, decimal(flown.Count)),
		style: fmt.Sprintf("offset-path:path('%s');--flight:%dms;--wait:%dms", path, flightTime.Milliseconds(), wait.Milliseconds()),
	})
}

func (a *App) groupIndexOf(consumer string) int {
	return slices.IndexFunc(a.stage.Groups, func(group view.Group) bool {
		return slices.ContainsFunc(group.Consumers, func(member view.Consumer) bool { return member.Name == consumer })
	})
}
