package handler

import (
	"encoding/binary"
	"errors"
	"math"
	"math/big"

	"go.starlark.net/starlark"

	"kafkasandbox/engine/text"
)

// The log is a run of changes, each a container, a method's name and its arguments. A container is written as its
// number, so two names for one list stay one list; when it is first met, a change called fill gives its items. The
// state itself is container 0.

const fill = ""

// The tags of values.
const (
	noneTag byte = iota
	falseTag
	trueTag
	intTag
	bigTag
	floatTag
	textTag
	tupleTag
	listTag
	dictTag
	setTag
)

var errNoRoom = errors.New("no room")

type encoder struct {
	ids map[starlark.Value]int
	// out holds whole changes, whose values would take about weight bytes of memory.
	out    []byte
	weight int

	room      int
	constants map[starlark.Value]bool
	unfilled  []starlark.Value
	spare     []byte
}

func snapshot(root *starlark.Dict, room int) (*encoder, error) {
	e := &encoder{ids: map[starlark.Value]int{root: 0}, room: room, unfilled: []starlark.Value{root}}
	return e, e.fillNew()
}

// log notes a change if its container is part of the state, and returns the weight that it adds.
func (e *encoder) log(container starlark.Value, name string, args starlark.Tuple, constants map[starlark.Value]bool, room int) (int, error) {
	if _, stored := e.ids[container]; !stored {
		return 0, nil
	}
	before := e.weight
	e.room, e.constants = before+room, constants
	change, err := e.change(e.spare[:0], container, name, args)
	if err == nil {
		err = e.fillNew()
	}
	if errors.Is(err, errNoRoom) {
		return room + 1, nil // Charging this much fails the call.
	}
	e.out, e.spare, e.weight = append(e.out, change...), change, e.weight+entryBytes-itemBytes
	return e.weight - before, err
}

func (e *encoder) fillNew() (err error) {
	for err == nil && len(e.unfilled) > 0 {
		container := e.unfilled[len(e.unfilled)-1]
		e.unfilled = e.unfilled[:len(e.unfilled)-1]
		e.weight += footprint(container) - length(container)*itemBytes
		e.out, err = e.change(e.out, container, fill, appendParts(nil, container))
	}
	return err
}

func (e *encoder) change(out []byte, container starlark.Value, name string, args starlark.Tuple) ([]byte, error) {
	out, err := e.value(out, container, 0)
	if err != nil {
		return nil, err
	}
	return e.values(appendText(out, name), args, 0)
}

func appendText(out []byte, s string) []byte {
	return append(binary.AppendUvarint(out, uint64(len(s))), s...)
}

func (e *encoder) values(out []byte, values starlark.Tuple, depth int) (_ []byte, err error) {
	if depth > maxNesting {
		return nil, errTooDeep()
	}
	out = binary.AppendUvarint(out, uint64(len(values)))
	for _, value := range values {
		e.weight += itemBytes
		if s, isText := value.(starlark.String); isText {
			e.weight += len(s)
		}
		if e.weight > e.room {
			return nil, errNoRoom
		}
		if out, err = e.value(out, value, depth); err != nil {
			return nil, err
		}
	}
	return out, nil
}

func (e *encoder) value(out []byte, value starlark.Value, depth int) ([]byte, error) {
	switch v := value.(type) {
	case starlark.String:
		return appendText(append(out, textTag), string(v)), nil
	case starlark.Int:
		if small, fits := v.Int64(); fits {
			return binary.AppendVarint(append(out, intTag), small), nil
		}
		e.weight += maxIntBits / 4
		return appendText(append(out, bigTag), v.BigInt().Text(16)), nil
	case starlark.Float:
		bits := math.Float64bits(float64(v))
		if math.IsNaN(float64(v)) {
			bits = math.Float64bits(math.NaN()) // Machines differ in the sign that they give it.
		}
		return binary.AppendUvarint(append(out, floatTag), bits), nil
	case starlark.NoneType:
		return append(out, noneTag), nil
	case starlark.Bool:
		if v {
			return append(out, trueTag), nil
		}
		return append(out, falseTag), nil
	case starlark.Tuple:
		return e.values(append(out, tupleTag), v, depth+1)
	case *starlark.List:
		return e.reference(append(out, listTag), v)
	case *starlark.Dict:
		return e.reference(append(out, dictTag), v)
	case *starlark.Set:
		return e.reference(append(out, setTag), v)
	default:
		return nil, text.M("handler.not-plain", text.S("type", typeName(value)))
	}
}

func (e *encoder) reference(out []byte, container starlark.Value) ([]byte, error) {
	id, known := e.ids[container]
	if !known {
		if e.constants[container] {
			return nil, text.M("handler.stores-constant", text.S("type", container.Type()))
		}
		id = len(e.ids)
		e.ids[container], e.unfilled = id, append(e.unfilled, container)
	}
	return binary.AppendUvarint(out, uint64(id)), nil
}

// decoder reads only what an encoder wrote, and repeats only changes that succeeded, so nothing in it can fail.
type decoder struct {
	rest       string
	containers map[uint64]starlark.Value
}

func decode(log string) (*starlark.Dict, map[starlark.Value]int) {
	root := new(starlark.Dict)
	d := decoder{rest: log, containers: map[uint64]starlark.Value{0: root}}
	for d.rest != "" {
		container, name, args := d.value(), d.text(), d.values()
		if name != fill {
			_, _ = apply(container, name, args)
			continue
		}
		for i := 0; i < len(args); i++ {
			switch container := container.(type) {
			case *starlark.List:
				_ = container.Append(args[i])
			case *starlark.Set:
				_ = container.Insert(args[i])
			case *starlark.Dict:
				_ = container.SetKey(args[i], args[i+1])
				i++
			}
		}
	}
	ids := make(map[starlark.Value]int, len(d.containers))
	for id := range uint64(len(d.containers)) {
		ids[d.containers[id]] = int(id)
	}
	return root, ids
}

func (d *decoder) number() (n uint64) {
	for shift := 0; ; shift += 7 {
		next := d.rest[0]
		d.rest, n = d.rest[1:], n|uint64(next&0x7f)<<shift
		if next < 0x80 {
			return n
		}
	}
}

func (d *decoder) text() string {
	size := d.number()
	s := d.rest[:size]
	d.rest = d.rest[size:]
	return s
}

func (d *decoder) values() starlark.Tuple {
	values := make(starlark.Tuple, d.number())
	for i := range values {
		values[i] = d.value()
	}
	return values
}

func (d *decoder) value() starlark.Value {
	switch tag := byte(d.number()); tag {
	case noneTag:
		return starlark.None
	case falseTag, trueTag:
		return starlark.Bool(tag == trueTag)
	case intTag:
		zigzag := d.number()
		return starlark.MakeInt64(int64(zigzag>>1) ^ -int64(zigzag&1))
	case bigTag:
		huge, _ := new(big.Int).SetString(d.text(), 16)
		return starlark.MakeBigInt(huge)
	case floatTag:
		return starlark.Float(math.Float64frombits(d.number()))
	case textTag:
		return starlark.String(d.text())
	case tupleTag:
		return d.values()
	default:
		return d.container(tag, d.number())
	}
}

func (d *decoder) container(tag byte, id uint64) starlark.Value {
	if d.containers[id] == nil {
		switch tag {
		case listTag:
			d.containers[id] = starlark.NewList(nil)
		case dictTag:
			d.containers[id] = new(starlark.Dict)
		default:
			d.containers[id] = new(starlark.Set)
		}
	}
	return d.containers[id]
}
