package datafile

import (
	"strconv"
	"strings"
	"time"

	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

const digits = "0123456789"

// lastMillis is the end of the year 9999, the last that ISO 8601 writes.
const lastMillis = 253_402_300_799_999

// ParseTime reads a time given as an argument: ISO 8601, in UTC unless it names an offset, or epoch milliseconds.
func ParseTime(value string) (sim.Time, error) {
	millis, ok := whole(value)
	if !ok {
		date, clock, hasClock := splitClock(value)
		day, err := time.Parse(time.DateOnly, date)
		millis, ok = day.UnixMilli()+clock, hasClock && err == nil
	}
	if !ok || millis < 0 || millis > lastMillis {
		return 0, text.M("datafile.not-a-time", text.S("value", shorten(value)))
	}
	return sim.AtMillis(millis), nil
}

// whole reads a number that is all digits.
func whole(value string) (int64, bool) {
	if value == "" || strings.TrimLeft(value, digits) != "" {
		return 0, false
	}
	number, err := strconv.ParseInt(value, 10, 64)
	return number, err == nil
}

// splitClock cuts the time of day, if there is one, off a date. The clock is in milliseconds from midnight UTC.
func splitClock(value string) (date string, clock int64, ok bool) {
	if len(value) >= len("20270101T000000") && value[8] == 'T' && !strings.ContainsAny(value[:15], ":-. ") {
		value = value[:4] + "-" + value[4:6] + "-" + value[6:11] + ":" + value[11:13] + ":" + value[13:]
	}
	colon := strings.IndexByte(value, ':')
	if colon < 0 {
		return value, 0, true
	}
	date = strings.TrimRight(value[:colon], digits)
	clock, ok = parseClock(value[len(date):])
	if before, found := strings.CutSuffix(date, "T"); found {
		return before, clock, ok
	}
	return strings.TrimRight(date, " ,"), clock, ok
}

// parseClock reads H:MM[:SS[.fff]], then AM or PM, then a zone.
func parseClock(value string) (int64, bool) {
	rest, valid := value, true
	number := func(limit int64) int64 {
		after := strings.TrimLeft(rest, digits)
		length := min(len(rest)-len(after), 2)
		n, ok := whole(rest[:length])
		rest, valid = rest[length:], valid && ok && n <= limit
		return n
	}
	take := func(word string) bool {
		found := len(rest) >= len(word) && strings.EqualFold(rest[:len(word)], word)
		if found {
			rest = rest[len(word):]
		}
		return found
	}
	skipSpace := func() { rest = strings.TrimSpace(rest) }

	hour := number(23)
	valid = valid && take(":")
	millis := number(59) * 60_000
	if take(":") {
		millis += number(59) * 1000
		if take(".") || take(",") {
			after := strings.TrimLeft(rest, digits)
			millis += thousandths(rest[:len(rest)-len(after)])
			rest = after
		}
	}
	skipSpace()
	if afternoon := take("PM"); afternoon || take("AM") {
		valid = valid && hour >= 1 && hour <= 12
		if hour %= 12; afternoon {
			hour += 12
		}
	}
	skipSpace()
	_ = take("Z") || take("UTC") || take("GMT")
	if west := take("-"); west || take("+") {
		offset := number(18) * 60
		if take(":") || rest != "" {
			offset += number(59)
		}
		if west {
			offset = -offset
		}
		millis -= offset * 60_000
	}
	return hour*3_600_000 + millis, valid && rest == ""
}

// thousandths reads the digits after a decimal point, dropping all but three.
func thousandths(fraction string) int64 {
	number, _ := whole((fraction + "000")[:3])
	return number
}
