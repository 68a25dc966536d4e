package query

import (
	"kafkasandbox/engine/internal/group"
	"kafkasandbox/engine/internal/world"
)

// Describe is a group as its coordinator has it, or nil while that broker is down.
func Describe(w *world.World, name string) *group.Description {
	return (&asked{World: w, name: name}).describe()
}
