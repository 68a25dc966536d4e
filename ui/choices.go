package ui

import (
	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
)

// Choices is a sheet's list of things to open.
type Choices struct {
	*App
	Top   vugu.Builder
	Intro text.Message
	// Rows are each an action with its hint, and one that is beside it, which may be zero.
	Rows [][2]Action
}
