package command

import (
	"strings"
	"unicode/utf8"
)

// PrintTable prints rows in columns that are as wide as their widest cell.
func (c *Context) PrintTable(rows [][]string) {
	const gap = 2
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		last := len(row) - 1
		for i, cell := range row[:last] {
			out.WriteString(cell + strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell)+gap))
		}
		out.WriteString(row[last] + "\n")
	}
	c.Print(out.String())
}
