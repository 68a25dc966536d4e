package query

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/observer"
)

const (
	noneText = "-"
	// shortLength is how much of a long list goes into a message or beside a goal.
	shortLength = 200
)

// Value is the answer to a query. A list of offsets stays as ranges until it has to be printed, so that testing it
// after every instant is cheap.
type Value struct {
	text    string
	offsets []observer.Range
}

var none = Value{text: noneText}

func number[N ~int | ~int32 | ~int64](n N) Value { return Value{text: strconv.FormatInt(int64(n), 10)} }

func numberIf[N ~int | ~int32 | ~int64](n N, known bool) Value {
	if !known {
		return none
	}
	return number(n)
}

func word(s string) Value { return Value{text: cmp.Or(s, noneText)} }

func list[T any](items []T, format func(T) string) Value {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = format(item)
	}
	return word(strings.Join(words, ","))
}

func brokerList(ids []int32) Value {
	return list(ids, func(id int32) string { return strconv.Itoa(int(id)) })
}

func offsetList(ranges []observer.Range) Value {
	switch observer.Ranges(ranges).Count() {
	case 0:
		return none
	case 1:
		return Value{text: Value{offsets: ranges}.String()}
	default:
		return Value{offsets: ranges}
	}
}

func (v Value) String() string { return v.upTo(-1) }

// Short is the value, cut off if it is long.
func (v Value) Short() string {
	if start := v.upTo(shortLength); len(start) > shortLength {
		return strings.ToValidUTF8(start[:shortLength], "") + "…"
	}
	return v.String()
}

// upTo may stop once the text is longer than a limit that is not negative.
func (v Value) upTo(limit int) string {
	if v.offsets == nil {
		return v.text
	}
	var out []byte
	for _, offsets := range v.offsets {
		for offset := offsets.From; offset < offsets.To; offset++ {
			if len(out) > 0 {
				out = append(out, ',')
			}
			if out = strconv.AppendInt(out, offset, 10); limit >= 0 && len(out) > limit {
				return string(out)
			}
		}
	}
	return string(out)
}

// equals holds for 2.50 and 2.5 too.
func (v Value) equals(operand string) bool {
	order, comparable := v.compare(operand)
	return comparable && order == 0 || v.upTo(len(operand)) == operand
}

func (v Value) contains(item string) bool {
	if v.offsets == nil {
		return v.text != noneText && slices.Contains(strings.Split(v.text, ","), item)
	}
	offset, err := strconv.ParseInt(item, 10, 64)
	return err == nil && slices.ContainsFunc(v.offsets, func(r observer.Range) bool { return r.From <= offset && offset < r.To })
}

func (v Value) compare(operand string) (order int, comparable bool) {
	if !isNumber(v.text) || !isNumber(operand) {
		return 0, false
	}
	a, errA := strconv.ParseInt(v.text, 10, 64)
	b, errB := strconv.ParseInt(operand, 10, 64)
	if errA == nil && errB == nil {
		return cmp.Compare(a, b), true
	}
	var x, y big.Rat
	x.SetString(v.text)
	y.SetString(operand)
	return x.Cmp(&y), true
}

// isNumber accepts digits with an optional minus sign and fraction.
func isNumber(s string) bool {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(s, "-"), ".")
	return whole != "" && strings.Trim(whole, "0123456789") == "" && strings.Trim(fraction, "0123456789") == ""
}
