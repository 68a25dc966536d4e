//go:build js

// Package jsvalue makes safejs calls chain. What JavaScript throws never ends the program: it goes to the
// console and the call gives undefined, except in the Try methods, which are for failures that are expected.
package jsvalue

import (
	"fmt"
	"runtime/debug"

	"github.com/hack-pad/safejs"
)

// Value is a JavaScript value. The zero Value is undefined.
type Value struct{ safe safejs.Value }

// Window is the global object.
var Window = Value{safejs.Global()}

// Document is the page's document.
var Document = Window.Get("document")

// Object is a JavaScript object literal, to pass as an argument.
type Object = map[string]any

var words = map[string]Value{}

// Word gives text as a JavaScript string that is made once and kept. It is for small fixed sets, such as tags.
func Word(text string) Value {
	word, known := words[text]
	if !known {
		word = Value{reported(safejs.ValueOf(text))}
		words[text] = word
	}
	return word
}

// Get reads a property, or a property of that property, and so on.
func (v Value) Get(path ...string) Value {
	for _, name := range path {
		v = Value{reported(v.safe.Get(name))}
	}
	return v
}

// Set writes a property.
func (v Value) Set(name string, value any) { report(v.safe.Set(name, unwrap(value))) }

// Call calls a method.
func (v Value) Call(method string, args ...any) Value { return reported(v.TryCall(method, args...)) }

// TryCall calls a method that may throw.
func (v Value) TryCall(method string, args ...any) (Value, error) {
	result, err := v.safe.Call(method, unwrapAll(args)...)
	return Value{result}, err
}

// TryGet reads a property whose getter may throw. It goes through Reflect.get, because Go catches what a call
// throws but not what a getter does.
func (v Value) TryGet(name string) (Value, error) {
	return Window.Get("Reflect").TryCall("get", v, name)
}

// New calls a constructor.
func (v Value) New(args ...any) Value { return Value{reported(v.safe.New(unwrapAll(args)...))} }

// Items gives the elements of an array or of a list like one.
func (v Value) Items() []Value {
	items := make([]Value, reported(v.safe.Length()))
	for i := range items {
		items[i] = Value{reported(v.safe.Index(i))}
	}
	return items
}

// Missing reports whether v is null or undefined.
func (v Value) Missing() bool { return v.safe.IsNull() || v.safe.IsUndefined() }

// Is reports whether v === other.
func (v Value) Is(other Value) bool { return v.safe.Equal(other.safe) }

// Truthy reports whether JavaScript's "if" would take v.
func (v Value) Truthy() bool { return reported(v.safe.Truthy()) }

// String gives a string's text, and "" for anything else.
func (v Value) String() string {
	text, _ := v.Primitive().(string)
	return text
}

// Float gives a number, and 0 for anything else.
func (v Value) Float() float64 {
	number, _ := v.Primitive().(float64)
	return number
}

// Int gives a number's whole part, and 0 for anything else.
func (v Value) Int() int { return int(v.Float()) }

// Primitive gives a string, a float64 or a bool, and nil for anything else.
func (v Value) Primitive() any {
	switch v.safe.Type() {
	case safejs.TypeString:
		return reported(v.safe.String())
	case safejs.TypeNumber:
		return reported(v.safe.Float())
	case safejs.TypeBoolean:
		return reported(v.safe.Bool())
	default:
		return nil
	}
}

// Bytes copies an ArrayBuffer into Go.
func (v Value) Bytes() []byte {
	array := Window.Get("Uint8Array").New(v)
	data := make([]byte, array.Get("length").Int())
	reported(safejs.CopyBytesToGo(data, array.safe))
	return data
}

// FromBytes copies data into a new Uint8Array.
func FromBytes(data []byte) Value {
	array := Window.Get("Uint8Array").New(len(data))
	reported(safejs.CopyBytesToJS(array.safe, data))
	return array
}

func unwrap(arg any) any {
	switch arg := arg.(type) {
	case Value:
		return arg.safe
	case []any:
		return unwrapAll(arg)
	default:
		return arg
	}
}

func unwrapAll(args []any) []any {
	for i, arg := range args {
		args[i] = unwrap(arg)
	}
	return args
}

// Guard runs work, and reports a panic on the console in place of ending the program. It also returns that report.
func Guard(work func()) (panicked error) {
	defer func() {
		if cause := recover(); cause != nil {
			panicked = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			report(panicked)
		}
	}()
	work()
	return nil
}

func reported[T any](result T, err error) T {
	report(err)
	return result
}

func report(err error) {
	if err == nil {
		return
	}
	if console, missing := safejs.Global().Get("console"); missing == nil {
		_, _ = console.Call("error", err.Error()) // there is nowhere else to say that this failed too
	}
}
