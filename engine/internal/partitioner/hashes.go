package partitioner

import stdcrc32 "hash/crc32"

// The hashes read a string in place: the standard library's want a byte slice, which would cost a copy for each record.

// murmur2 is the 32-bit MurmurHash2 with Kafka's seed.
func murmur2(key string) uint32 {
	const seed, multiplier = 0x9747b28c, 0x5bd1e995
	hash := seed ^ uint32(len(key))
	for ; len(key) >= 4; key = key[4:] {
		word := (uint32(key[0]) | uint32(key[1])<<8 | uint32(key[2])<<16 | uint32(key[3])<<24) * multiplier
		hash = hash*multiplier ^ (word^word>>24)*multiplier
	}
	if key != "" {
		for i := range len(key) {
			hash ^= uint32(key[i]) << (8 * i)
		}
		hash *= multiplier
	}
	hash = (hash ^ hash>>13) * multiplier
	return hash ^ hash>>15
}

// crc32 is the IEEE checksum.
func crc32(key string) uint32 {
	sum := ^uint32(0)
	for i := range len(key) {
		sum = stdcrc32.IEEETable[byte(sum)^key[i]] ^ sum>>8
	}
	return ^sum
}

// fnv1a is the 32-bit FNV-1a.
func fnv1a(key string) uint32 {
	const offsetBasis, prime = 0x811c9dc5, 0x01000193
	hash := uint32(offsetBasis)
	for i := range len(key) {
		hash = (hash ^ uint32(key[i])) * prime
	}
	return hash
}
