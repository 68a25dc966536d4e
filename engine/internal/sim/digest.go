package sim

import (
	"encoding/binary"
	"reflect"

	"github.com/cespare/xxhash/v2"
)

// Digest hashes a tree of plain data, so that two worlds can be compared. A field tagged `sim:"transient"` is
// bookkeeping that cannot change what happens next, and is left out.
func Digest[T any](value *T) uint64 {
	d := &digester{hash: xxhash.New()}
	digestValue(d, value)
	return d.hash.Sum64()
}

type digester struct{ hash *xxhash.Digest }

type selfDigesting interface{ digestInto(*digester) }

func digestValue[T any](d *digester, value *T) { d.walk(reflect.ValueOf(value).Elem()) }

func (d *digester) number(n uint64) {
	var bytes [8]byte
	binary.LittleEndian.PutUint64(bytes[:], n)
	_, _ = d.hash.Write(bytes[:]) // A hash never refuses input.
}

func (d *digester) text(s string) {
	d.number(uint64(len(s)))
	_, _ = d.hash.WriteString(s)
}

func (d *digester) walk(value reflect.Value) {
	switch kind := value.Kind(); {
	case kind == reflect.Bool:
		if value.Bool() {
			d.number(1)
		} else {
			d.number(0)
		}
	case value.CanInt():
		d.number(uint64(value.Int()))
	case value.CanUint():
		d.number(value.Uint())
	case kind == reflect.String:
		d.text(value.String())
	case kind == reflect.Struct:
		d.fields(addressable(value))
	case kind == reflect.Slice, kind == reflect.Array:
		d.number(uint64(value.Len()))
		for i := range value.Len() {
			d.walk(value.Index(i))
		}
	case kind == reflect.Map:
		d.entries(value)
	case kind == reflect.Pointer, kind == reflect.Interface:
		if value.IsNil() {
			d.number(0)
		} else {
			d.text(value.Elem().Type().String())
			d.walk(value.Elem())
		}
	default:
		panic("sim: not plain data: " + value.Type().String())
	}
}

func (d *digester) fields(value reflect.Value) {
	if own, ok := value.Addr().Interface().(selfDigesting); ok {
		own.digestInto(d)
		return
	}
	for i := range value.NumField() {
		if !transient(value.Type().Field(i)) {
			d.walk(exposed(value.Field(i)))
		}
	}
}

// entries sums the entries' hashes, because a map has no order.
func (d *digester) entries(value reflect.Value) {
	var sum uint64
	for key, element := range value.Seq2() {
		entry := &digester{hash: xxhash.New()}
		entry.walk(key)
		entry.walk(element)
		sum += entry.hash.Sum64()
	}
	d.number(sum)
}

func transient(field reflect.StructField) bool { return field.Tag == `sim:"transient"` }

func addressable(value reflect.Value) reflect.Value {
	if value.CanAddr() {
		return value
	}
	clone := reflect.New(value.Type()).Elem()
	clone.Set(value)
	return clone
}
