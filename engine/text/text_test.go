package text

import (
	"slices"
	"testing"
	"testing/fstest"
	"time"
)

func TestPluralFormsFollowTheLanguagesRule(t *testing.T) {
	files := fstest.MapFS{"locales/xx/a.txt": {Data: []byte(
		"language.plurals = n%10=1 & n%100!=11 | n%10=2..4 & n%100!=12..14\nrecords = {n|# запись|# записи|# записей}\n")}}
	catalog, err := Load("xx", files)
	if err != nil {
		t.Fatal(err)
	}
	for n, want := range map[int]string{
		0: "0 записей", 1: "1 запись", 3: "3 записи", 11: "11 записей", 12: "12 записей", 21: "21 запись", 104: "104 записи",
	} {
		if got := catalog.String(M("records", N("n", n))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestValuesAreNeverReadAsMarkup(t *testing.T) {
	got := English().Spans(M("did-you-mean", Sub("problem", Verbatim("**{nearest}**")), S("nearest", "a`b")))
	want := []Span{{Text: "**{nearest}** Did you mean "}, {Text: "a`b", Code: true}, {Text: "?"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestDurationsKeepTwoUnits(t *testing.T) {
	for length, want := range map[time.Duration]string{
		0: "0 ms", 45 * time.Second: "45 s", 90 * time.Second: "1 min 30 s", 7*24*time.Hour + time.Second: "7 days",
	} {
		if got := M("verbatim", D("words", length.Microseconds())).Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNearestOffersOnlyCloseSpellings(t *testing.T) {
	valid := []string{"partitions", "topic", "acks"}
	for typed, want := range map[string]string{"partitons": "partitions", "Topic": "topic", "ack": "acks", "zebra": "", "x": ""} {
		if got := Nearest(typed, valid); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
