package ui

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

// selectBox is a drop-down list that keeps its choice in view state. A choice that is gone gives way to the first.
func (a *App) selectBox(id string, chosen *string, choices []Choice) *Select {
	*chosen = (&Field{Value: *chosen}).among(choices...).Value
	return &Select{ID: id, Label: a.t(id), Value: *chosen, Choices: choices, Choose: func(value string) { *chosen = value }}
}
