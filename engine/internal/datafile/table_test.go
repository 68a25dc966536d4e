package datafile

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"kafkasandbox/engine/internal/record"
)

// show lists a table's keys and values, a row a line.
func show(table *Table) string {
	var out strings.Builder
	for i := range table.Len() {
		row := table.Row(i)
		if !row.Key.Present {
			row.Key.Text = "null"
		}
		fmt.Fprintln(&out, row.Key.Text, row.Value.Text)
	}
	return out.String()
}

func TestOneTableHoweverItIsSaved(t *testing.T) {
	const clean = "id,key,note\n1,007,\"a, b\"\n2,Олим,\"two\nlines\"\n"
	const want = `007 {"id":"1","key":"007","note":"a, b"}` + "\n" + `Олим {"id":"2","key":"Олим","note":"two\nlines"}` + "\n"
	const semicolons = "id;key;note\n1;007;a, b\n2;Олим;\"two\nlines\"\n"
	tabs := strings.ReplaceAll(semicolons, ";", "\t")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tabs)
	cyrillic, _ := charmap.Windows1251.NewEncoder().String(semicolons)
	for name, content := range map[string]string{
		"clean":            clean,
		"semicolons":       semicolons,
		"tabs":             tabs,
		"bars":             strings.ReplaceAll(semicolons, ";", "|"),
		"byte-order mark":  "\ufeff" + clean,
		"Unicode Text":     utf16,
		"windows-1251":     cyrillic,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"no last break":    strings.TrimSpace(clean),
		"sep line":         "sep=;\r\n" + semicolons,
		"title":            "Scans, \"north\" depot\n\n" + semicolons,
		"padded title":     "Scans;;\nExported;2027-01-01;\n;;\n" + semicolons,
		"empty rows":       strings.Replace(semicolons, "\n", "\n;;\n\n", 2) + ";;\n \n",
		"empty columns":    ";id;key;note;\n;1;007;a, b;\n;2;Олим;\"two\nlines\";\n",
		"typed with space": "id, key, note\n1, 007, \"a, b\"\n2, Олим, \"two\nlines\"\n",
		"header repeated":  strings.Replace(clean, "2,", "id,key,note\n2,", 1),
		"JSON Lines":       `{"id": "1", "key": "007", "note": "a, b"}` + "\r\n\r\n" + `{"id":"2","key":"Олим","note":"two\nlines"}`,
		"JSON array":       "[\n  {\n \"id\": \"1\", \"key\": \"007\",\n \"note\": \"a, b\"\n  },\n" + `{"id":"2","key":"Олим","note":"two\nlines"}]`,
	} {
		options := Options{KeyColumn: "KEY"}
		if name == "windows-1251" {
			options.Encoding = name
		}
		if table, err := Read("scans.txt", content, options); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := show(table); got != want {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestAwkwardRows(t *testing.T) {
	for content, want := range map[string]string{
		"key\n a \nb\n":                          " a  {\"key\":\" a \"}\nb {\"key\":\"b\"}\n",
		"key;amount\na;1,5\nb;2,25\n":            "a {\"key\":\"a\",\"amount\":\"1,5\"}\nb {\"key\":\"b\",\"amount\":\"2,25\"}\n",
		"key;sum, net\na;1,5\n":                  `a {"key":"a","sum, net":"1,5"}` + "\n",
		"key,item\na,27\" screen\n":              `a {"key":"a","item":"27\" screen"}` + "\n",
		"key,x,y\n,1\n":                          ` {"key":"","x":"1","y":""}` + "\n",
		",key\n0,a\n":                            `a {"key":"a","column1":"0"}` + "\n",
		"Sales,,\nkey,2026,2027\na,1,2\n":        `a {"key":"a","2026":"1","2027":"2"}` + "\n",
		`{"key":10.0,"in":{"key":"}"}}{"x":[1]}`: "10.0 {\"key\":10.0,\"in\":{\"key\":\"}\"}}\nnull {\"x\":[1]}\n",
		`{"key":"\u0041\""}` + `{"Key":null} {}`: "A\" {\"key\":\"\\u0041\\\"\"}\nnull {\"Key\":null}\nnull {}\n",
	} {
		if table, err := Read("f", content, Options{KeyColumn: "key"}); err != nil {
			t.Errorf("%q: %v", content, err)
		} else if got := show(table); got != want {
			t.Errorf("%q:\n got %s\nwant %s", content, got, want)
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                                       "f.csv: The file has no rows",
		"id,key\n":                               "no rows",
		"id,kei\n1,a\n":                          "There is no column key. The columns are: id, kei. Did you mean kei?",
		"key,key\na,b\n":                         "Two columns are named key",
		"1,a\n2,b\n":                             "Line 1 holds data",
		"key,sum\na,1\nb,1,5\nc,2\n":             "Line 3 has 3 cells, but the header has 2",
		"key,sum\na,1,5\nb,2,5\n":                "Line 2 has 3 cells",
		"id,key,sum\n1,a,2\nPrinted\n":           "Line 3 has 1 cell",
		"id;key;sum\n1;a;2\nИтого:;;2\n":         "Line 3 looks like the table's total",
		"key,sum\n,kg\na,1\nb,2\n":               "looks like units",
		"key" + strings.Repeat(",x", maxColumns): "more than 16384 columns",
		"id,key\n1,\"a\n2,b\n":                   "On line 2",
		"id,key\n1,5\"\n2,\"a\n3,b\n":            "On line 3",
		"id,key\n1,\xce\xeb\xe8\xec\n":           "--encoding windows-1251",
		"PK\x03\x04\x14\x00":                     "workbook",
		"{\"key\":1}\n\n{\"key\":}\n":            "line 3 is not valid JSON",
		"{\"key\":1}\n{\"key\":2\n{}\n":          "line 2 is not valid JSON",
		"{\"key\":1}\n5\n":                       "Line 2 is not a JSON object",
		"[{\"key\":1},":                          "before its JSON array is closed",
		strings.Repeat("x\n", MaxBytes/2+1):      "larger than 50 MB",
	} {
		if _, err := Read("f.csv", content, Options{KeyColumn: "key"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", content, err, want)
		}
	}
}

func TestRandomCellsSurvive(t *testing.T) {
	pieces := []string{"a", "Я", "0", ",", ";", "\t", `"`, "\n", " ", `\`, "=1+1", "<b>", "\x01"}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		rows := [][]string{{"id", "key", "note"}}
		for i := range 1 + random.IntN(8) {
			row := []string{fmt.Sprint(i), "", ""}
			for range random.IntN(6) {
				row[1+random.IntN(2)] += pieces[random.IntN(len(pieces))]
			}
			rows = append(rows, row)
		}
		var content strings.Builder
		writer := csv.NewWriter(&content)
		writer.Comma = []rune{',', ';', '\t'}[seed%3]
		if err := writer.WriteAll(rows); err != nil {
			t.Fatal(err)
		}
		table, err := Read("f.csv", content.String(), Options{KeyColumn: "key"})
		if err != nil || table.Len() != len(rows)-1 {
			t.Fatalf("%q: %v", &content, err)
		}
		for i, row := range rows[1:] {
			var got struct{ ID, Key, Note string }
			if err := json.Unmarshal([]byte(table.Row(i).Value.Text), &got); err != nil ||
				[3]string{got.ID, got.Key, got.Note} != [3]string(row) || table.Row(i).Key != record.Of(row[1]) {
				t.Fatalf("%q: row %d is %+v (%v)", &content, i, table.Row(i), err)
			}
		}
	}
}

func TestScrambledTextGivesValidRowsOrAMessage(t *testing.T) {
	pieces := []string{"key", `"key"`, "1", ",", ";", `"`, "\n", "\r", " ", "{", "}", "[", "]", ":", `\`, "sep=", `{"key":1}`, "1/2/27"}
	for seed := range uint64(20_000) {
		random := rand.New(rand.NewPCG(seed, 0))
		content := ""
		for range random.IntN(14) {
			content += pieces[random.IntN(len(pieces))]
		}
		table, err := Read("f", content, Options{TimestampColumn: []string{"", "key"}[seed%2]})
		if err != nil && strings.Contains(err.Error(), "datafile.") {
			t.Fatalf("%q: %v has no words", content, err)
		}
		for i := 0; err == nil && i < table.Len(); i++ {
			if value := table.Row(i).Value.Text; !json.Valid([]byte(value)) {
				t.Fatalf("%q gives %s", content, value)
			}
		}
	}
}

func TestPreview(t *testing.T) {
	got, err := ReadPreview("f.jsonl", `{"a":1}{"b":"x","a":null}{"c":3}`, Options{}, 2)
	if want := (Preview{[]string{"a", "b"}, [][]string{{"1", ""}, {"", "x"}}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := ReadPreview("f.csv", "a,b\n", Options{}, 2); err == nil {
		t.Error("a file without rows has a preview")
	}
}

func TestSample(t *testing.T) {
	table, err := Read(SampleName, Sample(), Options{KeyColumn: "key", TimestampColumn: "time"})
	if err != nil || table.Len() != 3000 {
		t.Fatal(err)
	}
	start := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	keys, previous := map[string]bool{}, start.Add(-time.Hour).UnixMilli()
	for i := range table.Len() {
		row := table.Row(i)
		if row.Timestamp <= previous || row.Timestamp >= start.UnixMilli() {
			t.Fatalf("row %d is out of order or outside the last hour: %+v", i, row)
		}
		keys[row.Key.Text], previous = true, row.Timestamp
	}
	if len(keys) != 50 {
		t.Errorf("%d keys", len(keys))
	}
}

func BenchmarkRead(b *testing.B) {
	options := Options{KeyColumn: "key", TimestampColumn: "time"}
	table, err := Read(SampleName, Sample(), options)
	if err != nil {
		b.Fatal(err)
	}
	var lines strings.Builder
	for i := range table.Len() {
		fmt.Fprintln(&lines, table.Row(i).Value.Text)
	}
	for name, content := range map[string]string{
		"sample.csv": Sample(), "10MB.csv": strings.Repeat(Sample(), 85), "10MB.jsonl": strings.Repeat(lines.String(), 45),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(content)))
			for b.Loop() {
				if _, err := Read(name, content, options); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
