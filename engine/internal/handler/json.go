package handler

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"kafkasandbox/engine/text"
)

// jsonModule has Python's loads and dumps, and Starlark's decode and encode. Starlark's own module has no bounds on
// size or depth.
func (p *Program) jsonModule() *module {
	return &module{opaque: "json", members: starlark.StringDict{
		"loads":  unary("json.loads", func(x starlark.Value) (starlark.Value, error) { return p.decodeJSON(x, nil) }),
		"encode": unary("json.encode", func(x starlark.Value) (starlark.Value, error) { return p.encodeJSON(x, jsonStyle{sorted: true}) }),
		"decode": builtin("json.decode", func(args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			var x, fallback starlark.Value
			if err := starlark.UnpackArgs("json.decode", args, named, "text", &x, "default?", &fallback); err != nil {
				return nil, err
			}
			return p.decodeJSON(x, fallback)
		}),
		"dumps": builtin("json.dumps", func(args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			var x starlark.Value
			style := jsonStyle{space: " ", ascii: true}
			if err := starlark.UnpackArgs("json.dumps", args, named, "obj", &x, "sort_keys?", &style.sorted, "ensure_ascii?", &style.ascii); err != nil {
				return nil, err
			}
			return p.encodeJSON(x, style)
		}),
	}}
}

var errNotJSON = errors.New("not JSON")

func (p *Program) decodeJSON(x, fallback starlark.Value) (starlark.Value, error) {
	source, _ := starlark.AsString(x)
	if err := p.spend(len(source)/8, len(source)); err != nil {
		return nil, err
	}
	r := jsonReader{program: p, rest: source}
	value, err := r.value(0)
	if err == nil && r.peek() == 0 && r.rest == "" {
		return value, nil
	}
	switch {
	case err != nil && !errors.Is(err, errNotJSON):
		return nil, err
	case fallback != nil:
		return fallback, nil
	default:
		return nil, text.M("handler.not-json", text.S("value", brief(x, true)))
	}
}

type jsonReader struct {
	program *Program
	rest    string
	keys    int
}

// peek skips white space and gives the next byte, or 0 at the end.
func (r *jsonReader) peek() byte {
	for ; r.rest != ""; r.rest = r.rest[1:] {
		if next := r.rest[0]; next != ' ' && next != '\n' && next != '\t' && next != '\r' {
			return next
		}
	}
	return 0
}

func (r *jsonReader) take(wanted byte) bool {
	if r.peek() != wanted {
		return false
	}
	r.rest = r.rest[1:]
	return true
}

func (r *jsonReader) value(depth int) (starlark.Value, error) {
	switch {
	case depth > maxNesting:
		return nil, errNotJSON
	case r.peek() == '"':
		return r.text()
	case r.take('{'):
		dict := new(starlark.Dict)
		return dict, r.items('}', tableBytes, func() error {
			key, err := r.key()
			if err != nil || !r.take(':') {
				return errNotJSON
			}
			item, err := r.value(depth + 1)
			if err != nil {
				return err
			}
			return dict.SetKey(key, item)
		})
	case r.take('['):
		list := starlark.NewList(nil)
		return list, r.items(']', 0, func() error {
			item, err := r.value(depth + 1)
			if err != nil {
				return err
			}
			return list.Append(item)
		})
	default:
		return r.word()
	}
}

func (r *jsonReader) items(end byte, bytes int, item func() error) error {
	err := r.program.spend(1, bytes)
	for first := true; err == nil && !r.take(end); first = false {
		if !first && !r.take(',') {
			return errNotJSON
		}
		if err = r.program.spend(2, entryBytes); err == nil {
			err = item()
		}
	}
	return err
}

