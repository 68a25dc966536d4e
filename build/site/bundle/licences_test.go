package bundle

import (
	"strings"
	"testing"
)

func TestNoticesCoverWhatIsLinkedAndNothingElse(t *testing.T) {
	notices, err := licences()
	if err != nil {
		t.Fatal(err)
	}
	for words, wanted := range map[string]bool{
		"The Go Authors": true, "github.com/vugu/vugu v": true, "github.com/hack-pad/safejs v": true, "Apache License": true,
		"chromedp": false, "</script": false, "<!--": false, // The page holds the notices in a script element.
	} {
		if strings.Contains(notices, words) != wanted {
			t.Errorf("%q in the notices: want %v", words, wanted)
		}
	}
	if _, err := licenceIn(t.TempDir()); err == nil {
		t.Error("a module without a licence passed")
	}
}
