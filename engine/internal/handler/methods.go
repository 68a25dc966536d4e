package handler

import (
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"kafkasandbox/engine/text"
)

// method is a method of a string or a container, ready to be called.
type method struct {
	opaque
	program  *Program
	receiver starlark.Value
	name     string
}

func (m *method) Name() string { return m.name }

func (m *method) CallInternal(_ *starlark.Thread, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	return m.program.callMethod(m.receiver, m.name, args, named)
}

// methods are those that Python has too, by type.
var methods = map[string][]string{
	"dict": strings.Fields("get items keys values setdefault update pop popitem clear copy"),
	"list": strings.Fields("append extend insert pop remove clear index count sort reverse copy"),
	"set": strings.Fields("add discard remove pop update clear copy union intersection difference symmetric_difference " +
		"issubset issuperset"),
	"tuple": {"count"},
	"string": strings.Fields("format join split strip startswith endswith lower upper replace find rfind index rindex count " +
		"capitalize title isalnum isalpha isdigit islower isspace istitle isupper lstrip rstrip partition rpartition " +
		"removeprefix removesuffix rsplit splitlines"),
}

func (p *Program) attribute(x, nameValue starlark.Value) (starlark.Value, error) {
	name, _ := starlark.AsString(nameValue)
	var known []string
	switch x := x.(type) {
	case *recordValue:
		if value := x.field(name); value != nil {
			return p.made(value, nil)
		}
		known = recordFields
	case *module:
		if value := x.members[name]; value != nil {
			return value, nil
		}
		known = x.members.Keys()
	default:
		if known = methods[x.Type()]; slices.Contains(known, name) {
			return &method{opaque: "method", program: p, receiver: x, name: name}, nil
		}
	}
	if typeName(x) == "str" && (name == "decode" || name == "encode") {
		return nil, text.M("handler.python.bytes")
	}
	return nil, text.Suggest(text.M("handler.no-attribute", text.S("type", typeName(x)), text.S("name", name)), name, known)
}

// native calls Starlark's own method, whose cost the caller has charged.
func native(receiver starlark.Value, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var bound starlark.Value
	if owner, has := receiver.(starlark.HasAttrs); has {
		bound, _ = owner.Attr(name)
	}
	builtin, found := bound.(*starlark.Builtin)
	if !found {
		return nil, text.M("handler.no-attribute", text.S("type", typeName(receiver)), text.S("name", name))
	}
	return builtin.CallInternal(nil, args, named)
}

func (p *Program) callMethod(receiver starlark.Value, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	if s, isText := receiver.(starlark.String); isText {
		return p.stringMethod(s, name, args, named)
	}
	switch name {
	case "sort":
		return p.reorder(receiver, "sorted", args, named)
	case "reverse":
		return p.reorder(receiver, "reversed", args, named)
	case "copy":
		return p.callBuiltin(receiver.Type(), append(starlark.Tuple{receiver}, args...), named)
	case "extend", "update":
		// The log gets a container of the receiver's own kind, whatever the argument was.
		more, err := p.callBuiltin(receiver.Type(), args, named)
		if err != nil {
			return nil, err
		}
		return p.change(receiver, name, starlark.Tuple{more})
	}
	if len(named) > 0 {
		return nil, text.M("handler.no-names", text.S("name", name))
	}
	if err := p.chargeMethod(receiver, name, args); err != nil {
		return nil, err
	}
	switch name {
	case "count":
		return count(receiver, args)
	case "setdefault":
		if dict, isDict := receiver.(*starlark.Dict); isDict && len(args) > 0 {
			if value, found, _ := dict.Get(args[0]); found {
				return value, nil
			}
		}
		return p.change(receiver, name, args)
	case "append", "insert", "add", "discard", "remove", "pop", "popitem", "clear":
		return p.change(receiver, name, args)
	default:
		return native(receiver, name, args, nil)
	}
}

func (p *Program) chargeMethod(receiver starlark.Value, name string, args starlark.Tuple) error {
	_, isList := receiver.(starlark.Indexable)
	switch name {
	case "items", "keys", "values":
		return p.spend(length(receiver), footprint(receiver))
	case "union", "intersection", "difference", "symmetric_difference", "issubset", "issuperset":
		for _, each := range append(starlark.Tuple{receiver}, args...) {
			if err := p.spend(0, tableBytes+length(each)*entryBytes); err != nil {
				return err
			}
			if err := p.keys(each, false); err != nil {
				return err
			}
		}
		return nil
	case "clear":
		return p.spend(length(receiver), 0)
	}
	switch {
	case len(args) == 0 || name == "append":
		return nil
	case !isList:
		return p.key(args[0])
	case name == "insert" || name == "pop":
		return p.spend(length(receiver)/bytesPerStep, 0)
	default:
		return p.search(args[0], length(receiver))
	}
}

