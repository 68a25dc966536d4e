package export

import (
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/sim"
)

// lines builds a file, indenting as Python needs.
type lines struct {
	strings.Builder
	depth int
}

func (l *lines) add(more ...string) {
	for _, line := range more {
		if line != "" {
			l.WriteString(strings.Repeat("    ", l.depth) + line)
		}
		l.WriteByte('\n')
	}
}

// open adds a line that starts a block.
func (l *lines) open(line string) {
	l.add(line)
	l.depth++
}

// call assigns the result of a call that has one argument on each line.
func (l *lines) call(name, function string, arguments []string) {
	l.open(name + " = " + function + "(")
	for _, argument := range arguments {
		l.add(argument + ",")
	}
	l.depth--
	l.add(")")
}

// python writes a string literal. Every escape that Go writes means the same in Python.
func python(s string) string {
	quoted := strconv.Quote(s)
	if strings.Contains(s, `"`) && !strings.ContainsAny(s, `'\`) {
		return "'" + strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`) + "'"
	}
	return quoted
}

// yaml writes a scalar in which Compose expands no variable.
func yaml(s string) string { return strconv.Quote(strings.ReplaceAll(s, "$", "$$")) }

// shell writes a word for any POSIX shell.
func shell(s string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-=,"
	if s != "" && strings.Trim(s, plain) == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

func number[N ~int | ~int8 | ~int16 | ~int32 | ~int64](n N) string {
	return strconv.FormatInt(int64(n), 10)
}

func millis(d sim.Duration) string { return number(d.Millis()) }

func fraction(n, per int64) string { return strconv.FormatFloat(float64(n)/float64(per), 'f', -1, 64) }

func seconds(d sim.Duration) string { return fraction(int64(d), int64(sim.Second)) }

func boolean(b bool) string {
	if b {
		return "True"
	}
	return "False"
}
