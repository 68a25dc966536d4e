package handler

import (
	"math/big"

	"go.starlark.net/syntax"

	"kafkasandbox/engine/text"
)

// rewriter turns `a + b` into `$+[a][b]`, and likewise all else that can allocate, take long or change a container.
// The names cannot be typed, and indexing calls a hook (operators.go) without allocating, as a call would.
type rewriter struct {
	depth int
	sends bool
	sites []site
	// setIsBuiltIn is set unless the code might give that name to something of its own.
	setIsBuiltIn bool
	fault        *Fault
}

// The hooks that are not named after an operator.
const (
	hookIndex  = "$index"
	hookDot    = "$dot"
	hookKey    = "$key"
	hookMade   = "$made"
	hookEach   = "$each"
	hookSpread = "$spread"
	hookSlice  = "$slice"
)

// maxSyntaxDepth keeps the compiler's recursion within a browser's stack.
const maxSyntaxDepth = 200

func hookOf(operator syntax.Token) string { return "$" + operator.String() }

func ident(name string, at syntax.Position) *syntax.Ident {
	return &syntax.Ident{Name: name, NamePos: at}
}

func hooked(name string, at syntax.Position, operands ...syntax.Expr) syntax.Expr {
	var call syntax.Expr = ident(name, at)
	for _, operand := range operands {
		call = &syntax.IndexExpr{X: call, Lbrack: at, Y: operand, Rbrack: at}
	}
	return call
}

func (r *rewriter) refuse(at syntax.Position, problem error) {
	if r.fault == nil {
		r.fault = &Fault{Line: int(at.Line), Problem: text.Of(problem)}
	}
}

func (r *rewriter) block(statements []syntax.Stmt) (rewritten []syntax.Stmt) {
	r.depth++
	defer func() { r.depth-- }()
	for _, statement := range statements {
		if r.fault != nil {
			break
		}
		switch s := statement.(type) {
		case *syntax.AssignStmt:
			rewritten = append(rewritten, r.assignment(s)...)
			continue
		case *syntax.DefStmt:
			r.arguments(s.Params, false)
			s.Body = r.block(s.Body)
		case *syntax.ExprStmt:
			s.X = r.expr(s.X)
		case *syntax.IfStmt:
			s.Cond, s.True, s.False = r.expr(s.Cond), r.block(s.True), r.block(s.False)
		case *syntax.ForStmt:
			s.Vars, s.X, s.Body = r.target(s.Vars), hooked(hookEach, s.For, r.expr(s.X)), r.block(s.Body)
		case *syntax.WhileStmt:
			s.Cond, s.Body = r.expr(s.Cond), r.block(s.Body)
		case *syntax.ReturnStmt:
			s.Result = r.expr(s.Result)
		case *syntax.LoadStmt:
			r.refuse(s.Load, text.M("handler.python.import"))
		}
		rewritten = append(rewritten, statement)
	}
	return rewritten
}

// assignment spells `x[k] += v` out, working x and k out once.
func (r *rewriter) assignment(s *syntax.AssignStmt) []syntax.Stmt {
	at := s.OpPos
	assign := func(to, value syntax.Expr) syntax.Stmt {
		return &syntax.AssignStmt{OpPos: at, Op: syntax.EQ, LHS: to, RHS: value}
	}
	if s.Op == syntax.EQ {
		return []syntax.Stmt{assign(r.target(s.LHS), r.expr(s.RHS))}
	}
	switch to := s.LHS.(type) {
	case *syntax.Ident:
		return []syntax.Stmt{assign(to, r.folded(hookOf(s.Op), at, ident(to.Name, to.NamePos), r.expr(s.RHS)))}
	case *syntax.IndexExpr:
		place := func() syntax.Expr { return hooked(hookIndex, at, ident("$x", at), ident("$k", at)) }
		return []syntax.Stmt{
			assign(ident("$x", at), r.expr(to.X)), assign(ident("$k", at), r.expr(to.Y)),
			assign(place(), r.folded(hookOf(s.Op), at, place(), r.expr(s.RHS))),
		}
	default:
		r.refuse(at, text.M("handler.bad-target"))
		return nil
	}
}

func (r *rewriter) target(to syntax.Expr) syntax.Expr {
	var parts []syntax.Expr
	switch to := to.(type) {
	case *syntax.Ident:
	case *syntax.IndexExpr:
		return hooked(hookIndex, to.Lbrack, r.expr(to.X), r.expr(to.Y))
	case *syntax.ParenExpr:
		to.X = r.target(to.X)
	case *syntax.TupleExpr:
		parts = to.List
	case *syntax.ListExpr:
		parts = to.List
	default:
		if r.expr(to); r.fault == nil {
			r.refuse(syntax.Start(to), text.M("handler.bad-target"))
		}
	}
	for i := range parts {
		parts[i] = r.target(parts[i])
	}
	return to
}

