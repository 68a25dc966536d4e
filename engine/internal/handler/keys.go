package handler

import (
	"github.com/cespare/xxhash/v2"
	"go.starlark.net/starlark"

	"kafkasandbox/engine/text"
)

// Starlark hashes numbers and short strings in a fixed and simple way: all fractions between 0 and 1 hash alike, for
// one. Each such key makes the next slower to find, so a call that uses many keys is charged for those that crowd.

const (
	// freeKeys are too few to be worth counting.
	freeKeys = 64
	// seededFrom is the length from which Starlark hashes a string with a random seed.
	seededFrom = 12
)

// crowds counts one call's different keys by the low bits of their hashes.
type crowds struct {
	keys  int
	known map[uint64]struct{}
	sizes map[uint16]int
}

// key charges for looking a key up.
func (p *Program) key(key starlark.Value) error {
	c := &p.crowds
	c.keys++
	if s, isText := key.(starlark.String); isText && (c.keys <= freeKeys || len(s) >= seededFrom) {
		return p.spend(1+len(s)/bytesPerStep, 0)
	}
	if err := p.visit(key, 0); err != nil || c.keys <= freeKeys {
		return err
	}
	key, err := steady(key)
	if err != nil {
		return err
	}
	if c.known == nil {
		c.known, c.sizes = map[uint64]struct{}{}, map[uint16]int{}
	}
	hash, _ := key.Hash() // What cannot be hashed fails when it is used.
	identity := xxhash.Sum64String(key.String())
	if _, known := c.known[identity]; !known {
		c.known[identity] = struct{}{}
		c.sizes[uint16(hash)]++
	}
	return p.spend(c.sizes[uint16(hash)]/2, 0)
}

// steady stands in for a key with one that hashes the same way in every run.
func steady(key starlark.Value) (starlark.Value, error) {
	switch key := key.(type) {
	case starlark.Int, starlark.Float, starlark.Bool, starlark.NoneType:
		return key, nil
	case starlark.String:
		if len(key) < seededFrom {
			return key, nil
		}
		return starlark.MakeInt(int(int32(xxhash.Sum64String(string(key))))), nil
	case starlark.Tuple:
		parts := make(starlark.Tuple, len(key))
		for i, part := range key {
			var err error
			if parts[i], err = steady(part); err != nil {
				return nil, err
			}
		}
		return parts, nil
	case *starlark.Builtin:
		return starlark.None, nil
	default:
		return nil, text.M("handler.unhashable", text.S("name", typeName(key)))
	}
}

// keys charges for hashing each item of a container or, with pairs, the first part of each.
func (p *Program) keys(value starlark.Value, pairs bool) error {
	iterable, isIterable := value.(starlark.Iterable)
	if !isIterable {
		return nil
	}
	_, isDict := value.(*starlark.Dict)
	for item := range starlark.Elements(iterable) {
		if pairs && !isDict && length(item) == 2 {
			item = append(appendParts(nil, item), starlark.None)[0]
		}
		if err := p.key(item); err != nil {
			return err
		}
	}
	return nil
}
