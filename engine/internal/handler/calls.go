package handler

import (
	"slices"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Most of a handler's time goes on calls such as state.get(key, 0), and most of theirs on allocating: a bound method,
// the arguments, a frame. So `x.name(a, b)` becomes `$call[x][a][b][b"2name"]`, whose operands wait on a stack. The
// last operand cannot be mistaken for another, because code has no bytes.

const (
	hookCall = "$call"
	// hookEmpty stands for the {}, [] or set() in `x.setdefault(key, {})`, which is rarely needed.
	hookEmpty = "$empty-"
	// mostOperands have one digit.
	mostOperands = 9
)

// methodCall gives nil for a call that has to be made the ordinary way.
func (r *rewriter) methodCall(call *syntax.CallExpr) syntax.Expr {
	dot, isMethod := call.Fn.(*syntax.DotExpr)
	if !isMethod || len(call.Args) > mostOperands {
		return nil
	}
	for _, argument := range call.Args {
		named, isBinary := argument.(*syntax.BinaryExpr)
		star, isUnary := argument.(*syntax.UnaryExpr)
		if isBinary && named.Op == syntax.EQ || isUnary && (star.Op == syntax.STAR || star.Op == syntax.STARSTAR) {
			return nil
		}
	}
	operands := []syntax.Expr{r.expr(dot.X)}
	for i, argument := range call.Args {
		if kind := r.emptyKind(argument); kind != "" && i == 1 && len(call.Args) == 2 && dot.Name.Name == "setdefault" {
			operands = append(operands, ident(hookEmpty+kind, call.Lparen))
		} else {
			operands = append(operands, r.expr(argument))
		}
	}
	name := &syntax.Literal{Token: syntax.BYTES, TokenPos: dot.Dot, Value: strconv.Itoa(len(call.Args)) + dot.Name.Name}
	return r.folded(hookCall, dot.Dot, append(operands, name)...)
}

func (r *rewriter) emptyKind(expression syntax.Expr) string {
	switch e := expression.(type) {
	case *syntax.DictExpr:
		if len(e.List) == 0 {
			return "dict"
		}
	case *syntax.ListExpr:
		if len(e.List) == 0 {
			return "list"
		}
	case *syntax.CallExpr:
		if function, named := e.Fn.(*syntax.Ident); named && function.Name == "set" && len(e.Args) == 0 && r.setIsBuiltIn {
			return "set"
		}
	}
	return ""
}

// empty is a container that has not been made yet.
type empty struct{ opaque }

// unmade are the empty containers by the names that rewritten code has for them.
var unmade = starlark.StringDict{hookEmpty + "dict": empty{"dict"}, hookEmpty + "list": empty{"list"}, hookEmpty + "set": empty{"set"}}

func (p *Program) caller() *hook {
	h := &hook{}
	h.next, h.get = h, func(operand starlark.Value) (starlark.Value, error) {
		name, isLast := operand.(starlark.Bytes)
		if !isLast {
			p.operands = append(p.operands, operand)
			return h, nil
		}
		top := len(p.operands)
		first := top - int(name[0]-'0')
		result, err := p.invoke(p.operands[first-1], string(name[1:]), p.operands[first:top:top])
		p.operands = p.operands[:first-1]
		return result, err
	}
	return h
}

func (p *Program) invoke(receiver starlark.Value, name string, args starlark.Tuple) (starlark.Value, error) {
	switch x := receiver.(type) {
	case *starlark.Dict:
		if (name == "get" || name == "setdefault") && len(args) == 2 {
			return p.lookUp(x, name == "setdefault", args)
		}
	case *starlark.Set:
		if name == "add" && len(args) == 1 {
			if err := p.key(args[0]); err != nil {
				return nil, err
			}
			return p.change(x, name, args)
		}
	case *module:
		if function, found := x.members[name].(*starlark.Builtin); found {
			return function.CallInternal(&p.thread, args, nil)
		}
	}
	callee, err := p.attribute(receiver, starlark.String(name))
	if err != nil {
		return nil, err
	}
	return starlark.Call(&p.thread, callee, slices.Clone(args), nil)
}

// lookUp is get or setdefault, with a default.
func (p *Program) lookUp(dict *starlark.Dict, keep bool, args starlark.Tuple) (starlark.Value, error) {
	if err := p.key(args[0]); err != nil {
		return nil, err
	}
	value, found, err := dict.Get(args[0])
	if found || err != nil {
		return value, err
	}
	if !keep {
		return args[1], nil
	}
	if wanted, is := args[1].(empty); is {
		if args[1], err = p.callBuiltin(wanted.Type(), nil, nil); err != nil {
			return nil, err
		}
	}
	return p.change(dict, "setdefault", args)
}
