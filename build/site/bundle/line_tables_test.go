package bundle

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
)

// program has one function, with a table each for its stack, files and lines, and one more that equals the files'.
func program(tables []byte, file, line, firstLine uint32) []byte {
	words := func(values ...uint32) (data []byte) {
		for _, value := range values {
			data = binary.LittleEndian.AppendUint32(data, value)
		}
		return data
	}
	const headerBytes, stack, other = 72, 1, 7
	return slices.Concat([]byte("code"+functionTableStart),
		words(1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, headerBytes, 0, headerBytes+uint32(len(tables)), 0), tables,
		words(0, 8), words(0, 0, 0, 0, stack, file, line, 1, 0, firstLine, 0, other))
}

func TestOnlyFilesAndLinesAreCleared(t *testing.T) {
	wasm := program([]byte{0, 0, 0x81, 1, 4, 2, 0, 6, 9, 0, 8, 3, 2, 1, 0}, 7, 10, 42)
	want := program([]byte{0, 0, 0x81, 1, 4, 2, 0, 6, 9, 0, 0, 0, 0, 0, 0}, 0, 0, 0)
	if clearLineTables(wasm); !bytes.Equal(wasm, want) {
		t.Errorf("got  %x\nwant %x", wasm, want)
	}
}