// arguments rewrites those of a call, or the defaults of a definition.
func (r *rewriter) arguments(list []syntax.Expr, ofCall bool) {
	for i, argument := range list {
		if named, is := argument.(*syntax.BinaryExpr); is && named.Op == syntax.EQ {
			named.Y = r.expr(named.Y)
		} else if star, is := argument.(*syntax.UnaryExpr); is && (star.Op == syntax.STAR || star.Op == syntax.STARSTAR) {
			if ofCall {
				star.X = hooked(hookSpread, star.OpPos, r.expr(star.X))
			}
		} else {
			list[i] = r.expr(argument)
		}
	}
}

func (r *rewriter) all(list []syntax.Expr) {
	for i := range list {
		list[i] = r.expr(list[i])
	}
}

func (r *rewriter) expr(expression syntax.Expr) syntax.Expr {
	if r.depth++; r.depth > maxSyntaxDepth && expression != nil {
		r.refuse(nearby(expression), text.M("handler.intricate"))
	}
	defer func() { r.depth-- }()
	if r.fault != nil {
		return expression
	}
	switch e := expression.(type) {
	case *syntax.Ident:
		r.sends = r.sends || e.Name == "send"
	case *syntax.Literal:
		if huge, isBig := e.Value.(*big.Int); isBig && huge.BitLen() > maxIntBits {
			r.refuse(e.TokenPos, errHugeNumber())
		} else if e.Token == syntax.BYTES {
			r.refuse(e.TokenPos, text.M("handler.python.bytes"))
		}
	case *syntax.BinaryExpr:
		if e.X, e.Y = r.expr(e.X), r.expr(e.Y); e.Op != syntax.AND && e.Op != syntax.OR {
			return r.folded(hookOf(e.Op), e.OpPos, e.X, e.Y)
		}
	case *syntax.UnaryExpr:
		e.X = r.expr(e.X)
	case *syntax.ParenExpr:
		e.X = r.expr(e.X)
	case *syntax.CondExpr:
		e.Cond, e.True, e.False = r.expr(e.Cond), r.expr(e.True), r.expr(e.False)
	case *syntax.CallExpr:
		if fused := r.methodCall(e); fused != nil {
			return fused
		}
		e.Fn = r.expr(e.Fn)
		r.arguments(e.Args, true)
	case *syntax.DotExpr:
		return r.folded(hookDot, e.Dot, r.expr(e.X), &syntax.Literal{Token: syntax.STRING, TokenPos: e.Dot, Value: e.Name.Name})
	case *syntax.IndexExpr:
		return r.folded(hookIndex, e.Lbrack, r.expr(e.X), r.expr(e.Y))
	case *syntax.SliceExpr:
		e.X, e.Lo, e.Hi, e.Step = hooked(hookSlice, e.Lbrack, r.expr(e.X)), r.expr(e.Lo), r.expr(e.Hi), r.expr(e.Step)
		return hooked(hookMade, e.Lbrack, e)
	case *syntax.DictEntry:
		e.Key, e.Value = hooked(hookKey, e.Colon, r.expr(e.Key)), r.expr(e.Value)
	case *syntax.DictExpr:
		r.all(e.List)
		return hooked(hookMade, e.Lbrace, e)
	case *syntax.ListExpr:
		r.all(e.List)
		return hooked(hookMade, e.Lbrack, e)
	case *syntax.TupleExpr:
		if r.all(e.List); r.fault == nil {
			return hooked(hookMade, syntax.Start(e), e)
		}
	case *syntax.LambdaExpr:
		r.arguments(e.Params, false)
		e.Body = r.expr(e.Body)
		return hooked(hookMade, e.Lambda, e)
	case *syntax.Comprehension:
		r.comprehension(e)
		return hooked(hookMade, e.Lbrack, e)
	}
	return expression
}

func (r *rewriter) comprehension(e *syntax.Comprehension) {
	r.depth += len(e.Clauses)
	defer func() { r.depth -= len(e.Clauses) }()
	e.Body = r.expr(e.Body)
	for _, clause := range e.Clauses {
		switch c := clause.(type) {
		case *syntax.ForClause:
			c.Vars, c.X = r.target(c.Vars), hooked(hookEach, c.For, r.expr(c.X))
		case *syntax.IfClause:
			c.Cond = r.expr(c.Cond)
		}
	}
}

// nearby is a position inside an expression, found without going down a chain as Span does.
func nearby(expression syntax.Expr) syntax.Position {
	switch e := expression.(type) {
	case *syntax.BinaryExpr:
		return e.OpPos
	case *syntax.CallExpr:
		return e.Lparen
	case *syntax.DotExpr:
		return e.Dot
	case *syntax.IndexExpr:
		return e.Lbrack
	case *syntax.SliceExpr:
		return e.Lbrack
	default:
		return syntax.Start(e)
	}
}