func count(sequence starlark.Value, args starlark.Tuple) (starlark.Value, error) {
	var wanted starlark.Value
	if err := starlark.UnpackPositionalArgs("count", args, nil, 1, &wanted); err != nil {
		return nil, err
	}
	found := 0
	for _, item := range appendParts(nil, sequence) {
		if same, _ := starlark.Equal(item, wanted); same {
			found++
		}
	}
	return starlark.MakeInt(found), nil
}

func (p *Program) reorder(list starlark.Value, builtin string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	ordered, err := p.callBuiltin(builtin, append(starlark.Tuple{list}, args...), named)
	if err != nil {
		return nil, err
	}
	return starlark.None, p.replaceItems(list, ordered)
}

func (p *Program) replaceItems(container, items starlark.Value) error {
	refill := "update"
	if _, isList := container.(*starlark.List); isList {
		refill = "extend"
	}
	if _, err := p.change(container, "clear", nil); err != nil {
		return err
	}
	_, err := p.change(container, refill, starlark.Tuple{items})
	return err
}

// setItem is the name under which `x[key] = value` is logged.
const setItem = "="

// change is the only way in which running code alters a container.
func (p *Program) change(container starlark.Value, name string, args starlark.Tuple) (starlark.Value, error) {
	switch container.(type) {
	case *starlark.List, *starlark.Dict, *starlark.Set:
	default:
		return nil, text.M("handler.unchangeable", text.S("type", typeName(container)))
	}
	if p.constants[container] {
		return nil, text.M("handler.constant")
	}
	weight := itemBytes
	if p.state != nil {
		logged, err := p.state.log(container, name, args, p.constants, MaxBytes-p.bytes)
		if err != nil {
			return nil, err
		}
		weight += logged
	}
	if err := p.spend(2, weight); err != nil {
		return nil, err
	}
	return apply(container, name, args)
}

// apply makes a change, whether for the first time or from the log.
func apply(container starlark.Value, name string, args starlark.Tuple) (starlark.Value, error) {
	switch container := container.(type) {
	case *starlark.Dict:
		if name == setItem {
			return nil, container.SetKey(args[0], args[1])
		}
	case *starlark.Set:
		if name == "add" && len(args) == 1 {
			return starlark.None, container.Insert(args[0])
		}
	case *starlark.List:
		if name == setItem {
			at, err := place(container, args[0])
			if err != nil {
				return nil, err
			}
			return nil, container.SetIndex(at, args[1])
		}
	}
	if name == setItem {
		return nil, text.M("handler.bad-index", text.S("type", typeName(container)), text.S("key", brief(args[0], true)))
	}
	return native(container, name, args, nil)
}

func (p *Program) stringMethod(s starlark.String, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	if name == "format" {
		return p.format(string(s), args, named)
	}
	if name == "join" && len(args) == 1 {
		items, err := p.callBuiltin("tuple", args, nil)
		if err != nil {
			return nil, err
		}
		args = starlark.Tuple{items}
	}
	if err := p.visit(args, 0); err != nil {
		return nil, err
	}
	if err := p.spend(stringCost(string(s), name, args)); err != nil {
		return nil, err
	}
	result, err := native(s, name, args, named)
	if at, isInt := result.(starlark.Int); isInt && name != "count" && at.Sign() > 0 {
		offset, _ := starlark.AsInt32(at)
		result = starlark.MakeInt(utf8.RuneCountInString(string(s[:offset])))
	}
	return result, err
}

// stringCost is the most that a method of a string can take.
func stringCost(s, name string, args starlark.Tuple) (steps, bytes int) {
	argument := func(i int) string {
		if i >= len(args) {
			return ""
		}
		given, _ := starlark.AsString(args[i])
		return given
	}
	steps = len(s) / 8
	switch name {
	case "join":
		for _, items := range args {
			parts, _ := items.(starlark.Tuple)
			for _, part := range parts {
				bytes += len(s) + length(part)
			}
		}
	case "replace":
		bytes = len(s) + times(strings.Count(s, argument(0)), len(argument(1)))
	case "split", "rsplit", "splitlines":
		pieces := len(s) / 2
		if separator := argument(0); separator != "" {
			pieces = strings.Count(s, separator)
		}
		bytes = (pieces + 2) * 2 * itemBytes
	case "strip", "lstrip", "rstrip":
		steps += times(len(s), len(argument(0))) / bytesPerStep
	case "lower", "upper", "title", "capitalize", "islower", "isupper":
		bytes = 2 * len(s)
	}
	return steps, bytes
}
