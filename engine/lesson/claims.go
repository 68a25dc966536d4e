package lesson

import (
	"slices"
	"strings"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
)

// A claim is what the text says about the run: a figure, or a transcript of commands with their output.

const (
	transcriptLanguage = "console"
	transcriptPrompt   = "$ "
	// wildcard stands in a transcript for words or lines that are left out.
	wildcard = "…"
)

// falseClaim finds the first claim in the passages that does not hold in the sandbox, which it leaves as it was.
func (w *Worker) falseClaim(passages []passage, sandbox *engine.Sandbox) *Problem {
	for _, passage := range passages {
		for _, node := range passage.prose.Find(Figure, CodeBlock) {
			if node.Kind == Figure {
				if err := checkFigure(node, sandbox); err != nil {
					return &Problem{Line: node.Line, Cause: text.Of(err)}
				}
			} else if node.Target == transcriptLanguage {
				if problem := w.checkTranscript(node, w.copy(sandbox)); problem != nil {
					return problem
				}
			}
		}
	}
	return nil
}

func checkFigure(figure Node, sandbox *engine.Sandbox) (err error) {
	verb, question, _ := strings.Cut(figure.Target, " ")
	quoted := figure.Children.String()
	var value string
	var holds bool
	if verb == "show" {
		value, err = sandbox.Ask(question)
		holds = bare(quoted) == bare(value)
	} else {
		var condition engine.Condition
		if condition, err = engine.ParseCondition(question); err == nil {
			value, holds = sandbox.Check(condition)
		}
	}
	if err != nil || holds {
		return err
	}
	return text.M("lesson.figure-differs", text.S("quoted", quoted), text.S("query", question), text.S("value", value))
}

// bare drops what languages put between thousands and between the items of a list.
var bare = strings.NewReplacer(",", "", " ", "", "\u00a0", "", "\u202f", "").Replace

func (w *Worker) checkTranscript(block Node, sandbox *engine.Sandbox) *Problem {
	lines := strings.Split(block.Text, "\n")
	if !strings.HasPrefix(lines[0], transcriptPrompt) {
		return &Problem{Line: block.Line + 1, Cause: text.M("lesson.transcript-form")}
	}
	for start := 0; start < len(lines); {
		output := start + 1
		for output < len(lines) && strings.HasSuffix(lines[output-1], `\`) {
			output++
		}
		end := output
		for end < len(lines) && !strings.HasPrefix(lines[end], transcriptPrompt) {
			end++
		}
		outcome := w.run(sandbox, "transcript", strings.Join(lines[start:output], "\n")[len(transcriptPrompt):])
		printed := outcome.Stdout + outcome.Stderr
		if printed == "" && !outcome.OK {
			printed = outcome.Cause.Error()
		}
		if !matches(squeezed(strings.Join(lines[output:end], "\n")), squeezed(printed)) {
			return &Problem{Line: block.Line + 1 + start, Cause: text.M("lesson.output-differs", text.S("output", strings.TrimRight(printed, "\n")))}
		}
		start = end
	}
	return nil
}

// squeezed makes all white space one space, since the widths of a tool's columns depend on random ids.
func squeezed(words string) string { return strings.Join(strings.Fields(words), " ") }

func matches(quoted, printed string) bool {
	pieces := strings.Split(quoted, wildcard)
	if len(pieces) == 1 {
		return quoted == printed
	}
	// The spaces keep "5 …" from matching "50", and a wildcard that stands for nothing shares one between its sides.
	pieces[0], pieces[len(pieces)-1], printed = " "+pieces[0], pieces[len(pieces)-1]+" ", " "+printed+" "
	if !strings.HasPrefix(printed, pieces[0]) || !strings.HasSuffix(printed, pieces[len(pieces)-1]) {
		return false
	}
	return !slices.ContainsFunc(pieces, func(piece string) bool {
		at := strings.Index(printed, piece)
		if at >= 0 {
			printed = printed[at+len(strings.TrimSuffix(piece, " ")):]
		}
		return at < 0
	})
}
