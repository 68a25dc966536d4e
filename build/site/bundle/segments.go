package bundle

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

// The parts of WebAssembly's binary format that joinSegments meets.
const (
	headerBytes = 8
	dataSection = 11
	i32Const    = 0x41
	endOfCode   = 0x0b
)

// widestGap is the longest run of zeros that is written out to join two segments.
const widestGap = 4096

var errUnknownWasm = errors.New("the WebAssembly is not laid out as Go's linker is known to do it")

// segment is data that a module puts in memory before it starts.
type segment struct {
	address uint64
	data    []byte
}

// joinSegments rewrites a module's data as a few long segments. Go's linker cuts it at every short run of zeros,
// into some 100,000 pieces whose addresses compress far worse than the zeros they replace.
func joinSegments(wasm []byte) ([]byte, error) {
	in := reader{rest: wasm}
	out := slices.Clone(in.take(headerBytes))
	for len(in.rest) > 0 {
		id := in.number()
		content := in.take(in.number())
		if id == dataSection {
			segments, err := readSegments(content)
			if err != nil {
				return nil, err
			}
			content = writeSegments(join(segments))
		}
		out = append(binary.AppendUvarint(append(out, byte(id)), uint64(len(content))), content...)
	}
	return out, in.err
}

func readSegments(section []byte) ([]segment, error) {
	in := reader{rest: section}
	var segments []segment
	for range in.number() {
		// An address is signed, but never negative, so it reads like any other number.
		memory, opcode, address, closing := in.number(), in.number(), in.number(), in.number()
		segments = append(segments, segment{address, in.take(in.number())})
		if in.err != nil || memory != 0 || opcode != i32Const || closing != endOfCode {
			return nil, errUnknownWasm
		}
	}
	return segments, in.err
}

// join takes segments that do not overlap, in any order.
func join(segments []segment) []segment {
	slices.SortFunc(segments, func(a, b segment) int { return cmp.Compare(a.address, b.address) })
	var joined []segment
	var end uint64
	for _, s := range segments {
		if len(joined) == 0 || s.address > end+widestGap {
			joined, end = append(joined, segment{address: s.address}), s.address
		}
		last := &joined[len(joined)-1]
		last.data = append(append(last.data, make([]byte, s.address-end)...), s.data...)
		end = s.address + uint64(len(s.data))
	}
	return joined
}

func writeSegments(segments []segment) []byte {
	out := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		out = binary.AppendUvarint(append(out, 0, i32Const), s.address)
		if last := &out[len(out)-1]; *last&0x40 != 0 { // that bit would be taken for a sign
			*last |= 0x80
			out = append(out, 0)
		}
		out = append(binary.AppendUvarint(append(out, endOfCode), uint64(len(s.data))), s.data...)
	}
	return out
}

// reader ends at its first error.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) number() uint64 {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.rest, r.err = nil, errUnknownWasm
		return 0
	}
	r.rest = r.rest[size:]
	return value
}

func (r *reader) take(size uint64) []byte {
	if size > uint64(len(r.rest)) {
		r.rest, r.err = nil, errUnknownWasm
		return nil
	}
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}
