// Package course holds the built-in lessons, their tracks and the glossary, as files. Reading and playing a lesson is
// left to package lesson.
//
// A track is a folder lessons/N-ID, and a lesson is a file N-ID.md in it, with its translations N-ID.LANGUAGE.md beside
// it. The numbers give the order.
package course

import (
	"embed"
	"io/fs"
	"path"
	"strings"
	"sync"

	"kafkasandbox/engine/lesson"
)

// Locales holds the tracks' names and the glossary, in the format of package text.
//
//go:embed locales
var Locales embed.FS

//go:embed lessons
var files embed.FS

// Language is the one that the lessons are written in.
const Language = "en"

// OwnTrack holds the lessons that are not built in.
const OwnTrack = "own"

// Entry is a lesson that has not been read yet.
type Entry struct {
	// Track is named by the message track.TRACK.
	ID, Track, File string
	// Source is the text of a lesson that is not built in.
	Source string
}

// Own makes an entry of a teacher's lesson. Its id owes nothing to the file's name, which changes as it is passed on.
func Own(file, source string) (Entry, error) {
	read, err := lesson.Parse(file, source)
	if err != nil {
		return Entry{}, err
	}
	return Entry{ID: OwnTrack + "-" + read.Fingerprint(), Track: OwnTrack, File: file, Source: source}, nil
}

// Entries lists the lessons in the order of the course.
var Entries = sync.OnceValue(func() (entries []Entry) {
	names, _ := fs.Glob(files, "lessons/*/*.md") // The pattern is valid.
	for _, name := range names {
		if strings.Count(name, ".") == 1 {
			entries = append(entries, Entry{ID: lesson.IDOf(name), Track: lesson.IDOf(path.Dir(name)), File: name})
		}
	}
	return entries
})

// Find looks a lesson up by its id.
func Find(id string) (Entry, bool) {
	for _, entry := range Entries() {
		if entry.ID == id {
			return entry, true
		}
	}
	return Entry{}, false
}

// IDs lists the lessons' ids.
func IDs() (ids []string) {
	for _, entry := range Entries() {
		ids = append(ids, entry.ID)
	}
	return ids
}

// Files gives the lessons' files, translations included.
func Files() fs.FS { return files }

// Read parses the lesson in a language. If that translation is missing or stale, it gives the original and says why.
func (e Entry) Read(language string) (*lesson.Lesson, error) {
	if e.Source != "" {
		read, err := lesson.Parse(e.File, e.Source)
		if err == nil {
			read.ID = e.ID
		}
		return read, err
	}
	source, err := files.ReadFile(e.File)
	if err != nil {
		return nil, err
	}
	original, err := lesson.Parse(e.File, string(source))
	if err != nil || language == Language {
		return original, err
	}
	file := strings.TrimSuffix(e.File, "md") + language + ".md"
	if source, err = files.ReadFile(file); err != nil {
		return original, err
	}
	translated, err := original.Translate(file, string(source))
	if err != nil {
		return original, err
	}
	return translated, nil
}

// Terms lists the glossary's ids. The messages term.ID and term.ID.meaning word each.
var Terms = sync.OnceValue(func() (terms []string) {
	glossary, _ := Locales.ReadFile("locales/" + Language + "/glossary.txt") // It is embedded.
	for line := range strings.Lines(string(glossary)) {
		if id, _, found := strings.Cut(line, ".meaning = "); found {
			terms = append(terms, strings.TrimPrefix(id, "term."))
		}
	}
	return terms
})
