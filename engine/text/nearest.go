package text

import (
	"errors"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestTypo keeps a pasted paragraph from being compared with every name.
const longestTypo = 300

// Nearest returns the valid spelling that a typo most likely meant, or "" when none is close.
func Nearest(typed string, valid []string) string {
	if len(typed) > longestTypo {
		return ""
	}
	best, bestDistance := "", min(2+len(typed)/5, len(typed)-1)+1
	for _, candidate := range valid {
		distance := levenshtein.ComputeDistance(strings.ToLower(typed), strings.ToLower(candidate))
		if distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// Suggest adds "Did you mean …?" to a problem when a valid spelling is close to what was typed.
func Suggest(problem Message, typed string, valid []string) Message {
	nearest := Nearest(typed, valid)
	if nearest == "" {
		return problem
	}
	return M("did-you-mean", Sub("problem", problem), S("nearest", nearest))
}

// Of returns the message that an error carries, or its English words when it has none.
func Of(err error) Message {
	if message, ok := errors.AsType[Message](err); ok {
		return message
	}
	return Verbatim(err.Error())
}
