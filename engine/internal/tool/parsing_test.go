package tool

import (
	"reflect"
	"slices"
	"testing"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/settings"
)

func TestPropertiesFile(t *testing.T) {
	content := "\ufeff# comment\r\nacks=1\r\n  linger.ms : 5\n! another\nclient.id me\n\nkey.separator=\\t\n" +
		"list=a,\\\n    b\npath=c:\\\\dir\nodd\\=name=\\u00e9\nempty\nacks=all"
	want := map[string]string{
		"acks": "all", "linger.ms": "5", "client.id": "me", "key.separator": "\t", "list": "a,b", "path": `c:\dir`,
		"odd=name": "é", "empty": "",
	}
	got := map[string]string{}
	for _, property := range parseProperties(content) {
		got[property.Name] = property.Value
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAddConfig(t *testing.T) {
	got, err := parseAddConfig("cleanup.policy=[compact, delete], retention.ms = 5,empty=")
	want := settings.Overrides{{Name: "cleanup.policy", Value: "compact, delete"}, {Name: "retention.ms", Value: "5"}, {Name: "empty"}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, bad := range []string{"", "a", "a=b,c", "a=b=c", "a=[b,c"} {
		if _, err := parseAddConfig(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestDateTime(t *testing.T) {
	const newYear = 1_798_761_600_000
	for typed, want := range map[string]int64{
		"2027-01-01T00:00:00.000":       newYear,
		"2027-01-01T00:00:01.5":         newYear + 1005,
		"2027-01-01T00:00:00.250Z":      newYear + 250,
		"2027-01-01T05:00:00.000+05:00": newYear,
		"2026-12-31T19:00:00.000-0500":  newYear,
		"2027-01-01T01:00:00.000+01":    newYear,
	} {
		if got, err := parseDateTime(typed); got != want || err != nil {
			t.Errorf("%s: got %d, %v; want %d", typed, got, err, want)
		}
	}
	for _, bad := range []string{"2027-01-01", "2027-01-01T00:00:00", "2027-02-30T00:00:00.000", "2027-01-01T00:00:00.1000", "T"} {
		if _, err := parseDateTime(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestPartitionRule(t *testing.T) {
	for typed, want := range map[string][]int32{
		"t": {0, 1, 2, 3}, "t:": {0, 1, 2, 3}, "t:2": {2}, "t:1-3": {1, 2}, "t:2-": {2, 3}, "t:-2": {0, 1}, ":1": {1},
		"t.+": nil, "u|t:0": {0},
	} {
		rule, err := parsePartitionRule(typed)
		if err != nil {
			t.Fatal(err)
		}
		got := keep([]int32{0, 1, 2, 3}, func(n int32) bool { return rule.allows(protocol.TopicPartition{Topic: "t", Partition: n}) })
		if !slices.Equal(got, want) {
			t.Errorf("%s allows %v, want %v", typed, got, want)
		}
	}
	for _, bad := range []string{"t:x", "t:1:2", "t:1-2-3", "a)(b"} {
		if _, err := parsePartitionRule(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

// A line goes through the producer's reader and comes back through the consumer's formatter.
func TestLineReaderAndFormatter(t *testing.T) {
	format, err := newFormatter(defaultFormatter, parseKeyValues([]string{"print.headers=true", "print.key=TRUE", "key.separator=|", "null.literal=∅"}))
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		properties []string
		line, want string
	}{
		{nil, "k\tv", "NO_HEADERS|∅|k\tv\n"},
		{[]string{"parse.key=true"}, "k\tv\tw", "NO_HEADERS|k|v\tw\n"},
		{[]string{"parse.key=true", "key.separator=::"}, "::", "NO_HEADERS||\n"},
		{[]string{"parse.key=true", "null.marker=N"}, "N\tN", "NO_HEADERS|∅|∅\n"},
		{[]string{"parse.key=true", "ignore.error=true"}, "v", "NO_HEADERS|∅|v\n"},
		{[]string{"parse.headers=true", "parse.key=true", "null.marker=N"}, "a:1,b:N\tk\tv", "a:1,b:∅|k|v\n"},
		{[]string{"parse.headers=true", "headers.separator=[;/]"}, "a:1;b:2/c:\tv", "a:1,b:2,c:|∅|v\n"},
		{[]string{"parse.key=true"}, "v", "KafkaException: No key separator found on line number 1: 'v'"},
		{[]string{"parse.headers=true"}, "a\tv", "KafkaException: No header key separator found in pair 'a' on line number 1"},
		{[]string{"null.marker=,"}, "", "KafkaException: null.marker and headers.separator may not be equal"},
	} {
		var made record.Record
		reader, err := newLineReader(parseKeyValues(test.properties))
		if err == nil {
			made, err = reader.read(test.line)
		}
		got := string(format.appendRecord(nil, origin{}, &made))
		if err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("%v %q: got %q, want %q", test.properties, test.line, got, test.want)
		}
	}
}

func TestTableGrowsOnlyWhereKafkasDoes(t *testing.T) {
	view := table{columns: []column{growing("A", 2), fixed("B", 2), fixed("C", 0)}, rows: []row{{"A": "жёлт", "B": "long", "C": "c"}}}
	if got, want := view.String(), "A    B  C\nжёлт long c"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
