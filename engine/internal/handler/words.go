package handler

import (
	"math"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
)

// writer spells values as Python does, and stops when its room is used up.
type writer struct {
	out  strings.Builder
	room int
	full bool
	// itemCost is the room that an item takes beside its text, and itemsCost what they have taken.
	itemCost, itemsCost int
}

func (w *writer) write(s string) {
	if left := w.room - w.itemsCost - w.out.Len(); len(s) > left {
		s, w.full = s[:max(left, 0)], true
	}
	w.out.WriteString(s)
}

func (w *writer) shortened() string {
	if w.full {
		return strings.ToValidUTF8(w.out.String(), "") + "…"
	}
	return w.out.String()
}

// brief spells a value for a message or a table.
func brief(value starlark.Value, quoted bool) string {
	w := writer{room: 200}
	w.value(value, quoted, 0)
	return w.shortened()
}

// writer has room for as much text as the call can still pay for.
func (p *Program) writer() *writer {
	return &writer{itemCost: 16, room: min(p.limits.bytes-p.bytes, 4*(p.limits.steps-int(p.thread.Steps))) + 4}
}

// written charges for a writer's text, which is too much if it is full.
func (p *Program) written(w *writer) (starlark.Value, error) {
	return starlark.String(w.out.String()), p.spend((w.out.Len()+w.itemsCost)/4, w.out.Len()+w.itemsCost)
}

// words is str and repr.
func (p *Program) words(value starlark.Value, quoted bool) (starlark.Value, error) {
	if _, isText := value.(starlark.String); isText && !quoted {
		return value, nil
	}
	w := p.writer()
	w.value(value, quoted, 0)
	return p.written(w)
}

func (w *writer) value(value starlark.Value, quoted bool, depth int) {
	if w.full {
		return
	}
	switch v := value.(type) {
	case starlark.String:
		if quoted {
			w.quote(string(v))
		} else {
			w.write(string(v))
		}
	case starlark.Float:
		w.write(floatWords(float64(v)))
	case *starlark.List:
		w.items("[", v, "]", depth)
	case *starlark.Dict:
		w.items("{", v, "}", depth)
	case starlark.Tuple:
		if len(v) == 1 {
			w.items("(", v, ",)", depth)
		} else {
			w.items("(", v, ")", depth)
		}
	case *starlark.Set:
		if v.Len() == 0 {
			w.write("set()")
		} else {
			w.items("{", v, "}", depth)
		}
	case *recordValue:
		separator := "Record("
		for _, name := range recordFields {
			w.write(separator + name + "=")
			w.value(v.field(name), true, depth+1)
			separator = ", "
		}
		w.write(")")
	default:
		w.write(value.String())
	}
}

func (w *writer) items(open string, container starlark.Iterable, end string, depth int) {
	w.write(open)
	defer w.write(end)
	if depth > maxNesting {
		w.write("...")
		return
	}
	separator := ""
	next := func(item starlark.Value) {
		w.itemsCost += w.itemCost
		w.write(separator)
		w.value(item, true, depth+1)
		separator = ", "
	}
	if dict, isDict := container.(*starlark.Dict); isDict {
		for key, item := range dict.Entries() {
			next(key)
			separator = ": "
			if next(item); w.full {
				return
			}
		}
		return
	}
	for item := range starlark.Elements(container) {
		if next(item); w.full {
			return
		}
	}
}

func (w *writer) quote(s string) {
	s = s[:min(len(s), max(w.room, 0))]
	mark := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		mark = '"'
	}
	w.write(string(mark))
	for _, letter := range s {
		switch {
		case w.full:
			return
		case letter == mark || letter == '\\':
			w.write(`\` + string(letter))
		case strconv.IsPrint(letter):
			w.write(string(letter))
		default:
			w.write(strings.Trim(strconv.QuoteRune(letter), "'"))
		}
	}
	w.write(string(mark))
}

func floatWords(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(f, 'f', -1, 64), "+"))
	case size >= 1e16 || size != 0 && size < 1e-4:
		return strconv.FormatFloat(f, 'e', -1, 64)
	case f == math.Trunc(f):
		return strconv.FormatFloat(f, 'f', 1, 64)
	default:
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
}
