package handler

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// Fault is an error in the code. Line is 0 when no line of it is to blame.
type Fault struct {
	File    string
	Line    int
	Problem text.Message
}

// Message says where the fault is, and what.
func (f *Fault) Message() text.Message {
	return view.CodeFault{Line: f.Line, Problem: f.Problem}.Message(f.File)
}

func (p *Program) fault(err error) *Fault {
	fault := &Fault{File: p.name}
	if failed, running := errors.AsType[*starlark.EvalError](err); running {
		for _, frame := range failed.CallStack {
			if frame.Pos.Filename() == p.name && frame.Pos.Line > 0 {
				fault.Line = int(frame.Pos.Line)
			}
		}
	}
	if p.stopped != nil {
		err = p.stopped
	}
	if problem, worded := errors.AsType[text.Message](err); worded {
		fault.Problem = problem
	} else if problems, unresolved := errors.AsType[resolve.ErrorList](err); unresolved {
		fault.Problem = reword(problems[0].Msg)
	} else {
		fault.Problem = reword(err.Error())
	}
	return fault
}

// rule gives our words for something that matches a pattern. Its first group, if it has one, is the name.
type rule struct {
	pattern *regexp.Regexp
	id      string
}

func rules(pairs ...string) func() []rule {
	return sync.OnceValue(func() (compiled []rule) {
		for pair := range slices.Chunk(pairs, 2) {
			compiled = append(compiled, rule{regexp.MustCompile(pair[0]), "handler." + pair[1]})
		}
		return compiled
	})
}

func match(list []rule, s string) (text.Message, bool) {
	for _, each := range list {
		if groups := each.pattern.FindStringSubmatch(s); groups != nil {
			return text.M(each.id, text.S("name", groups[len(groups)-1])), true
		}
	}
	return text.Message{}, false
}

// starlarkErrors are those of Starlark's own that beginners meet. The rest stay in English.
var starlarkErrors = rules(
	`^undefined: (?:map|filter)\b`, "python.map",
	`^undefined: (\S+)`, "undefined",
	`variable (\S+) referenced before assignment`, "unassigned",
	`^unhashable type: (\w+)`, "unhashable",
	`^(\w+) value is not iterable`, "not-iterable",
	`during iteration`, "changed-in-loop",
	`^function (\S+) (?:missing|accepts|takes)`, "argument-count",
	`want indent|got indent|unindent does not match`, "indentation",
	`got newline, want ':'`, "colon",
	`got '=', want ':'`, "equals",
	`unexpected (?:newline|EOF) in string`, "open-string",
	`got end of file`, "open-bracket",
	`does not associate with`, "python.chain",
)

func reword(english string) text.Message {
	english = brief(starlark.String(english), false)
	problem, known := match(starlarkErrors(), english)
	if !known {
		return text.M("handler.other", text.S("words", english))
	}
	if _, hint, found := strings.Cut(english, "(did you mean "); found && !strings.HasPrefix(hint, "$") {
		return text.M("did-you-mean", text.Sub("problem", problem), text.S("nearest", strings.TrimSuffix(hint, "?)")))
	}
	return problem
}

// pythonOnly recognises, in a line that does not parse, Python that Starlark lacks.
var pythonOnly = rules(
	`^\s*(?:import|from)\s`, "python.import",
	`^\s*(?:try|except|finally)\b`, "python.try",
	`^\s*class\s`, "python.class",
	`^\s*raise\b`, "python.raise",
	`^\s*assert\b`, "python.raise",
	`^\s*del\b`, "python.del",
	`^\s*(?:global|nonlocal)\s`, "python.global",
	`\b(with|yield|async|await)\b`, "python.other",
	`\b(?:[fF][rR]?|[rR][fF])["']`, "python.f-string",
	`\sis\s`, "python.is",
	`[\w)\]]\s*\*\*`, "python.power",
	`^\s*def\s.*(?:->|\(.*\w\s*:.*\))`, "python.annotation",
	`\{[^:{}]+\}`, "python.set",
	`\([^\[{]*\sfor\s`, "python.generator",
	`[“”‘’«»]`, "curly-quotes",
)

func syntaxFault(source Source, err error) *Fault {
	if problems, unresolved := errors.AsType[resolve.ErrorList](err); unresolved {
		return &Fault{File: source.Name, Line: int(problems[0].Pos.Line), Problem: reword(problems[0].Msg)}
	}
	problem, _ := errors.AsType[syntax.Error](err)
	lines := strings.Split(withoutTexts(source.Text), "\n")
	line := int(problem.Pos.Line)
	if strings.HasPrefix(problem.Msg, "got newline") && problem.Pos.Col == 1 {
		line-- // The parser stands just past the token that it did not expect.
	}
	line = max(min(line, len(strings.Split(strings.TrimRight(source.Text, "\r\n"), "\n"))), 1)
	fault := &Fault{File: source.Name, Line: line, Problem: reword(problem.Msg)}
	if advice, found := match(pythonOnly(), lines[line-1]); found {
		fault.Problem = advice
	}
	return fault
}

// withoutTexts empties the strings and drops the comments, keeping the lines where they are.
func withoutTexts(code string) string {
	var out strings.Builder
	closing := ""
	for i := 0; i < len(code); i++ {
		switch next := code[i]; {
		case next == '\n':
			if out.WriteByte(next); len(closing) == 1 && code[i-1] != '\\' {
				closing = ""
			}
		case closing == "#":
		case closing != "" && next == '\\' && !strings.HasPrefix(code[i+1:], "\n"):
			i++
		case closing != "":
			if strings.HasPrefix(code[i:], closing) {
				out.WriteByte(next)
				i, closing = i+len(closing)-1, ""
			}
		case next == '#':
			closing = "#"
		default:
			if out.WriteByte(next); next == '"' || next == '\'' {
				if closing = code[i : i+1]; strings.HasPrefix(code[i:], strings.Repeat(closing, 3)) {
					i, closing = i+2, code[i:i+3]
				}
			}
		}
	}
	return out.String()
}

// checkNesting refuses brackets so deep that parsing them could overflow a browser's stack.
func checkNesting(source Source) *Fault {
	const deepest = 50
	line, depth := 1, 0
	for _, next := range withoutTexts(source.Text) {
		switch next {
		case '\n':
			line++
		case ')', ']', '}':
			depth--
		case '(', '[', '{':
			if depth++; depth > deepest {
				return &Fault{File: source.Name, Line: line, Problem: text.M("handler.intricate")}
			}
		}
	}
	return nil
}
