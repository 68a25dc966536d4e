// Package partitioner holds the hash functions that place a key on a partition, as each Kafka client computes them,
// and the one that places a group or a transactional id on its coordinator.
//
// Everything here is a pure function. Where a record without a key goes depends on the producer's state (sticky,
// round-robin or random), so that is left to the producer.
package partitioner

import (
	"math"
	"unicode/utf16"

	"github.com/cespare/xxhash/v2"
)

// Hash is one way of turning a key into a partition.
type Hash uint8

// The hashes that clients use.
const (
	// Murmur2 is the Java client's and kafka-python's, and librdkafka's "murmur2".
	Murmur2 Hash = iota
	// CRC32 is librdkafka's default, "consistent".
	CRC32
	// FNV1a is librdkafka's "fnv1a".
	FNV1a
	// XXHash stands for a partitioner that an application brings along.
	XXHash
)

func (h Hash) String() string {
	return [...]string{Murmur2: "murmur2", CRC32: "crc32", FNV1a: "fnv1a", XXHash: "xxhash"}[h]
}

// Sum returns the non-negative number that the client divides by the partition count.
func (h Hash) Sum(key string) uint64 {
	switch h {
	case CRC32:
		return uint64(crc32(key))
	case FNV1a:
		signed := int64(int32(fnv1a(key)))
		return uint64(max(signed, -signed))
	case XXHash:
		return xxhash.Sum64String(key)
	default:
		return uint64(murmur2(key) & math.MaxInt32)
	}
}

// Partition returns the partition of key in a topic with this many partitions, offline ones included.
func (h Hash) Partition(key string, partitions int) int32 {
	return int32(h.Sum(key) % uint64(partitions))
}

// Coordinator returns the partition of __consumer_offsets that holds a group, or of __transaction_state that holds a
// transactional id. That partition's leader is the coordinator.
func Coordinator(id string, partitions int) int32 {
	hash := JavaHashCode(id)
	if hash == math.MinInt32 { // has no absolute value, so Kafka takes zero
		return 0
	}
	return max(hash, -hash) % int32(partitions)
}

// JavaHashCode is Java's String.hashCode, which runs over UTF-16 code units.
func JavaHashCode(s string) int32 {
	var hash int32
	for _, r := range s {
		if utf16.RuneLen(r) == 2 {
			high, low := utf16.EncodeRune(r)
			hash, r = 31*hash+high, low
		}
		hash = 31*hash + r
	}
	return hash
}
