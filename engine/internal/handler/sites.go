package handler

import (
	"slices"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Each index costs the interpreter a type switch, which is slow in WebAssembly. So the constants that end a hook's
// operands are built into a hook of their own: `$index[event]["id"]` becomes `$3[event]`.

// site is one use of a hook: so many operands that are worked out, and then constants.
type site struct {
	hook      string
	operands  int
	constants []starlark.Value
}

func siteName(index int) string { return "$" + strconv.Itoa(index) }

// folded is hooked, for a value that is read and not assigned.
func (r *rewriter) folded(name string, at syntax.Position, operands ...syntax.Expr) syntax.Expr {
	use := site{hook: name, operands: len(operands)}
	for ; use.operands > 1 && constant(operands[use.operands-1]) != nil; use.operands-- {
		use.constants = slices.Insert(use.constants, 0, constant(operands[use.operands-1]))
	}
	if use.constants == nil {
		return hooked(name, at, operands...)
	}
	r.sites = append(r.sites, use)
	return hooked(siteName(len(r.sites)-1), at, operands[:use.operands]...)
}

func constant(expression syntax.Expr) starlark.Value {
	switch e := expression.(type) {
	case *syntax.Ident:
		return unmade[e.Name]
	case *syntax.Literal:
		if number, isInt := e.Value.(int64); isInt {
			return starlark.MakeInt64(number)
		}
		if s, isText := e.Value.(string); isText && e.Token == syntax.BYTES {
			return starlark.Bytes(s)
		} else if isText {
			return starlark.String(s)
		}
	}
	return nil
}

// addSites gives each site a chain of hooks, one for each operand. The last also supplies the constants.
func addSites(names starlark.StringDict, sites []site) {
	for index, use := range sites {
		first, _ := names[use.hook].(*hook)
		later, own := first.next, first.next
		if use.operands == 1 {
			own = first
		}
		chain := &hook{get: func(operand starlark.Value) (starlark.Value, error) {
			result, err := own.get(operand)
			for _, fixed := range use.constants {
				result, err = later.get(fixed) // Only a hook's last operand can fail.
			}
			return result, err
		}}
		for range use.operands - 1 {
			rest := chain
			chain = &hook{get: func(operand starlark.Value) (starlark.Value, error) {
				_, err := first.get(operand)
				return rest, err
			}}
		}
		names[siteName(index)] = chain
	}
}
