package engine

import (
	"reflect"
	"strings"
	"testing"

	"kafkasandbox/engine/internal/sim"
)

// survey walks a session's state, noting what is not plain data and where its mutable memory lies.
type survey struct {
	t       *testing.T
	types   map[reflect.Type]bool
	mutable map[uintptr]string
}

func shared(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[sim.Immutable]()) || strings.HasPrefix(t.Name(), "AppendOnly[")
}

// derived values are no part of the state: a copy starts without them.
func derived(t reflect.Type) bool { return strings.HasPrefix(t.Name(), "Derived[") }

// checkType also sees the fields that happen to be nil or empty.
func (s *survey) checkType(t reflect.Type, path string) {
	if s.types[t] || derived(t) {
		return
	}
	s.types[t] = true
	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.UnsafePointer, reflect.Uintptr, reflect.Float32, reflect.Float64:
		s.t.Errorf("%s is a %s, which is not plain data", path, t)
	case reflect.Map:
		s.checkType(t.Key(), path)
		s.checkType(t.Elem(), path)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		s.checkType(t.Elem(), path)
	case reflect.Struct:
		for field := range t.Fields() {
			s.checkType(field.Type, t.String()+"."+field.Name)
		}
	default:
	}
}

func (s *survey) walk(value reflect.Value, path string) {
	t := value.Type()
	if s.checkType(t, path); t.Kind() != reflect.Interface && shared(t) || derived(t) {
		return
	}
	switch t.Kind() {
	case reflect.Interface:
		if !value.IsNil() {
			s.walk(value.Elem(), path)
		}
	case reflect.Pointer:
		if !value.IsNil() && t.Elem().Size() > 0 && s.own(value, path) {
			s.walk(value.Elem(), path)
		}
	case reflect.Map:
		if !value.IsNil() && s.own(value, path) {
			for _, element := range value.Seq2() {
				s.walk(element, path)
			}
		}
	case reflect.Slice, reflect.Array:
		if t.Kind() == reflect.Slice && value.Len() > 0 {
			s.mutable[value.Pointer()] = path // Two slices may read one array, which a copy makes into two.
		}
		for i := range value.Len() {
			s.walk(value.Index(i), path)
		}
	case reflect.Struct:
		for field, content := range value.Fields() {
			s.walk(content, t.String()+"."+field.Name)
		}
	default:
	}
}

// own notes a pointer or a map. A second way to one would become two different things in a copy.
func (s *survey) own(value reflect.Value, path string) bool {
	other, seen := s.mutable[value.Pointer()]
	if seen {
		s.t.Errorf("%s and %s lead to the same mutable thing", other, path)
	}
	s.mutable[value.Pointer()] = path
	return !seen
}

func TestStateIsPlainDataThatACopyDoesNotShare(t *testing.T) {
	types := map[reflect.Type]bool{}
	eachSession(t, func(t *testing.T, original *Sandbox) {
		mutableIn := func(s *Sandbox) map[uintptr]string {
			survey := survey{t: t, types: types, mutable: map[uintptr]string{}}
			survey.walk(reflect.ValueOf(s.shell.State), "state")
			return survey.mutable
		}
		eachMoment(original, 15, func(p *player) {
			if t.Failed() {
				return
			}
			copied := p.Copy()
			inOriginal := mutableIn(p.Sandbox)
			for address, path := range mutableIn(copied) {
				if _, both := inOriginal[address]; both {
					t.Errorf("a copy shares %s with its original", path)
				}
			}
		})
	})
}
