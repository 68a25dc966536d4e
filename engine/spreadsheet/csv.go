// Package spreadsheet writes CSV that a spreadsheet opens as the text that it is. Reading such files is left to the
// engine's data files.
package spreadsheet

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// MediaType goes with a download.
	MediaType = "text/csv;charset=utf-8"
	// ByteOrderMark starts a file. Without it Excel reads UTF-8 as the system's code page.
	ByteOrderMark = "\ufeff"

	// formulaStarts includes the full-width forms, which East Asian editions of Excel accept.
	formulaStarts = "=+-@＝＋－＠"
	// cellBreaks start a new cell in a spreadsheet that expects another separator, whatever the quotes say.
	cellBreaks = ";\t\r\n"
)

// CSV writes a whole file.
func CSV(rows [][]string) []byte {
	out := []byte(ByteOrderMark)
	for _, row := range rows {
		out = AppendRow(out, row...)
	}
	return out
}

// AppendRow writes one row. What a spreadsheet would take for a formula gets an apostrophe in front.
func AppendRow(out []byte, cells ...string) []byte {
	for i, cell := range cells {
		if i > 0 {
			out = append(out, ',')
		}
		cell = defuse(strings.ToValidUTF8(cell, "\ufffd"))
		if strings.ContainsAny(cell, `",`+cellBreaks) {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		out = append(out, cell...)
	}
	return append(out, "\r\n"...)
}

func defuse(cell string) string {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(cell, unicode.IsSpace))
	if !strings.ContainsRune(formulaStarts, first) && !strings.ContainsAny(cell, cellBreaks) || isNegativeNumber(cell) {
		return cell
	}
	var out strings.Builder
	atStart := true
	for _, r := range cell {
		if atStart && strings.ContainsRune(formulaStarts, r) {
			out.WriteByte('\'')
		}
		out.WriteRune(r)
		atStart = strings.ContainsRune(cellBreaks, r) || atStart && unicode.IsSpace(r)
	}
	return out.String()
}

func isNegativeNumber(cell string) bool {
	return len(cell) > 1 && cell[0] == '-' && strings.Trim(cell[1:], "0123456789.") == ""
}
