package datafile

import (
	"bytes"
	"encoding/json"
	"strings"

	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/text"
)

// jsonLines reads JSON objects that follow one another: one a line, spread over lines, or inside one array.
type jsonLines struct {
	rest    string
	size    int
	inArray bool
	at      int // the line on which rest starts
	rowLine int

	compact bytes.Buffer
	row     string
	names   []string
	known   map[string]bool
	fields  []field
}

// field is a member of the row, with its value still in JSON.
type field struct{ name, value string }

const jsonSpace = " \t\r\n"

func startsLikeJSON(content string) bool {
	content = strings.TrimLeft(content, jsonSpace+"[")
	return strings.HasPrefix(content, "{") && strings.HasPrefix(strings.TrimLeft(content[1:], jsonSpace), `"`)
}

func openJSON(content string) source {
	j := &jsonLines{rest: content, size: len(content), at: 1, known: map[string]bool{}}
	j.skip(jsonSpace)
	if j.inArray = strings.HasPrefix(j.rest, "["); j.inArray {
		j.take(1)
	}
	return j
}

func (j *jsonLines) take(length int) string {
	taken := j.rest[:length]
	j.rest, j.at = j.rest[length:], j.at+strings.Count(taken, "\n")
	return taken
}

func (j *jsonLines) skip(characters string) {
	j.take(len(j.rest) - len(strings.TrimLeft(j.rest, characters)))
}

func (j *jsonLines) next() (bool, error) {
	j.skip(jsonSpace + ",")
	if j.inArray && strings.HasPrefix(j.rest, "]") {
		j.inArray = false
		j.take(1)
		j.skip(jsonSpace)
	}
	j.rowLine = j.at
	switch {
	case j.rest == "" && !j.inArray:
		return false, nil
	case j.rest == "":
		return false, text.M("datafile.json-cut-off")
	case j.rest[0] != '{':
		start, _, _ := strings.Cut(j.rest, "\n")
		return false, text.M("datafile.not-an-object", text.N("line", j.at), text.S("value", shorten(strings.TrimSpace(start))))
	}
	j.compact.Reset()
	if err := json.Compact(&j.compact, []byte(j.take(valueLength(j.rest)))); err != nil {
		return false, text.M("datafile.bad-json", text.N("line", j.rowLine), text.S("cause", err.Error()))
	}
	j.row = j.compact.String()
	return true, j.splitFields()
}

// splitFields finds the members of the row, which is valid JSON without spaces.
func (j *jsonLines) splitFields() error {
	j.fields = j.fields[:0]
	for rest := j.row[1:]; len(rest) > 1; {
		nameEnd := valueLength(rest)
		valueEnd := nameEnd + 1 + valueLength(rest[nameEnd+1:])
		name := unquote(rest[:nameEnd])
		j.fields = append(j.fields, field{name, rest[nameEnd+1 : valueEnd]})
		rest = rest[valueEnd+1:]
		if !j.known[name] {
			if len(j.names) == maxColumns {
				return text.M("datafile.too-many-columns", text.N("limit", maxColumns))
			}
			j.known[name] = true
			j.names = append(j.names, name)
		}
	}
	return nil
}

// valueLength is where the JSON value at the start of source ends, judging by quotes and brackets alone.
func valueLength(source string) int {
	depth, quoted := 0, false
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case quoted && c == '\\':
			i++
			continue
		case c == '"':
			quoted = !quoted
		case quoted:
			continue
		case c == '{' || c == '[':
			depth++
		case depth == 0 && (c == ',' || c == '}'):
			return i
		case c == '}' || c == ']':
			depth--
		default:
			continue
		}
		if depth == 0 && !quoted {
			return i + 1
		}
	}
	return len(source)
}

// unquote returns the text of a valid JSON string.
func unquote(quoted string) string {
	var plain string
	if !strings.Contains(quoted, `\`) || json.Unmarshal([]byte(quoted), &plain) != nil {
		return quoted[1 : len(quoted)-1]
	}
	return plain
}

func (j *jsonLines) line() int { return j.rowLine }

func (j *jsonLines) position() (read, size int64) { return int64(j.size - len(j.rest)), int64(j.size) }

func (j *jsonLines) columns() []string { return j.names }

// cell returns a string's text, and any other value as it is written. A row that spells the name in another letter case
// than the first did still counts.
func (j *jsonLines) cell(column string) record.Bytes {
	value := "null"
	for _, field := range j.fields {
		if field.name == column || value == "null" && strings.EqualFold(field.name, column) {
			value = field.value
		}
	}
	switch {
	case value == "null":
		return record.Null
	case value[0] == '"':
		return record.Of(unquote(value))
	default:
		return record.Of(value)
	}
}

func (j *jsonLines) appendJSON(out []byte) []byte { return append(out, j.row...) }
