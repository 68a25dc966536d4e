package sim

import (
	"reflect"
	"sync"
)

// Immutable is a value that never changes once it is built, so copies of the world share it.
type Immutable interface{ immutable() }

// Frozen is embedded in a struct to promise that neither it nor anything it refers to changes once it is built.
// It must be the first field.
type Frozen struct{}

func (Frozen) immutable() {}

// AppendOnly is a slice whose elements are never overwritten, so copies of the world share them. Append to it and
// drop from its front freely; shorten its end only with Truncate.
type AppendOnly[T any] []T

func (AppendOnly[T]) appendOnly() {}

// Truncate keeps the first n elements. The next append copies them, leaving what others share untouched.
func (s AppendOnly[T]) Truncate(n int) AppendOnly[T] { return s[:n:n] }

var (
	immutableType  = reflect.TypeFor[Immutable]()
	appendOnlyType = reflect.TypeFor[interface{ appendOnly() }]()
	sharedTypes    sync.Map
)

// Clone copies a tree of plain data so that the copy and the original run on without touching each other.
func Clone[T any](original *T) *T {
	clone, _ := CloneWeighed(original)
	return clone
}

// CloneWeighed is Clone, and also says about how many bytes it had to copy.
func CloneWeighed[T any](original *T) (*T, int64) {
	var c copier
	clone := *original
	c.detach(reflect.ValueOf(&clone).Elem())
	return &clone, c.bytes
}

type copier struct{ bytes int64 }

// detach replaces whatever an addressable value still shares with the original by copies.
func (c *copier) detach(value reflect.Value) {
	if copiedByAssignment(value.Type()) {
		return
	}
	switch value.Kind() {
	case reflect.Struct:
		if isDerived(value.Type()) {
			value.SetZero()
			return
		}
		for i := range value.NumField() {
			c.detach(exposed(value.Field(i)))
		}
	case reflect.Array:
		for i := range value.Len() {
			c.detach(value.Index(i))
		}
	case reflect.Pointer:
		if !value.IsNil() {
			value.Set(c.detached(value.Elem()).Addr())
		}
	case reflect.Interface:
		if !value.IsNil() {
			value.Set(c.detached(value.Elem()))
		}
	case reflect.Slice:
		c.detachSlice(value)
	case reflect.Map:
		c.detachMap(value)
	default:
		panic("sim: cannot copy " + value.Type().String())
	}
}

func (c *copier) detached(value reflect.Value) reflect.Value {
	clone := reflect.New(value.Type()).Elem()
	clone.Set(value)
	c.bytes += int64(value.Type().Size())
	c.detach(clone)
	return clone
}

func (c *copier) detachSlice(value reflect.Value) {
	if value.IsNil() {
		return
	}
	if value.Type().Implements(appendOnlyType) {
		value.SetCap(value.Len())
		return
	}
	clone := reflect.MakeSlice(value.Type(), value.Len(), value.Len())
	reflect.Copy(clone, value)
	c.bytes += int64(value.Len()) * int64(value.Type().Elem().Size())
	if !copiedByAssignment(value.Type().Elem()) {
		for i := range clone.Len() {
			c.detach(clone.Index(i))
		}
	}
	value.Set(clone)
}

func (c *copier) detachMap(value reflect.Value) {
	if value.IsNil() {
		return
	}
	clone := reflect.MakeMapWithSize(value.Type(), value.Len())
	c.bytes += int64(value.Len()) * int64(value.Type().Key().Size()+value.Type().Elem().Size())
	for key, element := range value.Seq2() {
		clone.SetMapIndex(key, c.detached(element))
	}
	value.Set(clone)
}

// exposed lifts reflection's ban on unexported fields.
func exposed(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// copiedByAssignment reports whether a plain assignment already gives an independent value.
func copiedByAssignment(t reflect.Type) bool {
	if known, found := sharedTypes.Load(t); found {
		return known == true
	}
	answer := true
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			answer = answer && copiedByAssignment(t.Field(i).Type)
		}
	case reflect.Array:
		answer = copiedByAssignment(t.Elem())
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		answer = false
	default:
	}
	answer = answer || t.Implements(immutableType)
	sharedTypes.Store(t, answer)
	return answer
}
