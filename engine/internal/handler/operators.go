package handler

import (
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"kafkasandbox/engine/text"
)

// opaque completes a Starlark value that is only a name.
type opaque string

func (o opaque) String() string        { return "<" + string(o) + ">" }
func (o opaque) Type() string          { return string(o) }
func (opaque) Freeze()                 {}
func (opaque) Truth() starlark.Bool    { return true }
func (o opaque) Hash() (uint32, error) { return starlark.String(o).Hash() }

// hook is a function that rewritten code calls by indexing it.
type hook struct {
	opaque
	get func(starlark.Value) (starlark.Value, error)
	set func(key, value starlark.Value) error
	// next takes the operands after the first.
	next *hook
}

func (h *hook) Get(operand starlark.Value) (starlark.Value, bool, error) {
	result, err := h.get(operand)
	return result, true, err
}

func (h *hook) SetKey(key, value starlark.Value) error { return h.set(key, value) }

// twoPlace makes a hook of two operands. The first waits on a stack while the second is worked out.
func (p *Program) twoPlace(apply func(x, y starlark.Value) (starlark.Value, error)) *hook {
	pop := func() starlark.Value {
		x := p.operands[len(p.operands)-1]
		p.operands = p.operands[:len(p.operands)-1]
		return x
	}
	second := &hook{
		get: func(y starlark.Value) (starlark.Value, error) { return apply(pop(), y) },
		set: func(key, value starlark.Value) error { return p.assign(pop(), key, value) },
	}
	return &hook{next: second, get: func(x starlark.Value) (starlark.Value, error) {
		p.operands = append(p.operands, x)
		return second, nil
	}}
}

func (p *Program) addHooks(names starlark.StringDict) {
	with := func(op syntax.Token, apply func(syntax.Token, starlark.Value, starlark.Value) (starlark.Value, error)) *hook {
		return p.twoPlace(func(x, y starlark.Value) (starlark.Value, error) { return apply(op, x, y) })
	}
	for op := syntax.PLUS; op <= syntax.GTGT; op++ {
		names[hookOf(op)], names[hookOf(op-syntax.PLUS+syntax.PLUS_EQ)] = with(op, p.arithmetic), with(op, p.inPlace)
	}
	for op := syntax.LT; op <= syntax.NEQ; op++ {
		names[hookOf(op)] = with(op, p.compare)
	}
	names[hookOf(syntax.IN)], names[hookOf(syntax.NOT_IN)] = with(syntax.IN, p.contains), with(syntax.NOT_IN, p.contains)
	names[hookIndex], names[hookDot] = p.twoPlace(p.index), p.twoPlace(p.attribute)
	names[hookCall] = p.caller()
	names[hookKey] = &hook{get: func(key starlark.Value) (starlark.Value, error) { return key, p.key(key) }}
	names[hookMade] = &hook{get: func(value starlark.Value) (starlark.Value, error) { return p.made(value, nil) }}
	names[hookEach], names[hookSlice] = &hook{get: p.each}, &hook{get: p.byCharacter}
	names[hookSpread] = &hook{get: func(value starlark.Value) (starlark.Value, error) {
		if err := p.spend(0, 2*footprint(value)); err != nil {
			return nil, err
		}
		if _, isDict := value.(*starlark.Dict); isDict {
			return value, p.keys(value, false)
		}
		return value, nil
	}}
}

// numeric counts True as 1 and False as 0, as Python does.
func numeric(value starlark.Value) starlark.Value {
	switch truth, isBool := value.(starlark.Bool); {
	case !isBool:
		return value
	case bool(truth):
		return starlark.MakeInt(1)
	default:
		return starlark.MakeInt(0)
	}
}

func isNumber(value starlark.Value) bool {
	switch value.(type) {
	case starlark.Int, starlark.Float, starlark.Bool:
		return true
	default:
		return false
	}
}

func errOperands(op syntax.Token, x, y starlark.Value) error {
	id := "handler.operands"
	if typeName(x) == "str" && isNumber(y) || isNumber(x) && typeName(y) == "str" {
		id = "handler.text-and-number"
	}
	return text.M(id, text.S("operator", op.String()), text.S("left", typeName(x)), text.S("right", typeName(y)))
}

func (p *Program) arithmetic(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if template, isText := x.(starlark.String); isText && op == syntax.PERCENT {
		return p.interpolate(string(template), y)
	}
	numbers := isNumber(x) && isNumber(y)
	if !numbers {
		if err := p.chargeOperands(op, x, y); err != nil {
			return nil, err
		}
	}
	result, err := starlark.Binary(op, numeric(x), numeric(y))
	switch {
	case err == nil && numbers:
		if _, isFloat := result.(starlark.Float); isFloat {
			return result, nil
		}
		return p.made(result, nil)
	case err == nil:
		return result, nil
	case strings.HasPrefix(err.Error(), "unknown binary op"):
		return nil, errOperands(op, x, y)
	case strings.HasSuffix(err.Error(), "by zero"):
		return nil, text.M("handler.zero-division")
	default:
		return nil, err
	}
}

