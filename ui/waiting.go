package ui

import "kafkasandbox/engine/text"

// Waiting says that long work is under way, and lets the user give it up.
type Waiting struct {
	*App
	Words  text.Message
	Cancel func()
}
