package partitioner

import (
	"strconv"
	"testing"

	"kafkasandbox/engine/internal/vectortest"
)

func TestKeysLandWhereRealClientsPutThem(t *testing.T) {
	ours := map[string]func(string, int) int32{
		"java": Murmur2.Partition, "kafka-python": Murmur2.Partition, "coordinator": Coordinator,
		"consistent": CRC32.Partition, "murmur2": Murmur2.Partition, "fnv1a": FNV1a.Partition,
	}
	type vector struct {
		By, Key    string
		Partitions map[int]int32
	}
	for _, v := range vectortest.Load[vector](t, "keys.json") {
		for count, want := range v.Partitions {
			if got := ours[v.By](v.Key, count); got != want {
				t.Errorf("%s puts %q on partition %d of %d, we on %d", v.By, v.Key, want, count, got)
			}
		}
	}
}

func TestXXHashIsTheStandardOneAndSpreadsKeys(t *testing.T) {
	const ofEmptyInput = 0xef46db3751d8e999
	if got := XXHash.Sum(""); got != ofEmptyInput {
		t.Errorf("XXH64 of nothing is %#x", got)
	}
	var counts [6]int
	for i := range 6000 {
		counts[XXHash.Partition("user-"+strconv.Itoa(i), len(counts))]++
	}
	for partition, count := range counts {
		if count < 850 || count > 1150 {
			t.Errorf("partition %d got %d of 6000 keys", partition, count)
		}
	}
}

func TestHashingAllocatesNothing(t *testing.T) {
	const key = "a key too long for the small buffer that a conversion can keep on the stack"
	for _, hash := range []Hash{Murmur2, CRC32, FNV1a, XXHash} {
		if allocations := testing.AllocsPerRun(10, func() { hash.Partition(key, 12) }); allocations > 0 {
			t.Errorf("%s allocates %v times", hash, allocations)
		}
	}
}
