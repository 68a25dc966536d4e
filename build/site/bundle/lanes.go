package bundle

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
)

// gzip is the only format that every browser unpacks, but it sees repeats only 32 kB back and codes all bytes with one
// table. So the program is first cut into runs of new bytes and repeats of old ones, and each byte of that description
// goes into a lane with others that are alike. gzip then codes each lane with a table of its own. static/loader.js
// reads the lanes back.

// The first lane of each kind.
const (
	runLanes      = 0   // how many new bytes follow, by the byte before
	newLanes      = 256 // a new byte, by the byte before
	sourceLanes   = 512 // where a repeat comes from, by the byte before
	lengthLanes   = 768 // a repeat's length, by its source
	distanceLanes = 776 // a byte of a distance, by the distance's width and the byte's place in it
	laneCount     = 792
)

// A source below remembered picks one of the latest distances. Any other says how many bytes wide a new one is.
const remembered = 4

// longNumber in a lane is added to the number that follows it.
const longNumber = 255

// recent are the latest distances, newest first.
type recent [remembered]int32

func (r recent) after(distance int32) (next recent, source int) {
	source = remembered - 1
	for rest := distance; rest > 0; rest >>= 8 {
		source++
	}
	moved := remembered - 1
	for i := remembered - 1; i >= 0; i-- {
		if r[i] == distance {
			source, moved = i, i
		}
	}
	next = r
	copy(next[1:], r[:moved])
	next[0] = distance
	return next, source
}

type lanes struct {
	bytes  [laneCount][]byte
	counts [laneCount][256]uint32
}

func (l *lanes) put(lane int, value byte) {
	l.bytes[lane] = append(l.bytes[lane], value)
	l.counts[lane][value]++
}

func (l *lanes) putNumber(lane, number int) {
	for ; number >= longNumber; number -= longNumber {
		l.put(lane, longNumber)
	}
	l.put(lane, byte(number))
}

func (l *lanes) putRun(data []byte, from, to int) {
	l.putNumber(runLanes+byteBefore(data, from), to-from)
	for at := from; at < to; at++ {
		l.put(newLanes+byteBefore(data, at), data[at])
	}
}

func (l *lanes) putRepeat(before, source int, found repeat) {
	l.put(sourceLanes+before, byte(source))
	l.putNumber(lengthLanes+source, int(found.length))
	for place := range source - remembered + 1 {
		l.put(distanceLane(source, place), byte(found.distance>>(8*place)))
	}
}

func distanceLane(source, place int) int { return distanceLanes + 4*(source-remembered) + place }

func byteBefore(data []byte, at int) int {
	if at == 0 {
		return 0
	}
	return int(data[at-1])
}

// gzip writes the unpacked size, each lane's size, and the lanes.
func (l *lanes) gzip(size int) ([]byte, error) {
	sizes := binary.LittleEndian.AppendUint32(nil, uint32(size))
	for _, lane := range &l.bytes {
		sizes = binary.LittleEndian.AppendUint32(sizes, uint32(len(lane)))
	}
	var packed bytes.Buffer
	packer, err := gzip.NewWriterLevel(&packed, gzip.HuffmanOnly)
	if err != nil {
		return nil, err
	}
	for _, part := range append([][]byte{sizes}, l.bytes[:]...) {
		_, failure := packer.Write(part)
		// Flushing ends the table.
		err = errors.Join(err, failure, packer.Flush())
	}
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), err
}
