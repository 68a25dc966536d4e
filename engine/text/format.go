package text

import (
	"strconv"
	"strings"
)

// Span is a run of words in one style.
type Span struct {
	Text   string
	Strong bool
	Code   bool
}

// String words a message as plain text.
func (c *Catalog) String(message Message) string {
	var out strings.Builder
	for _, span := range c.Spans(message) {
		out.WriteString(span.Text)
	}
	return out.String()
}

// Spans words a message with its styles. An id without words is shown as itself.
func (c *Catalog) Spans(message Message) []Span {
	writer := spanWriter{catalog: c}
	writer.message(message)
	return writer.spans
}

type spanWriter struct {
	catalog      *Catalog
	spans        []Span
	strong, code bool
}

func (w *spanWriter) write(words string) {
	if words == "" {
		return
	}
	if last := len(w.spans) - 1; last >= 0 && w.spans[last].Strong == w.strong && w.spans[last].Code == w.code {
		w.spans[last].Text += words
		return
	}
	w.spans = append(w.spans, Span{Text: words, Strong: w.strong, Code: w.code})
}

func (w *spanWriter) message(message Message) {
	if words, found := w.catalog.words[message.ID]; found {
		w.template(words, message)
	} else {
		w.write(message.ID)
	}
}

func (w *spanWriter) template(words string, message Message) {
	for {
		special := strings.IndexAny(words, "{*`\\")
		if special < 0 {
			w.write(words)
			return
		}
		w.write(words[:special])
		words = words[special:]
		words = words[w.markup(words, message):]
	}
}

// markup handles the special character that starts words, and returns how many bytes it took.
func (w *spanWriter) markup(words string, message Message) int {
	switch {
	case strings.HasPrefix(words, "**"):
		w.strong = !w.strong
		return 2
	case words[0] == '`':
		w.code = !w.code
		return 1
	case strings.HasPrefix(words, `\n`):
		w.write("\n")
		return 2
	case words[0] == '\\' && len(words) > 1:
		w.write(words[1:2])
		return 2
	case words[0] == '{':
		if end := strings.IndexByte(words, '}'); end > 0 && w.value(words[1:end], message) {
			return end + 1
		}
	}
	w.write(words[:1])
	return 1
}

// value writes a placeholder. One that names no value stays as typed, so that help can quote {n%50}.
func (w *spanWriter) value(placeholder string, message Message) bool {
	name, forms, plural := strings.Cut(placeholder, "|")
	arg, found := message.arg(name)
	switch {
	case !found:
		return false
	case plural && arg.Kind != NumberArg:
		// A translator cannot see that a value comes as words. It takes the last form, which is the general one.
		w.template(strings.ReplaceAll(forms[strings.LastIndex(forms, "|")+1:], "#", "{"+name+"}"), message)
	case plural:
		choices := strings.Split(forms, "|")
		form := choices[min(w.catalog.plurals.form(arg.Number), len(choices)-1)]
		w.template(strings.ReplaceAll(form, "#", strconv.FormatInt(arg.Number, 10)), message)
	case arg.Kind == NumberArg:
		w.write(strconv.FormatInt(arg.Number, 10))
	case arg.Kind == DurationArg:
		w.join(durationParts(arg.Number), " ")
	case arg.Kind == NestedArg:
		w.join(arg.Nested, ", ")
	default:
		w.write(arg.Text)
	}
	return true
}

func (w *spanWriter) join(messages []Message, separator string) {
	for i, message := range messages {
		if i > 0 {
			w.write(separator)
		}
		w.message(message)
	}
}
