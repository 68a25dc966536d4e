package datafile

import (
	"cmp"
	"strings"

	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// Reading is a table that is worked out bit by bit. What it comes to depends only on the file and the options, not on
// how far it has been taken or by whom, so copies of the world may share it.
type Reading struct {
	sim.Frozen
	name, content string
	options       Options

	rows           source
	times          *timeColumn
	key, timestamp column
	packed         strings.Builder
	value          []byte

	table Table
	ended bool
	err   error
}

// NewReading reads nothing yet. The name only serves messages, and says that a .json or .jsonl file is JSON.
func NewReading(name, content string, options Options) *Reading {
	return &Reading{
		name: name, content: content, options: options,
		key: column{wanted: options.KeyColumn}, timestamp: column{wanted: options.TimestampColumn},
	}
}

// Read turns a whole file into records.
func Read(name, content string, options Options) (*Table, error) {
	return NewReading(name, content, options).Table()
}

// Reach reads on until done parts in total of the file are behind it.
func (r *Reading) Reach(done, total int64) {
	if r.rows == nil && r.err == nil {
		if r.times, r.err = newTimeColumn(r.options.DateOrder); r.err == nil {
			r.rows, r.err = open(r.name, r.content, r.options)
		}
	}
	for r.err == nil && !r.ended {
		if read, size := r.rows.position(); read*total > size*done {
			return
		}
		r.err = r.readRow()
	}
}

// Table reads the rest, and gives the records.
func (r *Reading) Table() (*Table, error) {
	if r.Reach(1, 1); r.err != nil {
		return nil, inFile(r.name, r.err)
	}
	table := r.table // which does not hold on to the reader
	return &table, nil
}

func (r *Reading) readRow() error {
	more, err := r.rows.next()
	if err != nil {
		return err
	}
	if !more {
		return r.end()
	}
	key := r.key.cell(r.rows)
	r.value = r.rows.appendJSON(r.value[:0])
	if r.packed.Len()+len(r.value) > maxRecordBytes {
		return text.M("datafile.too-many-records", text.N("limit", maxRecordBytes/megabyte))
	}
	r.packed.Grow(len(key.Text) + len(r.value))
	r.packed.WriteString(key.Text)
	end := rowEnd{key: uint32(r.packed.Len()), hasKey: key.Present}
	r.packed.Write(r.value)
	end.value = uint32(r.packed.Len())
	end.timestamp, err = r.times.read(r.timestamp.cell(r.rows).Text, len(r.table.rows), r.rows.line())
	r.table.rows = append(r.table.rows, end)
	return err
}

func (r *Reading) end() error {
	if r.ended = true; len(r.table.rows) == 0 {
		return text.M("datafile.no-rows")
	}
	r.table.packed = strings.Clone(r.packed.String()) // without the builder's spare room
	r.packed.Reset()
	return cmp.Or(r.key.missing(r.rows), r.timestamp.missing(r.rows), r.times.settle(r.table.rows))
}
