package pack

import (
	"reflect"
	"strings"
	"testing"
)

const page = "<p>before</p>" + opening + closing + "<script>after</script>"

func contentOf(packed []byte) string {
	_, rest, _ := strings.Cut(string(packed), opening)
	content, _, _ := strings.Cut(rest, closing)
	return content
}

func FuzzPackAgain(f *testing.F) {
	f.Add("</script><!--<script>\r\n\x00", `{"version":1,"lessons":[{"name":"keys"}]}`)
	f.Add(opening, `{"version":2}`)
	f.Fuzz(func(t *testing.T, words, content string) {
		words = strings.ToValidUTF8(words, "?")
		first, _ := Parse(content)
		packed, err := first.Into(page)
		if err != nil {
			t.Fatal(err)
		}
		second := Pack{Version: version, Title: words, Lessons: []Lesson{{"own.md", words}}, Save: words}
		if packed, err = second.Into(string(packed)); err != nil {
			t.Fatal(err)
		}
		content = contentOf(packed)
		if read, err := Parse(content); err != nil || !reflect.DeepEqual(read, second) {
			t.Errorf("read %+v, %v", read, err)
		}
		if strings.ContainsAny(content, "<\r\x00") || strings.Replace(string(packed), content, "", 1) != page {
			t.Errorf("the page is now %q", packed)
		}
	})
}

func TestWhatCannotBePackedOrReadIsRefused(t *testing.T) {
	const around = len(`{"version":1,"save":""}`)
	largest := strings.Repeat("x", MaxBytes-around)
	if _, err := (Pack{Save: largest}).Into(page); err != nil {
		t.Error(err)
	}
	if _, err := (Pack{Save: largest + "x"}).Into(page); err == nil {
		t.Error("a pack past the limit was made")
	}
	if _, err := (Pack{}).Into("<p>another page</p>"); err == nil {
		t.Error("a page with no place for a pack took one")
	}
	if _, err := Parse(`{"version":1,"lessons":[{"na`); err == nil {
		t.Error("a cut-off pack was read")
	}
}
