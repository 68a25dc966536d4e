package ui

import (
	"reflect"
	"strings"
	"testing"
)

var testSources = []string{lessonParameter, scriptParameter}

var addressProblems = map[string]string{
	"":                                       "",
	"lesson=keys&amp;lang=EN-us&theme=dark&": "",
	"panels=topics,%20time&controls=none&autoplay=false&layout=full&present=1&progress=1": "",
	"lession=keys":           "Did you mean lesson?",
	"theme=blue":             "It can be: light, dark, auto",
	"lang=de":                "lang cannot be de",
	"panels=topics,termnial": "Did you mean terminal?",
	"autoplay=off":           "autoplay cannot be off",
	"theme=dark&theme=light": "gives theme twice",
	"lesson=a&script=b":      "both lesson and script",
	"script=100%":            "not written as %25",
	"lesson":                 "lesson has no value",
}

func TestWrongParametersAreNamed(t *testing.T) {
	catalog := loadCatalog(fallbackLanguage)
	for fragment, want := range addressProblems {
		got := strings.Join(namesOf(parseAddress(fragment, testSources).problems, catalog.String), "\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("#%s gave %q, want %q", fragment, got, want)
		}
	}
}

func TestTheRightParametersCountBesideAWrongOne(t *testing.T) {
	read := parseAddress("x=1&theme=dark&panels=topics,nope&autoplay=0&script=a+b%26c", testSources)
	read.problems = nil
	want := address{theme: "dark", panels: []Part{topicsPanel}, paused: true, opens: parameter{scriptParameter, "a+b&c"}}
	if !reflect.DeepEqual(read, want) {
		t.Errorf("got %+v", read)
	}
}

func FuzzAddress(f *testing.F) {
	for fragment := range addressProblems {
		f.Add(fragment)
	}
	f.Fuzz(func(t *testing.T, fragment string) {
		read := parseAddress(fragment, testSources)
		read.problems = nil
		if again := parseAddress(read.String(), testSources); !reflect.DeepEqual(again, read) {
			t.Errorf("%+v was written as %q, and read as %+v", read, read.String(), again)
		}
	})
}
