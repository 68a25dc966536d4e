package settings

import (
	_ "embed" // for the list of real settings
	"strings"
)

// realSettings has a line `CLIENT SCOPE NAME DEFAULT` for every setting of the real software, modelled or not.
// build/vectors/record writes it.
//
//go:embed real.txt
var realSettings string

// real returns every setting that the real software has in a scope, with its default.
func (c Client) real(scope Scope) Overrides {
	var found Overrides
	prefix := c.String() + " " + scope.String() + " "
	for line := range strings.SplitSeq(realSettings, "\n") {
		if rest, match := strings.CutPrefix(line, prefix); match {
			name, value, _ := strings.Cut(rest, " ")
			found = append(found, Override{name, value})
		}
	}
	return found
}
