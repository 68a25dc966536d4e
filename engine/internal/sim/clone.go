package sim

import "reflect"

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

// Clone copies a tree of plain data so that the copy and the original run on without touching each other.
func Clone[T any](original *T) *T {
	clone, _ := CloneWeighed(original)
	return clone
}

// CloneWeighed is Clone, and also says about how many bytes it had to copy.
func CloneWeighed[T any](original *T) (*T, int64) {
	var c copier
	clone := *original
	c.detach(reflect.ValueOf(&clone).Elem(), planFor(reflect.TypeFor[T]()))
	return &clone, c.bytes
}

type copier struct{ bytes int64 }

// detach replaces whatever an addressable value still shares with the original by copies.
func (c *copier) detach(value reflect.Value, how *plan) {
	switch kind := value.Kind(); {
	case how.assigned:
	case how.derived:
		value.SetZero()
	case kind == reflect.Struct:
		for _, field := range how.fields {
			c.detach(exposed(value.Field(field.index)), field.plan)
		}
	case kind == reflect.Array:
		c.detachElements(value, how.element)
	case kind == reflect.Func, kind == reflect.Chan, kind == reflect.UnsafePointer:
		panic("sim: cannot copy " + value.Type().String())
	case value.IsNil():
	case how.appendOnly:
		value.SetCap(value.Len())
	case kind == reflect.Pointer:
		value.Set(c.detached(value.Elem(), how.element).Addr())
	case kind == reflect.Interface:
		value.Set(c.detached(value.Elem(), planFor(value.Elem().Type())))
	case kind == reflect.Slice:
		c.detachSlice(value, how.element)
	default:
		c.detachMap(value, how.element)
	}
}

func (c *copier) detached(value reflect.Value, how *plan) reflect.Value {
	clone := reflect.New(value.Type()).Elem()
	clone.Set(value)
	c.bytes += how.size
	c.detach(clone, how)
	return clone
}

func (c *copier) detachSlice(value reflect.Value, element *plan) {
	length := value.Len()
	if value.SetCap(length); length > 0 {
		clone := reflect.MakeSlice(value.Type(), length, length)
		reflect.Copy(clone, value)
		c.bytes += int64(length) * element.size
		c.detachElements(clone, element)
		value.Set(clone)
	}
}

func (c *copier) detachElements(list reflect.Value, element *plan) {
	for i := 0; i < list.Len() && !element.assigned; i++ {
		c.detach(list.Index(i), element)
	}
}

func (c *copier) detachMap(value reflect.Value, element *plan) {
	clone := reflect.MakeMapWithSize(value.Type(), value.Len())
	key, held := reflect.New(value.Type().Key()).Elem(), reflect.New(value.Type().Elem()).Elem()
	c.bytes += 2 * int64(value.Len()) * (int64(key.Type().Size()) + element.size) // A map is about half empty.
	for entries := value.MapRange(); entries.Next(); {
		key.SetIterKey(entries)
		held.SetIterValue(entries)
		c.detach(held, element)
		clone.SetMapIndex(key, held)
	}
	value.Set(clone)
}

// exposed lifts reflection's ban on unexported fields.
func exposed(field reflect.Value) reflect.Value {
	if field.CanSet() {
		return field
	}
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}
