package text

import (
	"fmt"
	"strconv"
	"strings"
)

// pluralRule is data so that a new language needs no code. It lists the condition of each form but the last,
// separated by |. A condition is tests joined by &, each like n=1, n%10=2..4 or n%100!=11.
type pluralRule [][]pluralTest

type pluralTest struct {
	modulus, low, high int64
	negated            bool
}

func parsePluralRule(source string) (pluralRule, error) {
	var rule pluralRule
	for condition := range strings.SplitSeq(strings.ReplaceAll(source, " ", ""), "|") {
		var tests []pluralTest
		for term := range strings.SplitSeq(condition, "&") {
			test, ok := parsePluralTest(term)
			if !ok {
				return nil, fmt.Errorf("%q is not a test such as n=1 or n%%10!=2..4", term)
			}
			tests = append(tests, test)
		}
		rule = append(rule, tests)
	}
	return rule, nil
}

func parsePluralTest(term string) (test pluralTest, ok bool) {
	operand, bounds, ok := strings.Cut(term, "=")
	number := func(digits string) int64 {
		value, err := strconv.ParseInt(digits, 10, 64)
		ok = ok && err == nil
		return value
	}
	operand, test.negated = strings.CutSuffix(operand, "!")
	if operand != "n" {
		test.modulus = number(strings.TrimPrefix(operand, "n%"))
	}
	low, high, isRange := strings.Cut(bounds, "..")
	if !isRange {
		high = low
	}
	test.low, test.high = number(low), number(high)
	return test, ok
}

func (rule pluralRule) form(n int64) int {
	for form, tests := range rule {
		holds := true
		for _, test := range tests {
			value := max(n, -n)
			if test.modulus > 0 {
				value %= test.modulus
			}
			holds = holds && (test.low <= value && value <= test.high) != test.negated
		}
		if holds {
			return form
		}
	}
	return len(rule)
}
