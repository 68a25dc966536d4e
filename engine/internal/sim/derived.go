package sim

import "reflect"

// Derived holds something that can be worked out again from the plain data beside it, such as a compiled program.
// A copy of the world starts without it and a digest ignores it, so it must never change what happens.
type Derived[T any] struct{ Held *T }

func (Derived[T]) derived() {}

func (Derived[T]) digestInto(*digester) {}

var derivedType = reflect.TypeFor[interface{ derived() }]()

func isDerived(t reflect.Type) bool { return t.NumField() == 1 && t.Implements(derivedType) }
