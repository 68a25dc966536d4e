package sim

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"
)

// Draw is a random number that depends only on its arguments. A generator with state would make every later
// draw depend on how many idle cycles were simulated.
func Draw(seed uint64, purpose string, keys ...int64) uint64 {
	var scratch [96]byte
	input := binary.LittleEndian.AppendUint64(scratch[:0], seed)
	for _, key := range keys {
		input = binary.LittleEndian.AppendUint64(input, uint64(key))
	}
	return xxhash.Sum64(append(input, purpose...))
}
