package datafile

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"kafkasandbox/engine/text"
)

// DateOrders lists the values of --date-order: day first, or month first.
var DateOrders = []string{"dmy", "mdy"}

const (
	dayFirst = iota
	monthFirst
	unknownOrder
	// impossible stands for a reading that gives no date, such as a thirteenth month.
	impossible = -1
)

// timeColumn reads the timestamp column. Whether 01/02/2027 is in January or February is told by the option, or by
// another row such as 13/02/2027; with neither, the file is refused.
type timeColumn struct {
	order   int
	pending []pendingRow // rows met while the order was unknown; they hold their day-first reading
	first   text.Message // the problem with the first of them
}

type pendingRow struct {
	row        int
	monthFirst int64
}

func newTimeColumn(order string) (*timeColumn, error) {
	if order == "" {
		return &timeColumn{order: unknownOrder}, nil
	}
	index := slices.Index(DateOrders, strings.ToLower(order))
	if index < 0 {
		return nil, text.M("datafile.unknown-date-order", text.S("name", order))
	}
	return &timeColumn{order: index}, nil
}

func (c *timeColumn) read(cell string, row, line int) (int64, error) {
	if cell = strings.TrimSpace(cell); cell == "" {
		return noTimestamp, nil
	}
	problem := func(id string) text.Message { return text.M(id, text.N("line", line), text.S("value", shorten(cell))) }
	readings := readTime(cell)
	switch {
	case readings[dayFirst] == readings[monthFirst] && readings[dayFirst] != impossible:
		return readings[dayFirst], nil
	case readings[dayFirst] == readings[monthFirst] && strings.Trim(cell, digits+".,E+") == "" && strings.Count(cell, ".") < 2:
		return 0, problem("datafile.number-for-time")
	case readings[dayFirst] == readings[monthFirst]:
		return 0, problem("datafile.bad-time")
	case c.order != unknownOrder:
	case readings[monthFirst] == impossible:
		c.order = dayFirst
	case readings[dayFirst] == impossible:
		c.order = monthFirst
	default:
		if c.pending == nil {
			c.first = problem("datafile.ambiguous-date")
		}
		c.pending = append(c.pending, pendingRow{row, readings[monthFirst]})
		return readings[dayFirst], nil
	}
	if readings[c.order] == impossible {
		return 0, problem("datafile.other-date-order")
	}
	return readings[c.order], nil
}

// settle corrects the rows that were read before the order was known.
func (c *timeColumn) settle(rows []rowEnd) error {
	if c.pending != nil && c.order == unknownOrder {
		return c.first
	}
	if c.order == monthFirst {
		for _, pending := range c.pending {
			rows[pending.row].timestamp = pending.monthFirst
		}
	}
	return nil
}

// readTime returns a cell's epoch milliseconds read day first and month first. Most spellings leave no choice.
func readTime(cell string) [2]int64 {
	if millis, ok := readEpoch(cell); ok {
		return [2]int64{millis, millis}
	}
	date, clock, ok := splitClock(cell)
	readings := readDate(date)
	for i, midnight := range readings {
		if !ok || midnight == impossible || midnight+clock < 0 {
			readings[i] = impossible
		} else {
			readings[i] += clock
		}
	}
	return readings
}

// readEpoch tells the unit from the number of digits, which works for all times from 2001 to 2286.
func readEpoch(cell string) (int64, bool) {
	before, fraction, _ := strings.Cut(strings.Replace(cell, ",", ".", 1), ".")
	number, ok := whole(before)
	if !ok || strings.Trim(fraction, digits) != "" {
		return 0, false
	}
	switch len(before) {
	case 10:
		return number*1000 + thousandths(fraction), true
	case 13:
		return number, true
	case 16:
		return number / 1000, true
	case 19:
		return number / 1_000_000, true
	}
	return 0, false
}

func readDate(date string) [2]int64 {
	if len(date) == len(time.DateOnly) && date[4] == '-' && date[7] == '-' { // most files, so it goes the short way
		iso := midnight(date[:4], date[5:7], date[8:])
		return [2]int64{iso, iso}
	}
	if _, compact := whole(date); compact && len(date) == len("20270101") {
		date = date[:4] + "-" + date[4:6] + "-" + date[6:]
	}
	numbers, month := make([]string, 0, 3), ""
	for word := range strings.FieldsFuncSeq(date, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-/.,", r) }) {
		if number := strings.TrimRight(word, "stndrh"); number != "" && strings.Trim(number, digits) == "" { // 1st, 22nd
			numbers = append(numbers, number)
		} else if named := monthNamed(word); named != "" && month == "" {
			month = named
		} else if !isFiller(word) {
			return [2]int64{impossible, impossible}
		}
	}
	only := int64(impossible)
	switch {
	case month != "" && len(numbers) == 2 && len(numbers[0]) == 4:
		only = midnight(numbers[0], month, numbers[1])
	case month != "" && len(numbers) == 2:
		only = midnight(numbers[1], month, numbers[0])
	case month != "" || len(numbers) != 3:
	case len(numbers[0]) == 4:
		only = midnight(numbers[0], numbers[1], numbers[2])
	case strings.Contains(date, "."): // everyone who writes dots puts the day first
		only = midnight(numbers[2], numbers[1], numbers[0])
	default:
		return [2]int64{midnight(numbers[2], numbers[1], numbers[0]), midnight(numbers[2], numbers[0], numbers[1])}
	}
	return [2]int64{only, only}
}

// monthBeginnings holds how each month's name starts in English, Russian and Uzbek.
var monthBeginnings = [...][]string{
	{"jan", "янв", "yan"}, {"feb", "фев", "fev"}, {"mar", "мар"}, {"apr", "апр"}, {"may", "май", "мая"},
	{"jun", "июн", "iyun"}, {"jul", "июл", "iyul"}, {"aug", "авг", "avg"}, {"sep", "сен", "sen"},
	{"oct", "окт", "okt"}, {"nov", "ноя", "noy"}, {"dec", "дек", "dek"},
}

// monthNamed returns the number of the month that a word names, or "".
func monthNamed(word string) string {
	word = strings.ToLower(word)
	for month, beginnings := range monthBeginnings {
		if slices.ContainsFunc(beginnings, func(beginning string) bool { return strings.HasPrefix(word, beginning) }) {
			return strconv.Itoa(month + 1)
		}
	}
	return ""
}

// isFiller knows the words that add nothing to a date: weekdays, "year" and "at".
func isFiller(word string) bool {
	word = strings.ToLower(word)
	return strings.HasSuffix(word, "day") ||
		slices.Contains([]string{"mon", "tue", "wed", "thu", "fri", "sat", "sun", "at", "г", "года", "в", "yil"}, word)
}

// midnight returns the start of a day in epoch milliseconds, if there is such a day from 1970 on.
func midnight(yearDigits, monthDigits, dayDigits string) int64 {
	year, _ := whole(yearDigits)
	month, _ := whole(monthDigits)
	day, _ := whole(dayDigits)
	if len(yearDigits) == 2 {
		year += 2000
		if year >= 2070 {
			year -= 100
		}
	}
	date := time.Date(int(year), time.Month(month), int(day), 0, 0, 0, 0, time.UTC)
	if year < 1970 || year > 9999 || int64(date.Month()) != month || int64(date.Day()) != day {
		return impossible
	}
	return date.UnixMilli()
}
