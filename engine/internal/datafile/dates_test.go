package datafile

import (
	"strings"
	"testing"
	"time"
)

// readTimes reads the cells as a timestamp column, and returns them in UTC or else the problem.
func readTimes(order string, cells ...string) string {
	content := "id;when\n"
	for _, cell := range cells {
		content += "1;" + cell + "\n"
	}
	table, err := Read("f.csv", content, Options{TimestampColumn: "When", DateOrder: order})
	if err != nil {
		return err.Error()
	}
	var times []string
	for i := range table.Len() {
		times = append(times, time.UnixMilli(table.Row(i).Timestamp).UTC().Format("2006-01-02 15:04:05.999"))
	}
	return strings.Join(times, ", ")
}

func TestSpellingsOfOneTime(t *testing.T) {
	for want, cells := range map[string][]string{
		"2026-12-31 14:05:00": {
			"2026-12-31T14:05:00Z", "2026-12-31 14:05", "2026-12-31T19:05:00+05:00", "2026-12-31 09:05:00 -0500",
			"2026-12-31 19:05:00+05", "20261231T140500Z", "2026/12/31 14:05:00 UTC", "31.12.2026 14:05", "31.12.26, 14:05",
			"12/31/2026 2:05 PM", "12/31/26 2:05:00\u202fpm", "31/12/2026 14:05", "31-Dec-26 14:05", "Dec 31, 2026 2:05PM",
			"Thu, 31 Dec 2026 14:05:00 GMT", "December 31st, 2026 at 14:05", "31 декабря 2026 г. 14:05",
			"2026-yil 31-dekabr 14:05", "1798725900", "1798725900000", "1798725900000000", " 1798725900.0 ",
		},
		"2026-12-31 14:05:00.25": {"2026-12-31T14:05:00.250999Z", "31.12.2026 14:05:00,25", "1798725900.25"},
		"2026-02-01 00:00:00":    {"2026-02-01", "20260201", "01.02.2026", "1 Feb 2026", "Feb 1 2026 12:00 AM"},
	} {
		for _, cell := range cells {
			if got := readTimes("", cell); got != want {
				t.Errorf("%s: got %s, want %s", cell, got, want)
			}
		}
	}
}

func TestDayAndMonthAreNeverGuessed(t *testing.T) {
	for _, test := range []struct{ order, cells, want string }{
		{"", "01/01/2026 01/02/2026", "Line 3: in 01/02/2026 either the day or the month could come first"},
		{"dmy", "01/02/2026", "2026-02-01"},
		{"mdy", "01/02/2026", "2026-01-02"},
		{"", "01/02/2026 13/02/2026", "2026-02-01 00:00:00, 2026-02-13"},
		{"", "01/02/2026 01/13/2026", "2026-01-02 00:00:00, 2026-01-13"},
		{"", "13/01/2026 01/13/2026", "Line 3: 01/13/2026 has its day and month in another order"},
		{"ymd", "2026-01-01", "There is no date order ymd"},
		{"", "2026-02-30", "Line 2: 2026-02-30 is not a date"},
		{"", "14:05", "is not a date"},
		{"", "1969-12-31", "is not a date from 1970 on"},
		{"", "46387,5", "is a number, but not epoch"},
		{"", "1.79873E+12", "is a number, but not epoch"},
	} {
		if got := readTimes(test.order, strings.Fields(test.cells)...); !strings.Contains(got, test.want) {
			t.Errorf("%s (%s): got %s, want %s", test.cells, test.order, got, test.want)
		}
	}
}

func TestAnEmptyTimeIsLeftToTheProducer(t *testing.T) {
	table, err := Read("f.csv", "id,time\n1,\n", Options{TimestampColumn: "time"})
	if err != nil || table.Row(0).Timestamp != noTimestamp {
		t.Errorf("got %+v, %v", table, err)
	}
}

func TestParseTime(t *testing.T) {
	const newYear = 1_798_761_600_000
	for value, want := range map[string]int64{
		"2027-01-01": newYear, "2027-01-01T00:00:00.001": newYear + 1, "2027-01-01T05:00+05:00": newYear,
		"2026-12-31 23:59:59Z": newYear - 1000, "1798761600000": newYear, "0": 0,
	} {
		if got, err := ParseTime(value); err != nil || got.Millis() != want {
			t.Errorf("%s: got %d, %v", value, got.Millis(), err)
		}
	}
	for _, value := range []string{"", "-5", "tomorrow", "01.02.2027", "2027-01-01T25:00", "2027-01-01T00:00 MSK", "1969-12-31", "9223372036854775807"} {
		if got, err := ParseTime(value); err == nil {
			t.Errorf("%q was read as %v", value, got.UTC())
		}
	}
}
