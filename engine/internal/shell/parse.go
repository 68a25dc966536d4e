package shell

import (
	"cmp"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kafkasandbox/engine/text"
)

const nullDevice = "/dev/null"

// Parse reads shell text. What it cannot read, or the sandbox does not run, becomes a last, refused statement.
func Parse(source string) *Program {
	program, _ := parse(source)
	return program
}

// Words splits the text of one plain command as the shell would.
func Words(line string) ([]string, error) {
	statements := Parse(line).Statements
	switch {
	case len(statements) == 0:
		return nil, nil
	case !statements[len(statements)-1].Refusal.IsZero():
		return nil, statements[len(statements)-1].Refusal
	case len(statements) > 1 || len(statements[0].Pipelines) > 1 || len(statements[0].Pipelines[0].Calls) > 1:
		return nil, text.M("shell.not-one-command")
	}
	return statements[0].Pipelines[0].Calls[0].Words, nil
}

// parse also returns the parser's complaint when more lines could still complete the text.
func parse(source string) (program *Program, incomplete string) {
	program = &Program{}
	if len(source) > MaxScriptBytes {
		program.refuse(1, text.M("shell.script-too-long", text.N("limit", MaxScriptBytes>>20)))
		return program, ""
	}
	source = strings.ReplaceAll(strings.TrimPrefix(source, "\ufeff"), "\r\n", "\n")
	reader := &shallowReader{rest: source}
	// Reading it as Bash lets a refusal name the construct, where POSIX would see only a syntax error.
	var statements []*syntax.Stmt
	var failure error
	for statement, err := range syntax.NewParser(syntax.Variant(syntax.LangBash)).StmtsSeq(reader) {
		// The parser ends by itself after an error. It may give that twice, and so panics if the loop is left early.
		if failure = cmp.Or(failure, err); failure == nil {
			statements = append(statements, statement)
		}
	}
	// A here-document's body is read after its statement, so lowering waits for the end.
	for _, statement := range statements {
		lowering := lowering{source: source}
		lowered := lowering.statement(statement)
		if !lowering.refusal.IsZero() && failure == nil {
			program.refuse(lowered.Line, lowering.refusal)
			return program, ""
		}
		lowered.Refusal = lowering.refusal
		program.Statements = append(program.Statements, lowered)
	}
	if failure != nil {
		read := source[:len(source)-len(reader.rest)]
		line, problem := 1+strings.Count(strings.TrimRight(read, "\n"), "\n"), failure.Error()
		if parseError, ok := errors.AsType[syntax.ParseError](failure); ok {
			line, problem = int(parseError.Pos.Line()), parseError.Text
		}
		program.refuse(line, text.M("shell.syntax", text.S("problem", problem)))
		if syntax.IsIncomplete(failure) {
			incomplete = problem
		}
	}
	return program, incomplete
}

// refuse ends the program at a line, so that no part of that line runs.
func (p *Program) refuse(line int, cause text.Message) {
	p.Statements = slices.DeleteFunc(p.Statements, func(s Statement) bool { return s.Line >= line })
	p.Statements = append(p.Statements, Statement{Line: line, Refusal: cause})
}

// shallowReader ends the parse before endless nesting overflows the stack, which Go cannot recover from. The parser
// has no limit of its own, but it asks for more text from wherever it is.
type shallowReader struct{ rest string }