func (p *Program) chargeOperands(op syntax.Token, x, y starlark.Value) error {
	if op == syntax.STAR {
		if isNumber(x) {
			x, y = y, x
		}
		if count, isInt := numeric(y).(starlark.Int); isInt {
			return p.spend(0, times(footprint(x), int(max(min(count.Float(), 2*MaxBytes), 0))))
		}
		return nil
	}
	if err := p.spend(0, footprint(x)+footprint(y)); err != nil || op == syntax.PLUS {
		return err
	}
	if err := p.keys(x, false); err != nil {
		return err
	}
	return p.keys(y, false)
}

// inPlace is += and its kin, which change a container rather than make a new one.
func (p *Program) inPlace(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	var err error
	switch x.(type) {
	case *starlark.List:
		if op == syntax.PLUS {
			_, err = p.callMethod(x, "extend", starlark.Tuple{y}, nil)
			return x, err
		}
	case *starlark.Dict, *starlark.Set:
		if op == syntax.PIPE {
			_, err = p.callMethod(x, "update", starlark.Tuple{y}, nil)
			return x, err
		}
	default:
		return p.arithmetic(op, x, y)
	}
	result, err := p.arithmetic(op, x, y)
	if err != nil {
		return nil, err
	}
	return x, p.replaceItems(x, result)
}

func (p *Program) compare(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if !isNumber(x) && !isNumber(y) {
		shorter := x
		if length(y) < length(x) {
			shorter = y
		}
		if err := p.visit(shorter, 0); err != nil {
			return nil, err
		}
	}
	holds, err := starlark.CompareDepth(op, numeric(x), numeric(y), maxNesting+2)
	if err != nil {
		return nil, errOperands(op, x, y)
	}
	return starlark.Bool(holds), nil
}

func (p *Program) contains(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	among := 0
	switch y := y.(type) {
	case *starlark.List, starlark.Tuple:
		among = length(y)
	case starlark.String:
		among = len(y) / bytesPerStep
	case *starlark.Dict:
		if err := p.key(x); err != nil {
			return nil, err
		}
		_, found, err := y.Get(x)
		return starlark.Bool(found == (op == syntax.IN)), err
	case *starlark.Set:
		if err := p.key(x); err != nil {
			return nil, err
		}
		found, err := y.Has(x)
		return starlark.Bool(found == (op == syntax.IN)), err
	case starlark.Container:
	default:
		return nil, errOperands(op, x, y)
	}
	if err := p.search(x, among); err != nil {
		return nil, err
	}
	return starlark.Binary(op, x, y)
}

func (p *Program) index(x, key starlark.Value) (starlark.Value, error) {
	if dict, isDict := x.(*starlark.Dict); isDict {
		if err := p.key(key); err != nil {
			return nil, err
		}
		value, found, err := dict.Get(key)
		if err == nil && !found {
			err = text.M("handler.no-key", text.S("key", brief(key, true)))
		}
		return value, err
	}
	sequence, err := p.byCharacter(x)
	if err != nil {
		return nil, err
	}
	at, err := place(sequence, key)
	if err != nil {
		return nil, err
	}
	return sequence.(starlark.Indexable).Index(at), nil
}

// place turns an index, which may count from the end, into a position in a sequence.
func place(x, key starlark.Value) (int, error) {
	sequence, indexable := x.(starlark.Indexable)
	at, err := starlark.AsInt32(numeric(key))
	switch {
	case typeName(x) == "str" && typeName(key) == "str":
		return 0, text.M("handler.text-not-decoded", text.S("key", brief(key, true)))
	case !indexable || err != nil:
		return 0, text.M("handler.bad-index", text.S("type", typeName(x)), text.S("key", brief(key, true)))
	case at >= sequence.Len() || at < -sequence.Len():
		return 0, text.M("handler.out-of-range", text.N("index", at), text.N("count", sequence.Len()))
	case at < 0:
		return at + sequence.Len(), nil
	default:
		return at, nil
	}
}

func (p *Program) assign(x, key, value starlark.Value) error {
	if err := p.key(key); err != nil {
		return err
	}
	_, err := p.change(x, setItem, starlark.Tuple{key, value})
	return err
}

// characters is a string that is indexed and sliced by character, as in Python, where Starlark counts bytes.
type characters struct {
	opaque
	runes []rune
}

func (c characters) Len() int                   { return len(c.runes) }
func (c characters) Index(i int) starlark.Value { return starlark.String(c.runes[i]) }

func (c characters) Slice(start, end, step int) starlark.Value {
	var taken []rune
	for i := start; step > 0 && i < end || step < 0 && i > end; i += step {
		taken = append(taken, c.runes[i])
	}
	return starlark.String(taken)
}

func (p *Program) byCharacter(value starlark.Value) (starlark.Value, error) {
	s, isText := value.(starlark.String)
	if !isText {
		return value, nil
	}
	if err := p.visit(s, 0); err != nil || utf8.RuneCountInString(string(s)) == len(s) {
		return value, err
	}
	if err := p.spend(0, 4*len(s)); err != nil {
		return nil, err
	}
	return characters{opaque: "str", runes: []rune(string(s))}, nil
}

// each lets a string be iterated.
func (p *Program) each(value starlark.Value) (starlark.Value, error) {
	s, isText := value.(starlark.String)
	if !isText {
		return value, nil
	}
	if err := p.spend(len(s), len(s)*itemBytes); err != nil {
		return nil, err
	}
	var letters starlark.Tuple
	for _, letter := range string(s) {
		letters = append(letters, starlark.String(letter))
	}
	return letters, nil
}
