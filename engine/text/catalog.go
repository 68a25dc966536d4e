package text

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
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
	catalog, err := Load(Original, Locales)
	if err != nil {
		panic(err) // The files are embedded, so a test has already read them.
	}
	return catalog
})

// Original is the language that the catalogues are written in.
const Original = "en"

// Load reads locales/LANGUAGE/*.txt from each source. What has no translation yet keeps its original words.
func Load(language string, sources ...fs.FS) (*Catalog, error) {
	catalog := &Catalog{Language: language, words: map[string]string{}}
	for _, folder := range slices.Compact([]string{Original, language}) {
		entries, err := Entries(folder, sources...)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			catalog.words[entry.ID] = entry.Words
		}
	}
	var err error
	if catalog.plurals, err = parsePluralRule(catalog.words["language.plurals"]); err != nil {
		return nil, fmt.Errorf("locales/%s: language.plurals: %w", language, err)
	}
	return catalog, nil
}

// PluralForm is the index of the form that a number takes.
func (c *Catalog) PluralForm(n int64) int { return c.plurals.form(n) }

// PluralForms is how many forms a plural has in the language.
func (c *Catalog) PluralForms() int { return len(c.plurals) + 1 }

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
