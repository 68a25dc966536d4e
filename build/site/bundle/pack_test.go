package bundle

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
)

// unpack reads the lanes as their description says. The browser tests prove the loader's reader on the real program.
func unpack(t *testing.T, packed []byte) []byte {
	t.Helper()
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	var sizes [1 + laneCount]uint32
	if err := binary.Read(reader, binary.LittleEndian, &sizes); err != nil {
		t.Fatal(err)
	}
	var lanes [laneCount]bytes.Buffer
	for i := range lanes {
		if _, err := io.CopyN(&lanes[i], reader, int64(sizes[1+i])); err != nil {
			t.Fatal(err)
		}
	}
	take := func(lane int) int { return int(lanes[lane].Next(1)[0]) }
	number := func(lane int) (sum int) {
		for part := longNumber; part == longNumber; sum += part {
			part = take(lane)
		}
		return sum
	}
	var data []byte
	for distances := []int{1, 2, 3, 4}; ; {
		for range number(runLanes + byteBefore(data, len(data))) {
			data = append(data, byte(take(newLanes+byteBefore(data, len(data)))))
		}
		if len(data) >= int(sizes[0]) {
			return data
		}
		source, distance := take(sourceLanes+byteBefore(data, len(data))), 0
		if source < remembered {
			distance = distances[source]
			distances = slices.Delete(distances, source, source+1)
		}
		for place := range source - remembered + 1 {
			distance |= take(distanceLane(source, place)) << (8 * place)
		}
		distances = slices.Insert(distances, 0, distance)[:remembered]
		for range number(lengthLanes + source) {
			data = append(data, data[len(data)-distance])
		}
	}
}

func TestPackingLosesNothing(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		var data []byte
		for range seed * seed * 4 {
			for range random.IntN(1 << random.IntN(10)) {
				data = append(data, byte(random.IntN(1<<random.IntN(9))))
			}
			for from, left := random.IntN(len(data)+1), random.IntN(1<<random.IntN(11)); from < len(data) && left > 0; left-- {
				data, from = append(data, data[from]), from+1
			}
		}
		for _, how := range []effort{thorough, hasty} {
			packed, err := pack(data, how)
			if err != nil || !bytes.Equal(unpack(t, packed), data) {
				t.Fatalf("seed %d: %d bytes came back changed, or %v", seed, len(data), err)
			}
		}
	}
}

func TestAFarRepeatCostsAlmostNothing(t *testing.T) {
	noise := make([]byte, 200_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it never fails
	packed, err := pack(slices.Concat(noise, noise), thorough)
	if err != nil || len(packed) > len(noise)*11/10 {
		t.Errorf("the same %d bytes twice became %d, %v", len(noise), len(packed), err)
	}
}
