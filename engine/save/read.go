package save

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kafkasandbox/engine"
	"kafkasandbox/engine/internal/journal"
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// longestSession keeps every sum of times inside a time.Duration.
const longestSession = 100_000 * sim.Day

// SignatureBytes is as much of a text as Is looks at.
const SignatureBytes = 4096

// Is reports whether content starts as a save does, in any format.
func Is(content string) bool {
	return strings.HasPrefix(newReader(content[:min(len(content), SignatureBytes)]).line, signature)
}

// TooLarge is the refusal of more than MaxBytes.
func TooLarge() text.Message { return text.M("save.too-large", text.N("megabytes", MaxBytes>>20)) }

// Parse reads a save. Its errors are messages for the learner.
func Parse(content string) (Save, error) {
	if len(content) > MaxBytes {
		return Save{}, TooLarge()
	}
	r := newReader(content)
	if err := r.checkWhole(); err != nil {
		return Save{}, err
	}
	var s Save
	r.readHead(&s)
	s.Journal = r.readLine(s.Journal)
	for r.at(branchWord) && r.err == nil {
		if len(s.Branches) == engine.MaxBranches {
			return Save{}, tooManyInputs()
		}
		branch := s.Journal
		branch.Entries = slices.Clip(s.Entries[:r.number(r.word(), uint64(len(s.Entries)))])
		r.next()
		s.Branches = append(s.Branches, r.readLine(branch))
	}
	if s.Rewound = r.at(opensWord); s.Rewound {
		s.At = engine.Moment{Inputs: int(r.number(r.word(), engine.MaxInputs)), Elapsed: public(r.seconds(r.word()))}
		r.require(s.Has(s.At))
		r.next()
	}
	if s.Paused = r.at(pausedWord); s.Paused {
		r.next()
	}
	r.require(r.at(endWord))
	r.word()
	r.next()
	if r.require(r.line == ""); r.err != nil {
		return Save{}, r.err
	}
	return s, nil
}

// reader goes through the significant lines. Its first error sticks, and ends the text.
type reader struct {
	whole string
	// line is what is left of the present line, and rest what comes after it.
	line, rest string
	lineNumber int
	inputs     int
	err        error
}

func newReader(content string) *reader {
	if content != "" && content[0] >= 0x80 {
		content, _, _ = transform.String(unicode.BOMOverride(encoding.Nop.NewDecoder()), content) // Damage shows in the checksum.
	}
	if strings.Contains(content, "\r") { // Text never has one of its own outside quotes.
		content = strings.ReplaceAll(strings.ReplaceAll(content, "\r\n", "\n"), "\r", "\n")
	}
	r := &reader{whole: content, rest: content}
	r.next()
	return r
}

// checkWhole tells apart the ways in which a text can fail to be a save, before any line is blamed.
func (r *reader) checkWhole() error {
	format, isSave := strings.CutPrefix(r.line, signature+" ")
	version, err := strconv.Atoi(format)
	body, last := r.whole, ""
	for last == "" && body != "" {
		start := strings.LastIndexByte(body[:len(body)-1], '\n') + 1
		body, last = body[:start], significant(body[start:])
	}
	word, sum, _ := strings.Cut(last, " ")
	switch {
	case !isSave || err != nil || version < 1:
		return text.M("save.other-file")
	case version > Format:
		return text.M("save.newer", text.N("version", version))
	case word != endWord:
		return text.M("save.cut-off")
	case sum != "" && sum != fmt.Sprintf("%08x", checksum(body)):
		return text.M("save.changed")
	}
	r.line = ""
	r.next()
	return nil
}

func (r *reader) readHead(s *Save) {
	r.require(r.at(modelWord))
	s.Model = int(r.number(r.word(), 1<<30))
	r.next()
	r.require(r.at(seedWord))
	s.Seed = r.number(r.word(), 1<<64-1)
	r.next()
	for r.at(borrowedWord) {
		r.count(1)
		s.Borrowed = append(s.Borrowed, shell.Borrowed{Name: r.quoted(), Content: r.text()})
	}
}

// readLine adds inputs to a journal up to its stop.
func (r *reader) readLine(line engine.Journal) engine.Journal {
	r.count(len(line.Entries))
	line.Tail = 0
	for elapsed := sim.Duration(line.End().Elapsed.Microseconds()); r.err == nil; r.count(1) {
		input := r.readInput(longestSession - elapsed)
		if elapsed += input.After; input.Kind == stop {
			line.Tail, line.Seen = public(input.After), input.Seen
			break
		}
		line.Entries = append(line.Entries, input)
	}
	return line
}

