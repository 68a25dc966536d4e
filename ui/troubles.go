package ui

import (
	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// Troubles lists the records behind a counter of lost, duplicated or missed records.
type Troubles struct {
	*App
	Kind      view.Trouble
	Stretches []view.Stretch
}

// troubleCounter is plain words at zero, and otherwise leads to the records concerned.
func (a *App) troubleCounter(kind view.Trouble, owner string, count int64) vugu.Builder {
	id := "trouble." + string(kind)
	if count == 0 {
		return a.words(id, text.N("n", 0))
	}
	return a.button(Action{ID: id + ":" + owner, Label: a.count(id, count), Class: "link bad", Do: func() {
		a.openSheet(text.M(id+".title", text.S("name", owner)), &Troubles{a, kind, a.sandbox.Troubles(kind, owner)})
	}})
}

func (a *App) offsets(stretch view.Range) text.Message {
	if stretch.To-stretch.From == 1 {
		return text.M("offsets.one", text.N("from", stretch.From))
	}
	return text.M("offsets.range", text.N("from", stretch.From), text.N("to", stretch.To-1))
}

func (c *Troubles) showButton(stretch view.Stretch) vugu.Builder {
	name := partitionName(stretch.TopicPartition)
	show := c.action("trouble.show", name+":"+decimal(stretch.From), "", func() {
		c.closeOverlay()
		c.showRecords(stretch, c.Kind == view.Lost)
	})
	return c.button(show.labelled(c.t("trouble.show", text.S("partition", name), text.Sub("offsets", c.offsets(stretch.Range)))).as("link"))
}
