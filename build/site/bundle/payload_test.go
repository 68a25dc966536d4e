package bundle

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestSevenBitText(t *testing.T) {
	for data, want := range map[string]string{
		"":                             "",
		"\x83":                         "A@",           // 1000001 1 and padding
		"\x00\x35\xe0":                 "\u008d\u0180", // NUL with CR, and "<" with padding
		"\x82":                         "A\u0200",      // padding that is a NUL, alone
		"\xff\xff\xff\xff\xff\xff\xff": strings.Repeat("\x7f", 8),
	} {
		if got := sevenBitText([]byte(data)); got != want {
			t.Errorf("%q became %q, want %q", data, got, want)
		}
	}
	noise := make([]byte, 100_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it never fails
	if text := sevenBitText(noise); strings.ContainsAny(text, "\x00\r<") || len(text) > 114_300 {
		t.Errorf("100,000 bytes became %d, or hold a character that HTML acts on", len(text))
	}
}

func module(data ...byte) []byte {
	return slices.Concat([]byte("\x00asm\x01\x00\x00\x00"), []byte{10, 1, 0, dataSection, byte(len(data))}, data)
}

func TestNearSegmentsAreJoined(t *testing.T) {
	got, err := joinSegments(module(3,
		0, i32Const, 0xc3, 0, endOfCode, 1, 'b', // at 67
		0, i32Const, 0x80, 0x80, 1, endOfCode, 1, 'c', // at 16,384
		0, i32Const, 0xc0, 0, endOfCode, 1, 'a', // at 64
	))
	want := module(2,
		0, i32Const, 0xc0, 0, endOfCode, 4, 'a', 0, 0, 'b',
		0, i32Const, 0x80, 0x80, 1, endOfCode, 1, 'c',
	)
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %x, %v\nwant %x", got, err, want)
	}
}

func TestAnUnfamiliarModuleIsRefused(t *testing.T) {
	whole := module(1, 0, i32Const, 1, endOfCode, 1, 'a')
	for name, wasm := range map[string][]byte{
		"cut off": whole[:len(whole)-1],
		"passive": module(1, 1, 1, 'a'),
	} {
		if _, err := joinSegments(wasm); !errors.Is(err, errUnknownWasm) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
