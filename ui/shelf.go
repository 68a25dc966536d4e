package ui

import (
	"encoding/json"
	"slices"
	"strings"

	"kafkasandbox/engine/save"
	"kafkasandbox/engine/text"
)

// shelfFormat is the version of a label, and of the way in which it names pages.
const shelfFormat = 1

// shelf keeps saves in one storage. A save is a label under its id, and pages under the id and their names. Pages
// are written before the label that lists them, so a write that fails leaves the save as it was.
type shelf struct {
	storage Storage
	prefix  string
}

// label describes a save on a shelf.
type label struct {
	Format int    `json:"format"`
	ID     string `json:"id"`
	// Owner is the run of the page that may write to it.
	Owner string `json:"owner"`
	Title string `json:"title"`
	// SavedAt is milliseconds since the Unix epoch.
	SavedAt int64 `json:"savedAt"`
	// Touched is set once the learner has done something in it, which can then be found nowhere else.
	Touched bool     `json:"touched"`
	Pages   []string `json:"pages"`
}

func (s shelf) pageKey(id, page string) string { return s.prefix + id + "." + page }

func (s shelf) label(id string) (found label, exists bool) {
	err := json.Unmarshal([]byte(s.storage.Load(s.prefix+id)), &found)
	return found, err == nil && found.Format == shelfFormat && found.ID == id
}

func (s shelf) labels() (all []label) {
	for _, key := range s.storage.Keys() {
		if id, ours := strings.CutPrefix(key, s.prefix); ours && !strings.Contains(id, ".") {
			if found, exists := s.label(id); exists {
				all = append(all, found)
			}
		}
	}
	return all
}

// put writes the pages that are new, and removes those that are no longer needed.
func (s shelf) put(next label, pages []save.Page) (err error) {
	before, _ := s.label(next.ID)
	stored := setOf(before.Pages)
	next.Format, next.Pages = shelfFormat, nil
	for _, page := range pages {
		if page.Text == "" || err != nil {
			continue
		}
		if next.Pages = append(next.Pages, page.Name); !stored[page.Name] {
			err = s.storage.Store(s.pageKey(next.ID, page.Name), page.Text)
		}
	}
	if err == nil {
		err = s.relabel(next)
	}
	if err != nil {
		before, next.Pages = next, before.Pages
	}
	needed := setOf(next.Pages)
	for _, page := range before.Pages {
		if !needed[page] {
			forget(s.storage, s.pageKey(next.ID, page))
		}
	}
	return err
}

func (s shelf) relabel(next label) error {
	encoded, _ := json.Marshal(next) // A label is plain strings and numbers.
	return s.storage.Store(s.prefix+next.ID, string(encoded))
}

func (s shelf) text(of label) (string, error) {
	var whole strings.Builder
	for _, name := range of.Pages {
		page := save.PageOf(s.storage.Load(s.pageKey(of.ID, name)))
		if page.Name != name {
			return "", text.M("work.damaged")
		}
		whole.WriteString(page.Text)
	}
	return whole.String(), nil
}

func (s shelf) remove(id string) {
	before, _ := s.label(id)
	forget(s.storage, s.prefix+id)
	for _, page := range before.Pages {
		forget(s.storage, s.pageKey(id, page))
	}
}

// removeUntouched makes room, and reports whether it found any.
func (s shelf) removeUntouched(except string) bool {
	untouched := slices.DeleteFunc(s.labels(), func(each label) bool { return each.Touched || each.ID == except })
	for _, each := range untouched {
		s.remove(each.ID)
	}
	return len(untouched) > 0
}

// forget cannot fail where there was anything to forget.
func forget(storage Storage, key string) { _ = storage.Store(key, "") }

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
