package handler

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"kafkasandbox/engine/text"
)

type function func(args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error)

func builtin(name string, call function) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		return call(args, named)
	})
}

// unary makes a function of exactly one argument.
func unary(name string, call func(starlark.Value) (starlark.Value, error)) *starlark.Builtin {
	return builtin(name, func(args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		if len(args) != 1 || len(named) > 0 {
			return nil, text.M("handler.one-argument", text.S("name", name))
		}
		return call(args[0])
	})
}

type module struct {
	opaque
	members starlark.StringDict
}

// library is every name that code can use. It covers all of Starlark's own, so that none is reached uncharged.
func (p *Program) library() starlark.StringDict {
	names := starlark.StringDict{"json": p.jsonModule(), "math": mathModule(), "NoneType": opaque("NoneType")}
	p.addHooks(names)
	for name := range strings.FieldsSeq("all any dict enumerate list max min reversed set sorted tuple zip") {
		names[name] = builtin(name, p.overItems(name))
	}
	for name := range strings.FieldsSeq("abs bool chr float int ord range") {
		names[name] = builtin(name, p.overScalars(name))
	}
	for name, call := range map[string]function{
		"print": p.print, "fail": p.fail, "send": p.send, "sum": p.sum, "round": round, "pow": p.pow, "divmod": p.divmod,
		"isinstance": p.isinstance,
	} {
		names[name] = builtin(name, call)
	}
	names["len"] = unary("len", p.len)
	names["str"] = unary("str", func(x starlark.Value) (starlark.Value, error) { return p.words(x, false) })
	names["repr"] = unary("repr", func(x starlark.Value) (starlark.Value, error) { return p.words(x, true) })
	names["type"] = unary("type", func(x starlark.Value) (starlark.Value, error) { return p.typeOf(x), nil })
	for _, name := range starlark.Universe.Keys() {
		if _, callable := starlark.Universe[name].(*starlark.Builtin); callable && !names.Has(name) {
			names[name] = builtin(name, func(starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
				return nil, text.M("handler.undefined", text.S("name", name))
			})
		}
	}
	return names
}

func (p *Program) callBuiltin(name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	return starlark.Call(&p.thread, p.names[name], args, named)
}

// overItems charges for one of Starlark's functions that go through their arguments.
func (p *Program) overItems(name string) function {
	own, _ := starlark.Universe[name].(*starlark.Builtin)
	return func(args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		if len(args) > 1 && (name == "min" || name == "max") {
			args = starlark.Tuple{args}
		}
		rounds, keyed := 1, false
		for i := range args {
			var err error
			if args[i], err = p.each(args[i]); err != nil {
				return nil, err
			}
			rounds = max(rounds, bits.Len(uint(length(args[i]))))
		}
		for i, pair := range named {
			switch {
			case pair[0] == starlark.String("key") && name != "dict":
				named[i], keyed = starlark.Tuple{pair[0], p.chargedKey(pair[1], rounds)}, true
			case pair[0] == starlark.String("start") && name == "enumerate":
				args, named = append(args, pair[1]), nil
			case pair[0] == starlark.String("iterable") && name != "dict":
				return nil, text.M("handler.no-names", text.S("name", name))
			}
		}
		if err := p.chargeItems(name, args, rounds, keyed); err != nil {
			return nil, err
		}
		return own.CallInternal(&p.thread, args, named)
	}
}

func (p *Program) chargeItems(name string, args starlark.Tuple, rounds int, keyed bool) error {
	err := p.spend(0, tableBytes)
	for i := 0; err == nil && i < len(args); i++ {
		count := length(args[i])
		switch name {
		case "all", "any":
			err = p.spend(count, 0)
		case "list", "tuple", "reversed":
			err = p.spend(count, count*itemBytes)
		default:
			err = p.spend(count, count*entryBytes)
		}
		switch {
		case err != nil || keyed:
		case name == "sorted":
			err = p.visitItems(args[i], rounds)
		case name == "set" || name == "dict":
			err = p.keys(args[i], name == "dict")
		case name == "min" || name == "max":
			err = p.visitItems(args[i], 1)
		}
	}
	return err
}

// chargedKey charges for comparing what a key function returns.
func (p *Program) chargedKey(key starlark.Value, rounds int) starlark.Value {
	return builtin("key", func(args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		value, err := starlark.Call(&p.thread, key, append(starlark.Tuple{}, args...), nil)
		if err != nil {
			return nil, err
		}
		return value, p.search(value, rounds)
	})
}

// longestNumber is the most characters that are read as one number.
const longestNumber = 300

func (p *Program) overScalars(name string) function {
	own, _ := starlark.Universe[name].(*starlark.Builtin)
	return func(args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		if len(named) > 0 {
			return nil, text.M("handler.no-names", text.S("name", name))
		}
		if len(args) == 0 || name == "bool" || name == "range" {
			return own.CallInternal(&p.thread, args, nil)
		}
		given, parses := args[0], name == "int" || name == "float"
		if err := p.spend(length(given)/8, 0); err != nil {
			return nil, err
		}
		if s, isText := given.(starlark.String); isText && parses {
			if trimmed := strings.TrimSpace(string(s)); len(trimmed) > longestNumber {
				return nil, errHugeNumber()
			} else if len(trimmed) < len(s) {
				args[0] = starlark.String(trimmed)
			}
		}
		result, err := own.CallInternal(&p.thread, args, nil)
		if err != nil && parses {
			return nil, text.M("handler.not-number", text.S("name", name), text.S("value", brief(given, true)))
		}
		return p.made(result, err)
	}
}

