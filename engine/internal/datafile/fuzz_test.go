package datafile

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"
)

// Whatever a file holds, it is refused or gives JSON objects, and reading it in slices gives the same.
func FuzzRead(f *testing.F) {
	for _, content := range []string{
		"key,time\na,2027-01-01\n", "\ufeffsep=;\r\nScans\r\nkey;time\r\n\"a\r\nb\";01.02.2027 10:00\r\n", "key\ttime\n27\" screen\t1/2/27\n",
		"\xff\xfek\x00e\x00y\x00\n\x00a\x00", `{"key":"a","time":1798725900}` + "\n" + `{"KEY":null}`, `[{"key":{"a":[1]}},`, "",
	} {
		f.Add(content, true)
		f.Add(content, false)
	}
	f.Fuzz(func(t *testing.T, content string, columns bool) {
		var options Options
		if columns {
			options = Options{KeyColumn: "key", TimestampColumn: "time"}
		}
		table, err := Read("file", content, options)
		sliced := NewReading("file", content, options)
		for done := range int64(7) {
			sliced.Reach(done, 7)
		}
		if again, errAgain := sliced.Table(); fmt.Sprint(err) != fmt.Sprint(errAgain) || !reflect.DeepEqual(table, again) {
			t.Fatalf("in slices it gives %v (%v), and whole %v (%v)", again, errAgain, table, err)
		}
		if _, refusal := ReadPreview("file", content, options, 3); refusal != nil && err == nil {
			t.Fatalf("only the preview is refused: %v", refusal)
		}
		for row := 0; err == nil && row < table.Len(); row++ {
			if value := table.Row(row).Value.Text; !json.Valid([]byte(value)) || value[0] != '{' {
				t.Fatalf("row %d is not a JSON object: %q", row, value)
			}
		}
	})
}
