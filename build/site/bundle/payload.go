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

// sevenBitText writes data seven bits to a character, which adds 17% where base64 adds 33%. The three
// characters that HTML would change or act on are moved up by 128, so a reader keeps the low seven bits of each.
func sevenBitText(data []byte) string {
	var text strings.Builder
	write := func(bits uint) {
		character := rune(bits & 0x7f)
		if character == 0 || character == '\r' || character == '<' {
			character += 0x80
		}
		text.WriteRune(character)
	}
	var pending, count uint
	for _, b := range data {
		pending, count = pending<<8|uint(b), count+8
		for count >= 7 {
			count -= 7
			write(pending >> count)
		}
	}
	if count > 0 {
		write(pending << (7 - count))
	}
	return text.String()
}
