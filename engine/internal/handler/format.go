package handler

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"kafkasandbox/engine/text"
)

// Python's two ways of formatting. Starlark's own know no widths or decimals, and no bounds.

// layout is a format such as ">8.2f".
type layout struct {
	align, kind     string
	zeros, grouped  bool
	width, decimals int
}

var layoutForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([<>-]?)(0?)(\d{0,4})(,?)(?:\.(\d{1,2}))?([srdifx]?)$`)
})

func errFormat(spec string) error {
	return text.M("handler.bad-format", text.S("format", brief(starlark.String(spec), false)))
}

func parseLayout(spec string) (layout, error) {
	if spec == "" || spec == "s" || spec == "d" {
		return layout{kind: spec, decimals: -1}, nil
	}
	parts := layoutForm().FindStringSubmatch(spec)
	if parts == nil || parts[5] != "" && parts[6] != "f" {
		return layout{}, errFormat(spec)
	}
	l := layout{align: parts[1], zeros: parts[2] != "", grouped: parts[4] != "", kind: parts[6], decimals: 6}
	l.width, _ = strconv.Atoi(parts[3])
	if parts[5] != "" {
		l.decimals, _ = strconv.Atoi(parts[5])
	}
	return l, nil
}

func (l layout) spell(p *Program, value starlark.Value) (string, error) {
	if l.kind == "" || l.kind == "s" || l.kind == "r" {
		words, err := p.words(value, l.kind == "r")
		s, _ := starlark.AsString(words)
		return s, err
	}
	f, isReal := starlark.AsFloat(numeric(value))
	if !isReal {
		return "", text.M("handler.format-number", text.S("value", brief(value, true)))
	}
	if l.kind == "f" {
		return strconv.FormatFloat(f, 'f', l.decimals, 64), nil
	}
	whole, err := starlark.NumberToInt(numeric(value))
	if l.kind == "x" {
		return whole.BigInt().Text(16), err
	}
	return whole.String(), err
}

// place writes one value. Text leans left in a format, and right after %, as numbers always do.
func (p *Program) place(w *writer, spec string, value starlark.Value, leansRight bool) error {
	l, err := parseLayout(spec)
	if err != nil {
		return err
	}
	s, err := l.spell(p, value)
	if err != nil {
		return err
	}
	sign := 0
	if isNumber(value) && strings.HasPrefix(s, "-") {
		sign = 1
	}
	if l.grouped && isNumber(value) {
		for at := strings.IndexAny(s+".", ".e") - 3; at > sign; at -= 3 {
			s = s[:at] + "," + s[at:]
		}
	}
	switch gap := l.width - utf8.RuneCountInString(s); {
	case gap <= 0:
	case l.zeros && isNumber(value):
		s = s[:sign] + strings.Repeat("0", gap) + s[sign:]
	case l.align == ">" || l.align == "" && (leansRight || isNumber(value)):
		s = strings.Repeat(" ", gap) + s
	default:
		s += strings.Repeat(" ", gap)
	}
	w.write(s)
	return p.spend(8+len(s)/bytesPerStep, 0)
}

// interpolate is `template % values`.
func (p *Program) interpolate(template string, given starlark.Value) (starlark.Value, error) {
	values, several := given.(starlark.Tuple)
	if !several {
		values = starlark.Tuple{given}
	}
	w := p.writer()
	for !w.full {
		before, rest, found := strings.Cut(template, "%")
		if w.write(before); !found {
			if len(values) > 0 {
				return nil, text.M("handler.format-count")
			}
			break
		}
		end := len(rest) - len(strings.TrimLeft(rest, "-.0123456789")) + 1
		switch {
		case end > len(rest):
			return nil, errFormat("%" + rest)
		case rest[0] == '%':
			w.write("%")
		case len(values) == 0:
			return nil, text.M("handler.format-count")
		default:
			if err := p.place(w, rest[:end], values[0], true); err != nil {
				return nil, err
			}
			values = values[1:]
		}
		template = rest[end:]
	}
	return p.written(w)
}

// format is `template.format(…)`.
func (p *Program) format(template string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	w, next := p.writer(), 0
	if err := p.spend(len(template)/8, 0); err != nil {
		return nil, err
	}
	for !w.full {
		at := strings.IndexAny(template, "{}")
		if at < 0 {
			w.write(template)
			break
		}
		w.write(template[:at])
		brace, rest := template[at:at+1], template[at+1:]
		if strings.HasPrefix(rest, brace) {
			w.write(brace)
			template = rest[1:]
			continue
		}
		field, after, closed := strings.Cut(rest, "}")
		if !closed || brace == "}" {
			return nil, errFormat(brace + rest)
		}
		name, spec, _ := strings.Cut(field, ":")
		if name == "" {
			name = strconv.Itoa(next)
			next++
		}
		value := formatArgument(name, args, named)
		if value == nil {
			return nil, text.M("handler.format-count")
		}
		if err := p.place(w, spec, value, false); err != nil {
			return nil, err
		}
		if err := p.spend(len(named), 0); err != nil {
			return nil, err
		}
		template = after
	}
	return p.written(w)
}

func formatArgument(name string, args starlark.Tuple, named []starlark.Tuple) starlark.Value {
	if position, err := strconv.Atoi(name); err == nil && position >= 0 && position < len(args) {
		return args[position]
	}
	for _, pair := range named {
		if pair[0] == starlark.String(name) {
			return pair[1]
		}
	}
	return nil
}
