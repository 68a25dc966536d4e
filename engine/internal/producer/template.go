package producer

import (
	"strconv"
	"strings"
	"unsafe"

	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// Template is text in which {n}, {n%M} and {random:M} change from record to record. Other braces, such as those
// of JSON, are ordinary text.
type Template struct {
	Source string
	parts  []templatePart
}

// templatePart is fixed text, and then a number unless it is the last part.
type templatePart struct {
	text    string
	number  numberKind
	modulus uint64
}

type numberKind uint8

const (
	noNumber numberKind = iota
	counter
	random
)

// Literal is a template in which nothing expands.
func Literal(source string) Template { return Template{Source: source} }

// ParseTemplate finds the placeholders in source.
func ParseTemplate(source string) (Template, error) {
	template, fixedFrom := Template{Source: source}, 0
	for at := 0; at < len(source); at++ {
		rest := source[at:]
		if !strings.HasPrefix(rest, "{n}") && !strings.HasPrefix(rest, "{n%") && !strings.HasPrefix(rest, "{random:") {
			continue
		}
		placeholder, _, closed := strings.Cut(rest[1:], "}")
		part := templatePart{text: source[fixedFrom:at], number: counter}
		if placeholder != "n" {
			digits, isRandom := strings.CutPrefix(placeholder, "random:")
			if isRandom {
				part.number = random
			}
			part.modulus, _ = strconv.ParseUint(strings.TrimPrefix(digits, "n%"), 10, 63) // 0 is refused below.
			if part.modulus == 0 || !closed {
				return Template{}, text.M("producer.bad-placeholder", text.S("placeholder", rest[:min(len(placeholder)+2, len(rest))]))
			}
		}
		template.parts = append(template.parts, part)
		at += len(placeholder) + 1
		fixedFrom = at + 1
	}
	if template.parts != nil {
		template.parts = append(template.parts, templatePart{text: source[fixedFrom:]})
	}
	return template, nil
}

// expand gives the text for record n. It is valid until the scratch space is used again, which saves an
// allocation a record.
func (t *Template) expand(scratch *[]byte, n int64, salt uint64) string {
	if t.parts == nil {
		return t.Source
	}
	out := (*scratch)[:0]
	for i := range t.parts {
		part := &t.parts[i]
		out = append(out, part.text...)
		number := uint64(n)
		if part.number == noNumber {
			break
		} else if part.number == random {
			number = sim.Draw(salt, "", n, int64(i))
		}
		if part.modulus > 0 {
			number %= part.modulus
		}
		out = strconv.AppendUint(out, number, 10)
	}
	*scratch = out
	return unsafe.String(unsafe.SliceData(out), len(out))
}
