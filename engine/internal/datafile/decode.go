package datafile

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kafkasandbox/engine/text"
)

// Encodings lists the values of --encoding. A byte-order mark overrules it.
var Encodings = []string{"utf-8", "windows-1251", "windows-1252", "koi8-r", "ibm866", "utf-16le", "utf-16be"}

// decoders go with Encodings. They are named one by one because the index of all encodings weighs half a megabyte.
var decoders = []encoding.Encoding{
	encoding.Nop, charmap.Windows1251, charmap.Windows1252, charmap.KOI8R, charmap.CodePage866,
	unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

func decode(content, name string) (string, error) {
	index := slices.Index(Encodings, strings.ToLower(cmp.Or(name, Encodings[0])))
	if index < 0 {
		problem := text.M("datafile.unknown-encoding", text.S("name", name), text.S("valid", strings.Join(Encodings, ", ")))
		return "", text.Suggest(problem, name, Encodings)
	}
	decoded, _, err := transform.String(unicode.BOMOverride(decoders[index].NewDecoder()), content)
	switch {
	case err != nil || strings.Contains(decoded, "\x00"):
		return "", text.M("datafile.not-text")
	case !utf8.ValidString(decoded):
		return "", text.M("datafile.not-unicode")
	}
	return decoded, nil
}
