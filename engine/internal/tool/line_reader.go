package tool

import (
	"regexp"
	"strings"

	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/settings"
)

var readerProperties = []string{
	"parse.key", "key.separator", "parse.headers", "headers.delimiter", "headers.separator", "headers.key.separator",
	"ignore.error", "null.marker",
}

// lineReader turns the console producer's lines into records: headers, key and value, in that order.
type lineReader struct {
	parseKey, parseHeaders, ignoreError bool
	keySeparator, headersDelimiter      string
	// headersSeparator is a regular expression.
	headersSeparator, headersKeySeparator string
	nullMarker                            record.Bytes
	lineNumber                            int64
}

func kafkaException(format string, values ...any) error {
	return thrown("KafkaException", format, values...)
}

func newLineReader(properties settings.Overrides) (lineReader, error) {
	properties = settings.Overrides{
		{Name: "key.separator", Value: "\t"}, {Name: "headers.delimiter", Value: "\t"},
		{Name: "headers.separator", Value: ","}, {Name: "headers.key.separator", Value: ":"},
	}.With(properties)
	value := func(name string) string { return valueOr(properties, name, "") }
	for _, pair := range [][2]string{
		{"headers.delimiter", "headers.separator"}, {"headers.delimiter", "headers.key.separator"},
		{"headers.separator", "headers.key.separator"}, {"null.marker", "key.separator"}, {"null.marker", "headers.separator"},
		{"null.marker", "headers.delimiter"}, {"null.marker", "headers.key.separator"},
	} {
		if first, isSet := properties.Get(pair[0]); isSet && first == value(pair[1]) {
			return lineReader{}, kafkaException("%s and %s may not be equal", pair[0], pair[1])
		}
	}
	reader := lineReader{
		parseKey: isTrue(value("parse.key")), parseHeaders: isTrue(value("parse.headers")), ignoreError: isTrue(value("ignore.error")),
		keySeparator: value("key.separator"), headersDelimiter: value("headers.delimiter"),
		headersSeparator: value("headers.separator"), headersKeySeparator: value("headers.key.separator"),
	}
	reader.nullMarker.Text, reader.nullMarker.Present = properties.Get("null.marker")
	if _, err := regexp.Compile(reader.headersSeparator); err != nil {
		return lineReader{}, illegalArgument("%s is an invalid regex.", reader.headersSeparator)
	}
	return reader, nil
}

func (r *lineReader) read(line string) (record.Record, error) {
	r.lineNumber++
	headers, rest, err := r.cut(r.parseHeaders, line, line, r.headersDelimiter, "headers delimiter")
	if err != nil {
		return record.Record{}, err
	}
	key, rest, err := r.cut(r.parseKey, line, rest, r.keySeparator, "key separator")
	if err != nil {
		return record.Record{}, err
	}
	made := record.Record{Timestamp: producer.NoTimestamp, Key: r.orNull(key), Value: r.orNull(record.Of(rest))}
	if r.orNull(headers).Present {
		made.Headers, err = r.readHeaders(headers.Text)
	}
	return made, err
}

// cut takes a field from the front of what remains of a line.
func (r *lineReader) cut(wanted bool, line, remaining, separator, name string) (field record.Bytes, rest string, err error) {
	if !wanted {
		return record.Null, remaining, nil
	}
	if before, after, found := strings.Cut(remaining, separator); found {
		return record.Of(before), after, nil
	}
	if !r.ignoreError {
		err = kafkaException("No %s found on line number %d: '%s'", name, r.lineNumber, line)
	}
	return record.Null, remaining, err
}

func (r *lineReader) orNull(field record.Bytes) record.Bytes {
	if field == r.nullMarker {
		return record.Null
	}
	return field
}

func (r *lineReader) readHeaders(field string) (record.Headers, error) {
	separator := r.headersSeparator
	if regexp.QuoteMeta(separator) != separator {
		// A line holds no line break, so one can stand in for whatever the expression matches.
		field, separator = regexp.MustCompile(separator).ReplaceAllLiteralString(field, "\n"), "\n"
	}
	var headers record.Headers
	for _, pair := range split(field, separator) {
		switch key, value, found := strings.Cut(pair, r.headersKeySeparator); {
		case !found && r.ignoreError:
			headers = headers.With(pair, record.Null)
		case !found:
			return headers, kafkaException("No header key separator found in pair '%s' on line number %d", pair, r.lineNumber)
		case record.Of(key) == r.nullMarker:
			return headers, kafkaException("Header keys should not be equal to the null marker '%s' as they can't be null", key)
		default:
			headers = headers.With(key, r.orNull(record.Of(value)))
		}
	}
	return headers, nil
}
