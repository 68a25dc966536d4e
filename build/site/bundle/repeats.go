package bundle

import (
	"encoding/binary"
	"math/bits"
)

// repeat says that the next length bytes are those that stand distance bytes back.
type repeat struct{ distance, length int32 }

const slotBits = 21

// finder remembers where each stretch of a few chosen lengths was last seen.
type finder struct {
	data   []byte
	widths []int
	latest [][1 << slotBits]int32
}

// newFinder takes ascending widths, each at most 8 more than the one before.
func newFinder(data []byte, widths []int) *finder {
	return &finder{data: data, widths: widths, latest: make([][1 << slotBits]int32, len(widths))}
}

// visit notes a position, and appends how far back its stretches were last seen. Hashes can collide, so these are
// only candidates.
func (f *finder) visit(at int, distances []int32) []int32 {
	if at+f.widths[len(f.widths)-1]+8 > len(f.data) {
		return distances
	}
	hash, hashed := uint64(0), 0
	for i, width := range f.widths {
		more := binary.LittleEndian.Uint64(f.data[at+hashed:]) << (64 - 8*(width-hashed))
		hash, hashed = (bits.RotateLeft64(hash, 23)^bits.ReverseBytes64(more))*0x9e3779b97f4a7c15, width
		slot := &f.latest[i][hash>>(64-slotBits)]
		distance := int32(at) - *slot
		if *slot > 0 && (len(distances) == 0 || distances[len(distances)-1] != distance) {
			distances = append(distances, distance)
		}
		*slot = int32(at)
	}
	return distances
}

func (f *finder) repeatAt(at int, distance int32) repeat {
	if int(distance) > at {
		return repeat{}
	}
	here, there, length := f.data[at:], f.data[at-int(distance):], 0
	for ; length+8 <= len(here); length += 8 {
		if differs := binary.LittleEndian.Uint64(here[length:]) ^ binary.LittleEndian.Uint64(there[length:]); differs != 0 {
			length += bits.TrailingZeros64(differs) / 8
			break
		}
	}
	return repeat{distance, int32(length)}
}
