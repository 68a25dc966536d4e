package bundle

import (
	"bytes"
	"encoding/binary"
)

// Go's linker has no flag to leave out the tables that give each instruction's file and line, and they are a twentieth
// of the page. Without them a panic's stack still names its functions, and the native command replays it with lines.

// functionTableStart opens runtime.pcHeader in a WebAssembly program. Go changes it whenever the layout changes.
const functionTableStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// Where fields stand in runtime.pcHeader and in runtime._func.
const (
	headerFunctionCount = 8
	headerTables        = 56
	headerFunctions     = 64

	functionStackTable = 16
	functionFileTable  = 20
	functionLineTable  = 24
	functionOtherCount = 28
	functionFirstLine  = 36
	functionOthers     = 44
)

// clearLineTables zeroes those tables in place. It leaves a layout that it does not know as it is.
func clearLineTables(wasm []byte) {
	start := bytes.Index(wasm, []byte(functionTableStart))
	if start < 0 || bytes.Count(wasm, []byte(functionTableStart)) > 1 {
		return
	}
	header := wasm[start:]
	field := func(from []byte, at int) int { return int(binary.LittleEndian.Uint32(from[at:])) }
	tables, functions := header[field(header, headerTables):field(header, headerFunctions)], header[field(header, headerFunctions):]
	// Equal tables are stored once, whatever they are for, so those still needed are copied rather than the rest cleared.
	needed := make([]byte, len(tables))
	keep := func(at int) {
		if at != 0 {
			copy(needed[at:], tables[at:at+tableLength(tables[at:])])
		}
	}
	for i := range field(header, headerFunctionCount) {
		function := functions[field(functions, 8*i+4):]
		keep(field(function, functionStackTable))
		for other := range field(function, functionOtherCount) {
			keep(field(function, functionOthers+4*other))
		}
		for _, at := range []int{functionFileTable, functionLineTable, functionFirstLine} {
			clear(function[at : at+4])
		}
	}
	copy(tables, needed)
}

// tableLength measures pairs of varints, up to the zero that ends them. Only the first pair may begin with a zero.
func tableLength(table []byte) (length int) {
	for length == 0 || table[length] != 0 {
		for range 2 {
			_, width := binary.Uvarint(table[length:])
			length += width
		}
	}
	return length + 1
}