func (p *Program) len(x starlark.Value) (starlark.Value, error) {
	if s, isText := x.(starlark.String); isText {
		return starlark.MakeInt(utf8.RuneCountInString(string(s))), p.visit(s, 0)
	}
	if starlark.Len(x) < 0 {
		return nil, errArgument("len", x)
	}
	return starlark.MakeInt(starlark.Len(x)), nil
}

func errArgument(name string, given starlark.Value) error {
	return text.M("handler.bad-argument", text.S("name", name), text.S("value", brief(given, true)))
}

// typeName is Python's name for a value's type.
func typeName(value starlark.Value) string {
	if _, isText := value.(starlark.String); isText {
		return "str"
	}
	return value.Type()
}

// typeOf gives what `type(x) == int` needs, where Starlark would give a string.
func (p *Program) typeOf(x starlark.Value) starlark.Value {
	if maker := p.names[typeName(x)]; maker != nil {
		return maker
	}
	return opaque(typeName(x))
}

func (p *Program) isinstance(args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var x, wanted starlark.Value
	if err := starlark.UnpackPositionalArgs("isinstance", args, named, 2, &x, &wanted); err != nil {
		return nil, err
	}
	if _, several := wanted.(starlark.Tuple); !several {
		wanted = starlark.Tuple{wanted}
	}
	found, err := p.contains(syntax.IN, p.typeOf(x), wanted)
	if found == starlark.False {
		return p.contains(syntax.IN, p.typeOf(numeric(x)), wanted)
	}
	return found, err
}

func (p *Program) sum(args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var items starlark.Iterable
	var total starlark.Value = starlark.MakeInt(0)
	err := starlark.UnpackArgs("sum", args, named, "iterable", &items, "start?", &total)
	if err != nil {
		return nil, err
	}
	if err := p.spend(2*length(items), 0); err != nil {
		return nil, err
	}
	for item := range starlark.Elements(items) {
		if total, err = p.arithmetic(syntax.PLUS, total, item); err != nil {
			return nil, err
		}
	}
	return total, nil
}

// round goes to the even neighbour on a tie, as Python does.
func round(args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	const finest = 330
	var x starlark.Value
	digits := math.MinInt
	if err := starlark.UnpackArgs("round", args, named, "number", &x, "ndigits??", &digits); err != nil {
		return nil, err
	}
	f, isFloat := x.(starlark.Float)
	switch {
	case !isNumber(x):
		return nil, errArgument("round", x)
	case digits != math.MinInt && digits < 0:
		return nil, errArgument("round", starlark.MakeInt(digits))
	case !isFloat:
		return numeric(x), nil
	case digits == math.MinInt:
		return starlark.NumberToInt(starlark.Float(math.RoundToEven(float64(f))))
	default:
		rounded, err := strconv.ParseFloat(strconv.FormatFloat(float64(f), 'f', min(digits, finest), 64), 64)
		return starlark.Float(rounded), err
	}
}

// pow takes whole exponents only: the last digit of any other power differs between machines.
func (p *Program) pow(args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var base starlark.Value
	var exponent int32
	if err := starlark.UnpackPositionalArgs("pow", args, named, 2, &base, &exponent); err != nil {
		return nil, err
	}
	if whole, isInt := base.(starlark.Int); isInt && exponent >= 0 {
		if times(whole.BigInt().BitLen()-1, int(exponent)) > maxIntBits {
			return nil, errHugeNumber()
		}
		return p.made(starlark.MakeBigInt(new(big.Int).Exp(whole.BigInt(), big.NewInt(int64(exponent)), nil)), nil)
	}
	f, isReal := starlark.AsFloat(base)
	if !isReal {
		return nil, errArgument("pow", base)
	}
	return starlark.Float(math.Pow(f, float64(exponent))), nil
}

func (p *Program) divmod(args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var x, y starlark.Value
	if err := starlark.UnpackPositionalArgs("divmod", args, named, 2, &x, &y); err != nil {
		return nil, err
	}
	quotient, err := p.arithmetic(syntax.SLASHSLASH, x, y)
	if err != nil {
		return nil, err
	}
	remainder, err := p.arithmetic(syntax.PERCENT, x, y)
	return p.made(starlark.Tuple{quotient, remainder}, err)
}

func mathModule() *module {
	members := starlark.StringDict{"inf": starlark.Float(math.Inf(1)), "pi": starlark.Float(math.Pi)}
	for name, work := range map[string]func(float64) float64{"floor": math.Floor, "ceil": math.Ceil, "sqrt": math.Sqrt} {
		members[name] = unary(name, func(x starlark.Value) (starlark.Value, error) {
			f, isReal := starlark.AsFloat(x)
			_, isInt := x.(starlark.Int)
			switch {
			case !isReal || math.IsNaN(work(f)):
				return nil, errArgument(name, x)
			case name == "sqrt":
				return starlark.Float(work(f)), nil
			case isInt:
				return x, nil
			default:
				return starlark.NumberToInt(starlark.Float(work(f)))
			}
		})
	}
	return &module{opaque: "math", members: members}
}
