package bundle

import (
	"slices"
	"strings"
)

// chunkBytes of compressed WebAssembly make one step of the progress bar.
const chunkBytes = 48 << 10

// payload gives the program as the pieces of text that static/loader.js unpacks.
func payload(options Options) ([]string, error) {
	wasm, err := compileWasm(options.Program)
	if err != nil {
		return nil, err
	}
	if wasm, err = joinSegments(wasm); err != nil {
		return nil, err
	}
	clearLineTables(wasm)
	how := thorough
	if options.Fast {
		how = hasty
	}
	packed, err := pack(wasm, how)
	if err != nil {
		return nil, err
	}
	var chunks []string
	for chunk := range slices.Chunk(packed, chunkBytes) {
		chunks = append(chunks, sevenBitText(chunk))
	}
	return chunks, nil
}

// actedOn are the characters that HTML would change or act on. static/loader.js has the same list.
const actedOn = "\x00\r<"

// sevenBitText writes data seven bits to a byte of UTF-8, which adds 14% where base64 adds 33%. One of actedOn goes
// with the seven bits after it into one character of two bytes, as its place in that list, counted from 1.
func sevenBitText(data []byte) string {
	var groups []byte
	var pending, count uint
	for _, b := range data {
		for pending, count = pending<<8|uint(b), count+8; count >= 7; count -= 7 {
			groups = append(groups, byte(pending>>(count-7))&0x7f)
		}
	}
	if count > 0 {
		groups = append(groups, byte(pending<<(7-count))&0x7f)
	}
	var text strings.Builder
	for i := 0; i < len(groups); i++ {
		switch place := rune(strings.IndexByte(actedOn, groups[i]) + 1); {
		case place == 0:
			text.WriteByte(groups[i])
		case i+1 == len(groups):
			text.WriteRune(alone<<7 | rune(groups[i]))
		default:
			i++
			text.WriteRune(place<<7 | rune(groups[i]))
		}
	}
	return text.String()
}

// alone takes the place of that number when nothing follows.
const alone = 4
