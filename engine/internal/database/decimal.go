package database

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// MaxDigits bounds the length of a number, and its exponent.
const MaxDigits = 100

// Decimal is an exact number: units divided by ten to the power of scale.
type Decimal struct {
	units big.Int
	scale int
}

// spreadsheetForm is a number as Russian and Uzbek spreadsheets save it: spaces between thousands, a decimal comma.
// ambiguousForm could as well be an English thousand.
var (
	spreadsheetForm = regexp.MustCompile(`^[+-]?(\d+|\d{1,3}([ \x{a0}\x{202f}]\d{3})+)([.,]\d+)?$`)
	ambiguousForm   = regexp.MustCompile(`^[+-]?[1-9]\d{0,2},\d{3}$`)
	toPlainForm     = strings.NewReplacer(",", ".", " ", "", "\u00a0", "", "\u202f", "")
)

// ParseDecimal reads a number such as 12, -0.50, 1.5e3 or 1 200,5. It refuses 1,234, which can be read two ways.
func ParseDecimal(number string) (*Decimal, bool) {
	number = strings.TrimSpace(number)
	if strings.ContainsAny(number, ", \u00a0\u202f") && spreadsheetForm.MatchString(number) && !ambiguousForm.MatchString(number) {
		number = toPlainForm.Replace(number)
	}
	mantissa, exponent := number, 0
	if at := strings.IndexAny(number, "eE"); at >= 0 {
		var err error
		if exponent, err = strconv.Atoi(number[at+1:]); err != nil || exponent > MaxDigits || exponent < -MaxDigits {
			return nil, false
		}
		mantissa = number[:at]
	}
	whole, fraction, _ := strings.Cut(mantissa, ".")
	if len(mantissa) > MaxDigits || strings.ContainsAny(fraction, "+-") {
		return nil, false
	}
	parsed := &Decimal{scale: len(fraction) - exponent}
	_, valid := parsed.units.SetString(whole+fraction, 10)
	return parsed, valid
}

// unitsAt is the number in a unit that is at least as fine as its own.
func (d *Decimal) unitsAt(scale int) *big.Int {
	if scale == d.scale {
		return &d.units
	}
	factor := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale-d.scale)), nil)
	return factor.Mul(factor, &d.units)
}

func (d *Decimal) add(other *Decimal) {
	scale := max(d.scale, other.scale)
	d.units.Add(d.unitsAt(scale), other.unitsAt(scale))
	d.scale = scale
}

// String has no exponent and no trailing zeros.
func (d *Decimal) String() string {
	scale := max(d.scale, 0)
	digits, negative := strings.CutPrefix(d.unitsAt(scale).String(), "-")
	digits = strings.Repeat("0", max(scale+1-len(digits), 0)) + digits
	point := len(digits) - scale
	number := strings.TrimSuffix(digits[:point]+"."+strings.TrimRight(digits[point:], "0"), ".")
	if negative {
		return "-" + number
	}
	return number
}