// key reuses the value that stood in the same place last time, since one topic's records mostly have the same keys.
func (r *jsonReader) key() (starlark.Value, error) {
	const longestKept = 64
	last := &r.program.jsonKeys[r.keys%len(r.program.jsonKeys)]
	r.keys++
	if name, kept := (*last).(starlark.String); kept && r.peek() == '"' {
		if end := len(name) + 1; end < len(r.rest) && r.rest[end] == '"' && r.rest[1:end] == string(name) {
			r.rest = r.rest[end+1:]
			return *last, nil
		}
	}
	source := r.rest
	key, err := r.text()
	if name, _ := key.(starlark.String); err == nil && len(name) < longestKept && !strings.Contains(source[:len(source)-len(r.rest)], `\`) {
		*last = starlark.String(strings.Clone(string(name)))
	}
	return key, err
}

func (r *jsonReader) text() (starlark.Value, error) {
	if r.peek() != '"' {
		return nil, errNotJSON
	}
	plain := true
	for i := 1; i < len(r.rest) && r.rest[i] >= ' '; i++ {
		if r.rest[i] == '\\' {
			plain = false
			i++
		} else if r.rest[i] == '"' {
			quoted := r.rest[:i+1]
			if r.rest = r.rest[i+1:]; plain {
				return starlark.String(quoted[1:i]), nil
			}
			var unescaped string
			if json.Unmarshal([]byte(quoted), &unescaped) != nil {
				break
			}
			return starlark.String(unescaped), nil
		}
	}
	return nil, errNotJSON
}

func (r *jsonReader) word() (starlark.Value, error) {
	end := 0
	for end < len(r.rest) && r.rest[end] > ' ' && r.rest[end] != ',' && r.rest[end] != '}' && r.rest[end] != ']' {
		end++
	}
	word := r.rest[:end]
	r.rest = r.rest[end:]
	switch {
	case word == "null":
		return starlark.None, nil
	case word == "true" || word == "false":
		return starlark.Bool(word == "true"), nil
	case word == "" || len(word) > longestNumber:
		return nil, errNotJSON
	}
	if word[0] >= '1' && word[0] <= '9' {
		if whole, err := strconv.ParseInt(word, 10, 64); err == nil {
			return starlark.MakeInt64(whole), nil
		}
	}
	if !json.Valid([]byte(word)) {
		return nil, errNotJSON
	}
	if whole, isWhole := new(big.Int).SetString(word, 10); isWhole {
		return starlark.MakeBigInt(whole), nil
	}
	f, err := strconv.ParseFloat(word, 64)
	if err != nil {
		return nil, errNotJSON
	}
	return starlark.Float(f), nil
}

type jsonStyle struct {
	space         string
	sorted, ascii bool
}

func (p *Program) encodeJSON(x starlark.Value, style jsonStyle) (starlark.Value, error) {
	if err := p.visit(x, 0); err != nil {
		return nil, err
	}
	w := p.writer()
	if err := w.json(x, style); err != nil {
		return nil, err
	}
	return p.written(w)
}

func (w *writer) json(value starlark.Value, style jsonStyle) error {
	switch v := value.(type) {
	case starlark.NoneType:
		w.write("null")
	case starlark.Bool, starlark.Int:
		w.write(strings.ToLower(v.String()))
	case starlark.Float:
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return errArgument("json", v)
		}
		w.write(floatWords(float64(v)))
	case starlark.String:
		w.jsonText(string(v), style.ascii)
	case *starlark.List, starlark.Tuple:
		w.write("[")
		for i, item := range appendParts(nil, v) {
			if i > 0 {
				w.write("," + style.space)
			}
			if err := w.json(item, style); err != nil || w.full {
				return err
			}
		}
		w.write("]")
	case *starlark.Dict:
		return w.jsonObject(v.Items(), style)
	default:
		return text.M("handler.no-json-form", text.S("type", typeName(value)))
	}
	return nil
}

func (w *writer) jsonObject(pairs []starlark.Tuple, style jsonStyle) error {
	if style.sorted {
		slices.SortStableFunc(pairs, func(a, b starlark.Tuple) int {
			if less, _ := starlark.Compare(syntax.LT, a[0], b[0]); less {
				return -1
			}
			return 1
		})
	}
	w.write("{")
	for i, pair := range pairs {
		if i > 0 {
			w.write("," + style.space)
		}
		quote := `"`
		switch pair[0].(type) {
		case starlark.String:
			quote = ""
		case starlark.Tuple:
			return text.M("handler.no-json-form", text.S("type", "tuple"))
		}
		w.write(quote)
		if err := w.json(pair[0], style); err != nil {
			return err
		}
		w.write(quote + ":" + style.space)
		if err := w.json(pair[1], style); err != nil || w.full {
			return err
		}
	}
	w.write("}")
	return nil
}

func (w *writer) jsonText(s string, ascii bool) {
	const escaped, letters = "\"\\\n\r\t\b\f", `"\nrtbf`
	w.write(`"`)
	for _, letter := range s {
		switch at := strings.IndexRune(escaped, letter); {
		case w.full:
			return
		case at >= 0:
			w.write(`\` + letters[at:at+1])
		case letter < ' ' || ascii && letter > '~':
			for _, unit := range utf16.AppendRune(nil, letter) {
				w.write(fmt.Sprintf(`\u%04x`, unit))
			}
		default:
			w.write(string(letter))
		}
	}
	w.write(`"`)
}
