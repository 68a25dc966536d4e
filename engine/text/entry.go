package text

import (
	"fmt"
	"io/fs"
	"strings"
)

// StampMark stands between a translation's id and its stamp: `id @1a2b = words`.
const StampMark = " @"

// Entry is one line of a catalogue's file.
type Entry struct {
	File      string
	Line      int
	ID, Words string
	// Stamp is a digest of the original's words when a translation was made.
	Stamp string
}

// Entries reads locales/LANGUAGE/*.txt from each source.
func Entries(language string, sources ...fs.FS) (entries []Entry, err error) {
	defined := map[string]bool{}
	for _, source := range sources {
		paths, err := fs.Glob(source, "locales/"+language+"/*.txt")
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			content, err := fs.ReadFile(source, path)
			if err != nil {
				return nil, err
			}
			if entries, err = appendEntries(entries, defined, path, string(content)); err != nil {
				return nil, err
			}
		}
	}
	return entries, nil
}

func appendEntries(entries []Entry, defined map[string]bool, path, content string) ([]Entry, error) {
	for index, line := range strings.Split(strings.TrimPrefix(content, "\ufeff"), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		name, words, found := strings.Cut(line, " = ")
		if !found {
			return nil, fmt.Errorf("%s:%d: expected `id = words`", path, index+1)
		}
		id, stamp, _ := strings.Cut(name, StampMark)
		if defined[id] {
			return nil, fmt.Errorf("%s:%d: %s is defined twice", path, index+1, id)
		}
		defined[id], entries = true, append(entries, Entry{path, index + 1, id, words, stamp})
	}
	return entries, nil
}
