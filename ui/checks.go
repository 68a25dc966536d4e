package ui

// Checks is a group of check boxes.
type Checks struct {
	Legend string
	// Class is "row" for short labels side by side.
	Class string
	items []check
}

type check struct {
	id, label string
	on        bool
	set       func(on bool)
}

func (c *Checks) add(id, label string, on bool, set func(on bool)) {
	c.items = append(c.items, check{id, label, on, set})
}