func (r *reader) readInput(longest sim.Duration) (input journal.Entry) {
	after, isInput := strings.CutPrefix(r.word(), "+")
	input.After = r.seconds(after)
	r.require(isInput && input.After <= longest)
	if seen := r.word(); seen != "-" {
		digest, err := strconv.ParseUint(seen, 16, 32)
		r.require(err == nil)
		input.Seen = uint32(digest)
	}
	input.Kind = journal.Kind(r.word())
	r.require(input.Kind == stop || slices.Contains(journal.Kinds, input.Kind))
	if r.line != "" && r.line[0] >= '0' && r.line[0] <= '9' {
		if number := r.number(r.word(), 1<<31-1); input.Kind == journal.Cancel {
			input.Run = shell.RunID(number)
		} else {
			input.Terminal = shell.TerminalID(number)
		}
	}
	if strings.HasPrefix(r.line, `"`) {
		input.Name = r.quoted()
	}
	input.Text = r.text()
	return input
}

// text reads what writeText wrote, and moves on to the line after it.
func (r *reader) text() string {
	if inline, found := strings.CutPrefix(r.line, ": "); found {
		r.line = ""
		r.next()
		return strings.Clone(inline) // Or it would keep the whole save in memory.
	}
	var content strings.Builder
	for r.next(); r.line != ""; r.next() {
		switch r.line[0] {
		case '|':
			content.WriteString(strings.TrimPrefix(r.line[1:], " "))
			content.WriteByte('\n')
			r.line = ""
		case '"':
			piece, err := strconv.Unquote(r.line)
			r.require(err == nil)
			content.WriteString(piece)
			r.line = ""
		case '=':
			bytes, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(r.line, "= "))
			r.require(err == nil)
			content.Write(bytes)
			r.line = ""
		default:
			return content.String()
		}
	}
	return content.String()
}

// next moves to the next line, once all of this one has been understood.
func (r *reader) next() {
	r.require(r.line == "")
	for r.line == "" && r.rest != "" {
		r.line, r.rest, _ = strings.Cut(r.rest, "\n")
		r.line, r.lineNumber = significant(r.line), r.lineNumber+1
	}
}

func (r *reader) require(holds bool) {
	if !holds {
		r.fail(text.M("save.damaged", text.N("line", r.lineNumber)))
	}
}

func (r *reader) fail(cause text.Message) {
	if r.line, r.rest = "", ""; r.err == nil {
		r.err = cause
	}
}

func (r *reader) count(inputs int) {
	if r.inputs += inputs; r.inputs > engine.MaxInputs {
		r.fail(tooManyInputs())
	}
}

func tooManyInputs() text.Message {
	return text.M("save.too-many-inputs", text.N("inputs", engine.MaxInputs), text.N("branches", engine.MaxBranches))
}

// at takes the line's first word if it is this one.
func (r *reader) at(word string) bool {
	found := r.line == word || strings.HasPrefix(r.line, word+" ")
	if found {
		r.word()
	}
	return found
}

func (r *reader) word() (word string) {
	end := strings.IndexAny(r.line, " :")
	if end < 0 {
		end = len(r.line)
	}
	word, r.line = r.line[:end], strings.TrimLeft(r.line[end:], " ")
	return strings.Clone(word)
}

func (r *reader) quoted() string {
	literal, err := strconv.QuotedPrefix(r.line)
	r.line = r.line[len(literal):]
	r.require(err == nil)
	content, _ := strconv.Unquote(literal) // QuotedPrefix has checked it.
	return strings.Clone(content)
}

func (r *reader) number(digits string, most uint64) uint64 {
	number, err := strconv.ParseUint(digits, 10, 64)
	if r.require(err == nil && number <= most); r.err != nil {
		return 0
	}
	return number
}

func (r *reader) seconds(word string) sim.Duration {
	const places = "000000"
	digits, hasUnit := strings.CutSuffix(word, "s")
	whole, fraction, _ := strings.Cut(digits, ".")
	r.require(hasUnit && whole != "" && len(fraction) <= len(places))
	return sim.Duration(r.number(whole+(fraction + places)[:len(places)], uint64(longestSession)))
}

func public(d sim.Duration) time.Duration { return time.Duration(d) * time.Microsecond }