func (r *shallowReader) Read(buffer []byte) (int, error) {
	const deepestStack, sip = 1000, 128
	if runtime.Callers(deepestStack, make([]uintptr, 1)) > 0 {
		return 0, errors.New("it is nested too deeply")
	}
	if r.rest == "" {
		return 0, io.EOF
	}
	n := copy(buffer[:min(len(buffer), sip)], r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

// lowering turns one syntax tree into plain data, keeping the first thing that it has to refuse.
type lowering struct {
	source  string
	refusal text.Message
}

func unsupported(construct string) text.Message {
	return text.M("shell.unsupported", text.S("construct", construct))
}

func (l *lowering) refuse(cause text.Message) {
	if l.refusal.IsZero() {
		l.refusal = cause
	}
}

func (l *lowering) text(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(l.source))
	return l.source[min(int(node.Pos().Offset()), end):end]
}

func (l *lowering) statement(node *syntax.Stmt) Statement {
	statement := Statement{Line: int(node.Pos().Line()), Source: l.text(node), Background: node.Background}
	for _, step := range operands(node, syntax.AndStmt) {
		pipeline := Pipeline{Negated: step.Negated}
		for _, call := range operands(step, syntax.Pipe) {
			l.call(call, &pipeline)
		}
		statement.Pipelines = append(statement.Pipelines, pipeline)
	}
	return statement
}

// operands flattens a chain of one operator, which the parser nests to the left.
func operands(node *syntax.Stmt, operator syntax.BinCmdOperator) (all []*syntax.Stmt) {
	for {
		pair, ok := node.Cmd.(*syntax.BinaryCmd)
		if !ok || pair.Op != operator {
			all = append(all, node)
			slices.Reverse(all)
			return all
		}
		all, node = append(all, pair.Y), pair.X
	}
}

func (l *lowering) call(node *syntax.Stmt, pipeline *Pipeline) {
	call := Call{Line: int(node.Pos().Line()), Stderr: Target{Kind: toStderr}}
	switch command := node.Cmd.(type) {
	case nil:
	case *syntax.BinaryCmd:
		l.refuse(unsupported(command.Op.String()))
	case *syntax.CallExpr:
		if len(command.Assigns) > 0 {
			l.refuse(text.M("shell.variable", text.S("word", l.text(command.Assigns[0]))))
		}
		call.Words = l.commandWords(command.Args, pipeline)
	default:
		l.refuse(unsupported(l.constructName(command)))
	}
	for _, redirect := range node.Redirs {
		l.redirect(redirect, &call)
	}
	pipeline.Calls = append(pipeline.Calls, call)
}

func (l *lowering) constructName(command syntax.Command) string {
	switch command.(type) {
	case *syntax.Subshell:
		return "( … )"
	case *syntax.Block:
		return "{ … }"
	case *syntax.ArithmCmd:
		return "(( … ))"
	case *syntax.FuncDecl:
		return "function"
	default:
		keyword, _, _ := strings.Cut(strings.Join(strings.Fields(l.text(command)), " "), " ")
		return keyword
	}
}

func (l *lowering) redirect(node *syntax.Redirect, call *Call) {
	descriptor := ""
	if node.N != nil {
		descriptor = node.N.Value
	}
	stream := &call.Stdout
	if descriptor == "2" {
		stream = &call.Stderr
	}
	writes := descriptor == "" || descriptor == "1" || descriptor == "2"
	switch operator := node.Op; {
	case descriptor == "" && (operator == syntax.Hdoc || operator == syntax.DashHdoc):
		call.Stdin = Source{Kind: fromText, Text: l.hereDocument(node)}
	case descriptor == "" && operator == syntax.RdrIn:
		if call.Stdin = (Source{Kind: fromFile, Text: l.word(node.Word)}); call.Stdin.Text == nullDevice {
			call.Stdin = Source{Kind: fromText}
		}
	case writes && (operator == syntax.RdrOut || operator == syntax.AppOut):
		if *stream = (Target{Kind: toFile, File: l.word(node.Word), Append: operator == syntax.AppOut}); stream.File == nullDevice {
			*stream = Target{Kind: toNowhere}
		} else {
			call.Opens = append(call.Opens, *stream)
		}
	case writes && operator == syntax.DplOut && node.Word.Lit() == "1":
		*stream = call.Stdout
	case writes && operator == syntax.DplOut && node.Word.Lit() == "2":
		*stream = call.Stderr
	default:
		l.refuse(unsupported(descriptor + operator.String()))
	}
}
