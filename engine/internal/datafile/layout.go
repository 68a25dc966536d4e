package datafile

import (
	"encoding/csv"
	"slices"
	"strings"
	"unicode/utf8"
)

// layout is how a table is laid out in its file, judged from its first rows.
type layout struct {
	separator rune
	spaced    bool       // a space follows every separator, as people type
	rows      [][]string // the first rows that hold anything
	width     int        // how many columns most of them fill
	header    int        // which of them names the columns; those above it are a title
}

const (
	sampleRows  = 60
	sampleBytes = megabyte
)

// findLayout tries each separator, unless Excel's sep= line names one, and returns the text without that line.
func findLayout(content string) (layout, string) {
	separators := []rune{'\t', ';', ',', '|'}
	first, _, _ := strings.Cut(content, "\n")
	if named, isHint := strings.CutPrefix(strings.ToLower(strings.TrimLeft(first, `"`)), "sep="); isHint {
		if separator, _ := utf8.DecodeRuneInString(named); slices.Contains(separators, separator) {
			separators = []rune{separator}
		}
		content = content[len(first):] // the line break stays, so that line numbers do
	}
	var best layout
	bestScore := -1
	for _, separator := range separators {
		candidate := layout{separator: separator}
		candidate.sample(content)
		if score := candidate.score(); score > bestScore {
			best, bestScore = candidate, score
		}
	}
	if best.width > 1 && !slices.ContainsFunc(best.rows[best.header][1:], func(name string) bool {
		return !strings.HasPrefix(name, " ")
	}) && best.separator != '\t' {
		best.spaced = true
		best.sample(content)
	}
	return best, content
}

func (l *layout) reader(content string) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(content))
	reader.Comma, reader.TrimLeadingSpace, reader.FieldsPerRecord = l.separator, l.spaced, -1
	return reader
}

func (l *layout) sample(content string) {
	reader := l.reader(content[:min(len(content), sampleBytes)])
	reader.LazyQuotes = true
	l.rows, l.width, l.header = nil, 0, 0
	rowsOfWidth := map[int]int{}
	for len(l.rows) < sampleRows {
		row, err := reader.Read()
		if err != nil {
			break
		}
		width := extent(row)
		if width == 0 {
			continue
		}
		l.rows = append(l.rows, row)
		rowsOfWidth[width]++
		if most := rowsOfWidth[l.width]; rowsOfWidth[width] > most || rowsOfWidth[width] == most && width > l.width {
			l.width = width
		}
	}
	if l.rows == nil {
		return
	}
	// A title is narrower than the table. So is a header that forgot a name, but then the next row holds values.
	l.header = slices.IndexFunc(l.rows, func(row []string) bool { return extent(row) >= l.width })
	if l.header > 0 && slices.ContainsFunc(l.rows[l.header], isData) && !slices.ContainsFunc(l.rows[l.header-1], isValue) {
		l.header--
	}
}

// score is higher the better the separator explains the rows: a header of names, and rows of the same length.
func (l *layout) score() int {
	if l.rows == nil {
		return 0
	}
	header := l.rows[l.header]
	if len(header) < 2 {
		return 1
	}
	alike := 0
	for _, row := range l.rows[l.header:] {
		if len(row) > 1 && extent(row) <= len(header) {
			alike++
		}
	}
	// Among equals the wider table wins: "id,name;surname,age" has three columns.
	return 1 + alike*sampleBytes + extent(header)
}

// lacksHeader reports whether the supposed header has numbers and dates just where the next row has them.
func (l *layout) lacksHeader() bool {
	header := l.rows[l.header]
	if !slices.ContainsFunc(header, isData) {
		return false
	}
	return l.header+1 == len(l.rows) ||
		slices.EqualFunc(header, l.rows[l.header+1], func(a, b string) bool { return isValue(a) == isValue(b) })
}

// extent is the length of a row without the empty cells at its end.
func extent(row []string) int {
	width := len(row)
	for width > 0 && strings.TrimSpace(row[width-1]) == "" {
		width--
	}
	return width
}

// isValue reports whether a cell is a number or a date, and so hardly the name of a column.
func isValue(cell string) bool {
	return strings.ContainsAny(cell, digits) && strings.Trim(cell, digits+" .,:/+-TZ") == ""
}

// isData is isValue less the years, which do head columns.
func isData(cell string) bool {
	isYear := len(cell) == len("2027") && (strings.HasPrefix(cell, "19") || strings.HasPrefix(cell, "20"))
	return isValue(cell) && !isYear
}

// hasUnitsRow reports whether the row under the header goes on describing the columns: it has gaps, and a word above a
// column that otherwise holds only numbers or dates, but no number of its own.
func (l *layout) hasUnitsRow() bool {
	rows := l.rows[l.header+1:]
	if len(rows) < 3 || slices.ContainsFunc(rows[0], isValue) || !slices.Contains(rows[0], "") {
		return false
	}
	for place, cell := range rows[0] {
		lacksValue := func(row []string) bool { return place >= len(row) || !isValue(row[place]) }
		if cell != "" && !slices.ContainsFunc(rows[1:], lacksValue) {
			return true
		}
	}
	return false
}

var totalWords = []string{"total", "totals", "grand total", "sum", "итого", "итог", "общий итог", "всего", "jami", "жами"}

// isTotal reports whether a row starts with a word such as Total and has gaps, as the sum under a table does.
func isTotal(row []string) bool {
	first := slices.IndexFunc(row, func(cell string) bool { return cell != "" })
	return first >= 0 && slices.Contains(totalWords, strings.ToLower(strings.Trim(row[first], " :"))) &&
		(len(row) <= 2 || slices.Contains(row, ""))
}
