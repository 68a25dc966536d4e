package sim

import (
	"reflect"
	"sync"
)

// plan says what copying a type takes, so that Clone asks reflection about each type only once.
type plan struct {
	// assigned is set if a plain assignment already gives an independent value.
	assigned, derived, appendOnly bool
	size                          int64
	// fields are those of a struct that need more than the assignment.
	fields  []fieldPlan
	element *plan
}

type fieldPlan struct {
	index int
	plan  *plan
}

var (
	immutableType  = reflect.TypeFor[Immutable]()
	appendOnlyType = reflect.TypeFor[interface{ appendOnly() }]()

	plans     = map[reflect.Type]*plan{}
	plansLock sync.Mutex
)

func planFor(t reflect.Type) *plan {
	plansLock.Lock()
	defer plansLock.Unlock()
	return makePlan(t)
}

// makePlan notes a plan before it fills it in, because a type can lead back to itself.
func makePlan(t reflect.Type) *plan {
	if known := plans[t]; known != nil {
		return known
	}
	made := &plan{assigned: copiedByAssignment(t), appendOnly: t.Implements(appendOnlyType), size: int64(t.Size())}
	plans[t] = made
	switch kind := t.Kind(); {
	case made.assigned:
	case kind == reflect.Struct:
		made.derived = isDerived(t)
		for i := 0; i < t.NumField() && !made.derived; i++ {
			if field := makePlan(t.Field(i).Type); !field.assigned {
				made.fields = append(made.fields, fieldPlan{i, field})
			}
		}
	case kind == reflect.Array, kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map:
		made.element = makePlan(t.Elem())
	}
	return made
}

func copiedByAssignment(t reflect.Type) bool {
	if t.Implements(immutableType) {
		return true
	}
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if !copiedByAssignment(t.Field(i).Type) {
				return false
			}
		}
		return true
	case reflect.Array:
		return copiedByAssignment(t.Elem())
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return false
	default:
		return true
	}
}
