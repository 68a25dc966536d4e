// Package datafile turns a CSV, TSV or JSON Lines file into records, taking files as spreadsheets really save them.
// Where a file could mean two things it is refused, with the line, the value and the remedy.
//
// It is given the bytes of a file; where files are kept, and sending the records, is left to others.
package datafile

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

const (
	megabyte = 1 << 20
	// MaxBytes is the largest file that is read.
	MaxBytes = 50 * megabyte
	// maxRecordBytes bounds the records, which repeat the column names in every row and so outgrow their file.
	maxRecordBytes = 4 * MaxBytes
	// maxColumns is as many as a spreadsheet can hold.
	maxColumns = 16384
)

// noTimestamp is Kafka's mark for a record that the producer stamps when it sends it.
const noTimestamp = -1

// Options say how to read a file. Their zero value reads Unicode text into records without keys or timestamps.
type Options struct {
	KeyColumn       string // in any letter case
	TimestampColumn string // in any letter case; a row with this cell empty is stamped when it is sent
	Encoding        string // one of Encodings
	DateOrder       string // one of DateOrders, for dates such as 01/02/2027
}

// Table is the records of a file, one for each row.
type Table struct {
	sim.Frozen
	packed string // each row's key and then its value
	rows   []rowEnd
}

type rowEnd struct {
	timestamp  int64
	key, value uint32 // where they end in packed
	hasKey     bool
}

// Len is the number of rows.
func (t *Table) Len() int { return len(t.rows) }

// MemoryBytes is roughly what the table occupies.
func (t *Table) MemoryBytes() int {
	const rowEndBytes = 24
	return len(t.packed) + len(t.rows)*rowEndBytes
}

// Row returns a row as a record, without allocating. Its value is a JSON object, with a table's cells as strings.
func (t *Table) Row(index int) record.Record {
	var start uint32
	if index > 0 {
		start = t.rows[index-1].value
	}
	end := t.rows[index]
	return record.Record{
		Timestamp: end.timestamp,
		Key:       record.Bytes{Text: t.packed[start:end.key], Present: end.hasKey},
		Value:     record.Of(t.packed[end.key:end.value]),
	}
}

// source reads a file row by row.
type source interface {
	// next moves to the next row that holds anything, and reports whether there is one.
	next() (bool, error)
	// line is where the row starts in the file.
	line() int
	// position is how many bytes of the decoded text have been read, and how many it has.
	position() (read, size int64)
	// columns names the columns met so far.
	columns() []string
	// cell returns the row's text in one of those columns; only JSON has null and missing ones.
	cell(column string) record.Bytes
	appendJSON(out []byte) []byte
}

func open(name, content string, options Options) (source, error) {
	if len(content) > MaxBytes {
		return nil, text.M("datafile.too-large", text.N("limit", MaxBytes/megabyte))
	}
	content, err := decode(content, options.Encoding)
	if err != nil {
		return nil, err
	}
	if !strings.Contains(content, "\n") { // old Mac programs end lines with a carriage return alone
		content = strings.ReplaceAll(content, "\r", "\n")
	}
	if slices.Contains([]string{".json", ".jsonl", ".ndjson"}, strings.ToLower(path.Ext(name))) || startsLikeJSON(content) {
		return openJSON(content), nil
	}
	return openDelimited(content)
}

// inFile puts the file's name in front of a problem.
func inFile(name string, err error) error {
	return text.M("datafile.in-file", text.S("file", name), text.Sub("problem", text.Of(err)))
}

// column finds the column that a user named.
type column struct {
	wanted string
	name   string // as the file spells it
	seen   int    // how many of the file's columns have been compared
}

func (c *column) cell(rows source) record.Bytes {
	if c.wanted == "" {
		return record.Null
	}
	for names := rows.columns(); c.seen < len(names); c.seen++ {
		if name := names[c.seen]; name == c.wanted || c.name == "" && strings.EqualFold(name, strings.TrimSpace(c.wanted)) {
			c.name = name
		}
	}
	if c.name == "" {
		return record.Null
	}
	return rows.cell(c.name)
}

func (c *column) missing(rows source) error {
	if c.wanted == "" || c.name != "" {
		return nil
	}
	problem := text.M("datafile.no-column", text.S("name", c.wanted),
		text.S("columns", shorten(strings.Join(rows.columns(), ", "))))
	return text.Suggest(problem, c.wanted, rows.columns())
}

// shorten keeps a message readable whatever the file holds.
func shorten(value string) string {
	const longest = 200
	return text.Clipped(value, longest)
}

// Preview is the start of a file, for choosing its key and timestamp columns.
type Preview struct {
	Columns []string
	Rows    [][]string // a cell for each column
}

// ReadPreview reads the columns and at most count rows. Of the options it needs only the encoding.
func ReadPreview(name, content string, options Options, count int) (Preview, error) {
	// Decoding all of a large file would take longer than a preview should. Only enormous rows need it.
	if end := 2 * sampleBytes; end < len(content) && len(content) <= MaxBytes {
		for end > sampleBytes && !utf8.RuneStart(content[end]) {
			end--
		}
		if preview, err := readPreview(name, content[:end], options, count+1); err == nil && len(preview.Rows) > count {
			preview.Rows = preview.Rows[:count]
			return preview, nil
		}
	}
	return readPreview(name, content, options, count)
}

func readPreview(name, content string, options Options, count int) (Preview, error) {
	rows, err := open(name, content, options)
	var preview Preview
	for err == nil && len(preview.Rows) < count {
		var more bool
		if more, err = rows.next(); !more {
			break
		}
		var cells []string
		for _, column := range rows.columns() {
			cells = append(cells, shorten(rows.cell(column).Text))
		}
		preview.Rows = append(preview.Rows, cells)
	}
	if err == nil && preview.Rows == nil {
		err = text.M("datafile.no-rows")
	}
	if err != nil {
		return Preview{}, inFile(name, err)
	}
	preview.Columns = rows.columns()
	for i, cells := range preview.Rows { // a later row of JSON can bring new columns
		preview.Rows[i] = append(cells, make([]string, len(preview.Columns)-len(cells))...)
	}
	return preview, nil
}
