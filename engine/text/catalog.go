package text

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"
)

// Locales holds the engine's own words, as locales/LANGUAGE/*.txt. Each line is `id = words`; a line that starts
// with # is a comment. In the words, {name} is a value, {name|one|many} picks a plural form (# is the number),
// **this** is strong, `this` is code, \n is a line break, and \ before anything else keeps that character.
//
//go:embed locales
var Locales embed.FS

// Catalog holds the words of one language.
type Catalog struct {
	Language string
	words    map[string]string
	plurals  pluralRule
}

// English is the engine's own catalogue, used by the native command and by Message.Error.
var English = sync.OnceValue(func() *Catalog {
	catalog, err := Load("en", Locales)
	if err != nil {
		panic(err) // The files are embedded, so a test has already read them.
	}
	return catalog
})

// Load reads locales/LANGUAGE/*.txt from each source.
func Load(language string, sources ...fs.FS) (*Catalog, error) {
	catalog := &Catalog{Language: language, words: map[string]string{}}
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
			if err := catalog.read(path, string(content)); err != nil {
				return nil, err
			}
		}
	}
	var err error
	if catalog.plurals, err = parsePluralRule(catalog.words["language.plurals"]); err != nil {
		return nil, fmt.Errorf("locales/%s: language.plurals: %w", language, err)
	}
	return catalog, nil
}

func (c *Catalog) read(path, content string) error {
	for index, line := range strings.Split(content, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		id, words, found := strings.Cut(line, " = ")
		if !found {
			return fmt.Errorf("%s:%d: expected `id = words`", path, index+1)
		}
		if c.Has(id) {
			return fmt.Errorf("%s:%d: %s is defined twice", path, index+1, id)
		}
		c.words[id] = words
	}
	return nil
}

// Languages lists the languages that the engine has words for.
func Languages() []string {
	folders, _ := fs.ReadDir(Locales, "locales") // An embedded folder is always readable.
	languages := make([]string, len(folders))
	for i, folder := range folders {
		languages[i] = folder.Name()
	}
	return languages
}

// Has reports whether the catalogue words this id.
func (c *Catalog) Has(id string) bool {
	_, found := c.words[id]
	return found
}
