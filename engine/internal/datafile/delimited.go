package datafile

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/text"
)

// delimited reads a table whose cells are parted by commas, semicolons, tabs or bars.
type delimited struct {
	layout
	content string
	csv     *csv.Reader
	read    int // records taken from csv

	headerRow []string
	names     []string // of the columns that have a name or have held something
	places    []int    // where each of them is in a row
	labels    []string // each name as JSON, with its colon
	placeOf   map[string]int
	unnamed   []int // places of columns without a name that have been empty so far
	row       []string
	totalLine int // of the row, if it looks like a sum; as the last row it would be counted as one more event
}

func openDelimited(content string) (source, error) {
	d := &delimited{placeOf: map[string]int{}}
	if d.layout, d.content = findLayout(content); d.rows == nil {
		return nil, text.M("datafile.no-rows")
	}
	d.csv = d.reader(d.content)
	d.csv.ReuseRecord, d.csv.LazyQuotes = true, true // a title may hold any quotes
	for i := range d.header + 1 {
		if i == d.header {
			d.csv.LazyQuotes = false
		}
		if more, err := d.nextFilled(); !more {
			return nil, cmp.Or(err, error(text.M("datafile.no-rows")))
		}
	}
	if len(d.row) > maxColumns {
		return nil, text.M("datafile.too-many-columns", text.N("limit", maxColumns))
	}
	if d.lacksHeader() {
		return nil, text.M("datafile.no-header", text.N("line", d.line()))
	}
	if d.hasUnitsRow() {
		return nil, text.M("datafile.units-row", text.N("line", d.line()))
	}
	d.headerRow = slices.Clone(d.row)
	for place, name := range d.headerRow {
		if name = strings.TrimSpace(name); name == "" {
			d.unnamed = append(d.unnamed, place)
		} else if err := d.addColumn(name, place); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *delimited) addColumn(name string, place int) error {
	if _, taken := d.placeOf[name]; taken {
		return text.M("datafile.column-twice", text.S("name", shorten(name)))
	}
	d.placeOf[name] = place
	d.names, d.places = append(d.names, name), append(d.places, place)
	d.labels = append(d.labels, string(AppendJSONString(nil, name))+":")
	return nil
}

// nextFilled reads past empty rows.
func (d *delimited) nextFilled() (bool, error) {
	for {
		row, err := d.csv.Read()
		if errors.Is(err, csv.ErrBareQuote) {
			row, err = d.rereadLazily()
		}
		if errors.Is(err, io.EOF) {
			return false, nil
		}
		if broken, is := errors.AsType[*csv.ParseError](err); is {
			return false, text.M("datafile.open-quote", text.N("line", broken.StartLine))
		}
		d.row = row
		d.read++
		// Read lazily, a quote that is never closed takes in the lines that follow.
		if d.csv.LazyQuotes && slices.ContainsFunc(row, d.swallowsRows) {
			return false, text.M("datafile.open-quote", text.N("line", d.line()))
		}
		if extent(row) > 0 {
			return true, nil
		}
	}
}

// rereadLazily starts again, once, allowing a quote inside a cell that is not quoted, as in 27" screen.
func (d *delimited) rereadLazily() (row []string, err error) {
	d.csv = d.reader(d.content)
	d.csv.ReuseRecord, d.csv.LazyQuotes = true, true
	for range d.read + 1 {
		row, err = d.csv.Read()
	}
	return row, err
}

func (d *delimited) swallowsRows(cell string) bool {
	return strings.Contains(cell, "\n") && strings.Count(cell, string(d.separator)) >= d.width-1
}

func (d *delimited) next() (bool, error) {
	more, err := d.nextFilled()
	for more && slices.Equal(d.row, d.headerRow) { // files that were joined repeat their header
		more, err = d.nextFilled()
	}
	if !more {
		if err == nil && d.totalLine > 0 {
			err = text.M("datafile.total-row", text.N("line", d.totalLine))
		}
		return false, err
	}
	if d.totalLine = 0; isTotal(d.row) {
		d.totalLine = d.line()
	}
	// Some programs leave out the empty cells at the end of a row; but a lone cell is a note, or a line cut in two.
	if filled := extent(d.row); filled > len(d.headerRow) || len(d.row) == 1 && len(d.names) > 2 {
		return false, text.M("datafile.row-width", text.N("line", d.line()), text.N("cells", filled),
			text.N("columns", len(d.headerRow)))
	}
	for i := 0; i < len(d.unnamed) && d.unnamed[i] < len(d.row); i++ {
		if place := d.unnamed[i]; strings.TrimSpace(d.row[place]) != "" {
			if err := d.addColumn("column"+strconv.Itoa(place+1), place); err != nil {
				return false, err
			}
			d.unnamed = slices.Delete(d.unnamed, i, i+1)
			i--
		}
	}
	return true, nil
}

func (d *delimited) line() int {
	line, _ := d.csv.FieldPos(0)
	return line
}

func (d *delimited) position() (read, size int64) { return d.csv.InputOffset(), int64(len(d.content)) }

func (d *delimited) columns() []string { return d.names }

func (d *delimited) cell(column string) record.Bytes { return record.Of(d.at(d.placeOf[column])) }

func (d *delimited) at(place int) string {
	if place >= len(d.row) {
		return ""
	}
	return d.row[place]
}

func (d *delimited) appendJSON(out []byte) []byte {
	out = append(out, '{')
	for i, place := range d.places {
		if i > 0 {
			out = append(out, ',')
		}
		out = AppendJSONString(append(out, d.labels[i]...), d.at(place))
	}
	return append(out, '}')
}

// AppendJSONString escapes no more than JSON requires, so that a learner sees the cell as it was typed.
func AppendJSONString(out []byte, value string) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	for i := range len(value) {
		switch c := value[i]; {
		case c == '"' || c == '\\':
			out = append(out, '\\', c)
		case c >= ' ':
			out = append(out, c)
		case c == '\n':
			out = append(out, `\n`...)
		case c == '\t':
			out = append(out, `\t`...)
		default:
			out = append(out, '\\', 'u', '0', '0', hex[c>>4], hex[c&0xf])
		}
	}
	return append(out, '"')
}
