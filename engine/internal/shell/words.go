package shell

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"kafkasandbox/engine/text"
)

// word removes quoting. Nothing is ever expanded: * and {a,b} stay as typed, and $ and ` are refused.
func (l *lowering) word(word *syntax.Word) string { return l.parts(word.Parts, "") }

// parts joins the pieces of a word. A backslash escapes only the given characters, or any if none are given.
func (l *lowering) parts(parts []syntax.WordPart, escapable string) string {
	var out strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			out.WriteString(removeBackslashes(part.Value, escapable))
		case *syntax.SglQuoted:
			if part.Dollar {
				out.WriteString(unescape(part.Value))
			} else {
				out.WriteString(part.Value)
			}
		case *syntax.DblQuoted:
			out.WriteString(l.parts(part.Parts, "$`\"\\"))
		case *syntax.ParamExp:
			l.refuse(text.M("shell.variable", text.S("word", l.text(part))))
		default:
			l.refuse(text.M("shell.substitution", text.S("word", l.text(part))))
		}
	}
	return out.String()
}

func removeBackslashes(literal, escapable string) string {
	if !strings.Contains(literal, `\`) {
		return literal
	}
	var out strings.Builder
	for i := 0; i < len(literal); i++ {
		if literal[i] == '\\' && i+1 < len(literal) && (escapable == "" || strings.IndexByte(escapable, literal[i+1]) >= 0) {
			i++
		}
		out.WriteByte(literal[i])
	}
	return out.String()
}

func (l *lowering) hereDocument(redirect *syntax.Redirect) string {
	if redirect.Hdoc == nil {
		return ""
	}
	body := redirect.Hdoc.Lit()
	if !strings.ContainsAny(l.text(redirect.Word), `'"\`) {
		body = l.parts(redirect.Hdoc.Parts, "$`\\")
	}
	if redirect.Op != syntax.DashHdoc {
		return body
	}
	var out strings.Builder
	for line := range strings.Lines(body) {
		out.WriteString(strings.TrimLeft(line, "\t"))
	}
	return out.String()
}

// commandWords drops what tutorials put in front of a command: a prompt, docker exec, a path, .sh or .bat.
func (l *lowering) commandWords(words []*syntax.Word, pipeline *Pipeline) []string {
	typed := make([]string, len(words))
	for i, word := range words {
		typed[i] = l.text(word)
	}
	if len(typed) > 1 && typed[0] == "$" && typed[1] == "!" {
		pipeline.Negated = true
		typed, words = typed[2:], words[2:]
	}
	start := prefixLength(typed)
	if start == len(words) {
		return nil
	}
	// The path is cut from the text as typed, where $KAFKA_HOME and Windows' backslashes are still intact.
	lowered := []string{commandName(typed[start])}
	if strings.ContainsAny(lowered[0], "$`'\"()") {
		lowered[0] = commandName(l.word(words[start]))
	}
	for _, word := range words[start+1:] {
		lowered = append(lowered, l.word(word))
	}
	return lowered
}

func commandName(path string) string {
	name := path[strings.LastIndexAny(path, `/\`)+1:]
	if name == "" {
		return path
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, ".sh"), ".bat")
}

// prefixLength counts the words before the command's name.
func prefixLength(words []string) int {
	prompt := 0
	if len(words) > 0 && words[0] == "$" {
		prompt = 1
	}
	for _, exec := range [][]string{{"docker", "exec"}, {"docker", "compose", "exec"}, {"docker-compose", "exec"}} {
		next := prompt + len(exec)
		if next > len(words) || !slices.Equal(words[prompt:next], exec) {
			continue
		}
		for ; next < len(words) && strings.HasPrefix(words[next], "-"); next++ {
			if slices.Contains([]string{"-e", "--env", "-u", "--user", "-w", "--workdir"}, words[next]) {
				next++
			}
		}
		if afterContainer := next + 1; afterContainer < len(words) {
			return afterContainer
		}
	}
	return prompt
}

// Quote writes a word so that the shell reads it back unchanged, on one line.
func Quote(word string) string {
	needsQuotes := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-+=.,:/@%", r)
	}
	switch {
	case word != "" && !strings.ContainsFunc(word, needsQuotes):
		return word
	case utf8.ValidString(word) && !strings.ContainsFunc(word, unicode.IsControl):
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	var out strings.Builder
	for word != "" {
		r, size := utf8.DecodeRuneInString(word)
		if named := strings.IndexRune(escapedCharacters, r); named >= 0 {
			out.WriteString(`\` + escapeLetters[named:named+1])
		} else if unicode.IsControl(r) || r == utf8.RuneError {
			for i := range size {
				fmt.Fprintf(&out, `\x%02x`, word[i])
			}
		} else {
			out.WriteString(word[:size])
		}
		word = word[size:]
	}
	return "$'" + out.String() + "'"
}

// The one-letter escapes, and what each stands for.
const (
	escapeLetters     = `abfnrtv\'"`
	escapedCharacters = "\a\b\f\n\r\t\v\\'\""
)

// unescape reads the backslash escapes of printf, echo -e and $'…'.
func unescape(escaped string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(escaped, `\`)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		value, length := escapeValue(rest)
		out.WriteString(value)
		escaped = rest[length:]
	}
}

// escapeValue reads what follows a backslash, and returns how many bytes it took.
func escapeValue(rest string) (string, int) {
	if rest == "" {
		return `\`, 0
	}
	if named := strings.IndexByte(escapeLetters, rest[0]); named >= 0 {
		return escapedCharacters[named : named+1], 1
	}
	skip, base, longest := 0, 8, 3
	switch rest[0] {
	case 'x':
		skip, base, longest = 1, 16, 2
	case 'u':
		skip, base, longest = 1, 16, 4
	}
	for end := min(skip+longest, len(rest)); end > skip; end-- {
		if code, err := strconv.ParseUint(rest[skip:end], base, 16); err == nil {
			if rest[0] == 'u' {
				return string(rune(code)), end
			}
			return string([]byte{byte(code)}), end
		}
	}
	return `\`, 0
}
