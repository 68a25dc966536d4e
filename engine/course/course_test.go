package course

import (
	"slices"
	"testing"

	"kafkasandbox/engine"
	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/text"
)

func TestEveryLessonIsProved(t *testing.T) {
	for _, entry := range Entries() {
		t.Run(entry.ID, func(t *testing.T) {
			t.Parallel()
			read, err := entry.Read(Language)
			if err == nil {
				err = lesson.Check(read, engine.DefaultSeed, Terms())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
}

func TestTracksAndTermsHaveWordsAndLessonsHaveOneIDEach(t *testing.T) {
	catalog, err := text.Load(Language, text.Locales, Locales)
	if err != nil {
		t.Fatal(err)
	}
	for i, entry := range Entries() {
		if !catalog.Has("track." + entry.Track) {
			t.Errorf("%s: track.%s has no words", entry.File, entry.Track)
		}
		if slices.Index(IDs(), entry.ID) != i {
			t.Errorf("%s: another lesson is called %s", entry.File, entry.ID)
		}
	}
	for _, term := range Terms() {
		if !catalog.Has("term." + term) {
			t.Errorf("term.%s has a meaning but no name", term)
		}
	}
}
