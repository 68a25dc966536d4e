package ui

import (
	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
)

// Table shows rows of text. Each row's first cell heads it.
type Table struct {
	ID, Caption string
	Head        []Cell
	Rows        [][]Cell
}

// Cell is one cell of a Table. With Do it is a button.
type Cell struct {
	Text, Class, Hint string
	Do                func()
}

// headings takes each column's name from the catalogue's stem.NAME, and its hint from stem.NAME.hint if there is one.
func (a *App) headings(stem string, names ...string) (cells []Cell) {
	for _, name := range names {
		field := a.field(stem+"."+name, name, "")
		cells = append(cells, Cell{Text: field.Label, Hint: field.Help})
	}
	return cells
}

// ProgressBar shows how far long work has come.
type ProgressBar struct {
	Words   string
	Percent int64
	Cancel  vugu.Builder
}

// progressBar is nothing while there is no long work. Without cancel it has no button.
func (a *App) progressBar(progress engine.Progress, cancel func()) vugu.Builder {
	if progress.Total == 0 {
		return nil
	}
	percent := progress.Done * 100 / progress.Total
	return &ProgressBar{a.t("work.progress", text.N("percent", percent)), percent, a.button(a.action("work.cancel", "", "", cancel))}
}

// selectBox is a drop-down list that keeps its choice in view state. A choice that is gone gives way to the first.
func (a *App) selectBox(id string, chosen *string, choices []Choice) *Select {
	*chosen = (&Field{Value: *chosen}).among(choices...).Value
	return &Select{ID: id, Label: a.t(id), Value: *chosen, Choices: choices, Choose: func(value string) { *chosen = value }}
}
