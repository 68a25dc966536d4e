package ui

import (
	"strconv"

	"kafkasandbox/engine/text"
)

// Simplifications lists where the sandbox differs from a real cluster.
type Simplifications struct{ *App }

// simplifiedSubject holds the ids of a heading and of the items under it.
type simplifiedSubject struct {
	ID    string
	Items []string
}

func (a *App) openSimplifications() {
	a.openSheet(text.M("simplifications.title"), &Simplifications{a})
}

func simplifiedSubjects(catalog *text.Catalog) (subjects []simplifiedSubject) {
	for _, name := range []string{"time", "brokers", "producers", "consumers", "tools"} {
		subject := simplifiedSubject{ID: "simplified." + name}
		for n := 1; catalog.Has(subject.ID + "." + strconv.Itoa(n)); n++ {
			subject.Items = append(subject.Items, subject.ID+"."+strconv.Itoa(n))
		}
		subjects = append(subjects, subject)
	}
	return subjects
}
