package spreadsheet

import (
	"encoding/csv"
	"strings"
	"testing"
)

func TestCellsStayText(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "+7 999": "'+7 999", "-2+3": "'-2+3", "@SUM(A1)": "'@SUM(A1)", " =1": " '=1", "\t=1": "\t'=1",
		"a;=1": "a;'=1", "a\n=1": "a\n'=1", "＝1": "'＝1", "\xff": "\ufffd",
		"-2.5": "-2.5", "box-1": "box-1", "a=b": "a=b", `{"a":-1,"b":"x"}`: `{"a":-1,"b":"x"}`, "посылка": "посылка", "": "",
	} {
		file, marked := strings.CutPrefix(string(CSV([][]string{{cell, "next"}})), "\xef\xbb\xbf")
		row, err := csv.NewReader(strings.NewReader(file)).Read()
		if !marked || err != nil || len(row) != 2 || row[0] != want {
			t.Errorf("%q is read back as %q (%v), want %q", cell, row, err, want)
		}
	}
}
