package database

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func total(t *testing.T, numbers ...string) string {
	t.Helper()
	var db Database
	for _, number := range numbers {
		amount, valid := ParseDecimal(number)
		if !valid {
			t.Fatalf("%q was refused", number)
		}
		db.Add(amount)
	}
	return db.Total()
}

func TestTotalsAreExact(t *testing.T) {
	for numbers, want := range map[string]string{
		"": "0", "0.1 0.2": "0.3", "10.50 9.50": "20", "-0.05 0.01": "-0.04", "1.5e3 +2E-2": "1500.02", "1e3": "1000",
		".5 5.": "5.5", "-1 1": "0", "9223372036854775807 1": "9223372036854775808",
	} {
		if got := total(t, strings.Fields(numbers)...); got != want {
			t.Errorf("the sum of %q is %s, want %s", numbers, got, want)
		}
	}
}

func TestSpreadsheetNumbersAreRead(t *testing.T) {
	for number, want := range map[string]string{
		"12,5": "12.5", "0,125": "0.125", "1234,567": "1234.567", "-1 200,50": "-1200.5", "1\u00a0000\u202f000": "1000000", " 7 ": "7",
	} {
		if got := total(t, number); got != want {
			t.Errorf("%q is read as %s, want %s", number, got, want)
		}
	}
}

func TestTotalsAgreeWithFractions(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		numbers, want := make([]string, 5), new(big.Rat)
		for i := range numbers {
			numbers[i] = fmt.Sprintf("%d.%de%d", dice.IntN(2000)-1000, dice.IntN(1000), dice.IntN(9)-4)
			fraction, _ := new(big.Rat).SetString(numbers[i])
			want.Add(want, fraction)
		}
		if got, _ := new(big.Rat).SetString(total(t, numbers...)); got.Cmp(want) != 0 {
			t.Fatalf("the sum of %v is %v, want %v", numbers, got, want)
		}
	}
}

func TestWhatIsNotANumberIsRefused(t *testing.T) {
	for _, number := range []string{"", "-", ".", "1,234", "1,234.5", "1 00", "1,2,3", "1_000", "0x10", "NaN", ".-5", "1.2.3", "1e", "1e999", strings.Repeat("9", MaxDigits+1)} {
		if _, valid := ParseDecimal(number); valid {
			t.Errorf("%q was taken for a number", number)
		}
	}
}
