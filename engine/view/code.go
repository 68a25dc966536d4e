package view

import "kafkasandbox/engine/text"

// MaxStateRows is how many keys of a group's state are listed.
const MaxStateRows = 50

// State is the top of the dictionary that a group's handlers keep.
type State struct {
	Rows []StateRow
	// Keys counts all its keys.
	Keys int
}

// StateRow is one key. Value is cut short if it is long, and Count is None unless the value has items.
type StateRow struct {
	Key, Value string
	Count      int
}

// CodeFault is an error in a learner's code. Line is 0 when no line is to blame, and Problem zero when all is well.
type CodeFault struct {
	Line    int
	Problem text.Message
}

// Message says where in a file the fault is, and what.
func (f CodeFault) Message(file string) text.Message {
	id := "handler.fault"
	if f.Line == 0 {
		id = "handler.fault-in-file"
	}
	return text.M(id, text.S("file", file), text.N("line", f.Line), text.Sub("problem", f.Problem))
}

// Handler is a consumer's code as it runs. File is empty if it has none.
type Handler struct {
	File, Code string
	Printed    []string
	Fault      CodeFault
}

// Trial is how one test case of a function turned out.
type Trial struct {
	// Got is what the call returned, unless it failed.
	Got     string
	Passed  bool
	Printed []string
	Fault   CodeFault
}
