package ui

import (
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/course"
	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/text"
)

// Glossary explains some of the course's terms.
type Glossary struct {
	*App
	Terms []string
}

func nameOf(term string) string { return "term." + term }

func meaningOf(term string) string { return nameOf(term) + ".meaning" }

func (a *App) openTerm(term string) { a.openSheet(text.M(nameOf(term)), a.words(meaningOf(term))) }

func (a *App) openGlossary() {
	terms := slices.Clone(course.Terms())
	slices.SortFunc(terms, func(x, y string) int {
		return strings.Compare(strings.ToLower(a.t(nameOf(x))), strings.ToLower(a.t(nameOf(y))))
	})
	a.openSheet(text.M("course.glossary"), &Glossary{a, terms})
}

// newTerms explains the terms that the passages link and that are not known yet. They are known afterwards.
func (a *App) newTerms(known map[string]bool, passages ...lesson.Prose) vugu.Builder {
	var terms []string
	for _, link := range slices.Concat(passages...).Find(lesson.Term) {
		if !known[link.Target] && a.catalog.Has(meaningOf(link.Target)) {
			known[link.Target], terms = true, append(terms, link.Target)
		}
	}
	if len(terms) == 0 {
		return nil
	}
	return &Glossary{a, terms}
}

// termsBefore are those that the course links before the present step.
func (a *App) termsBefore() map[string]bool {
	session, known := a.lessons.session, map[string]bool{}
	steps := slices.Clone(session.Lesson().Steps[:session.Index()])
	entries := a.courseEntries()
	for _, entry := range entries[:max(slices.Index(entries, a.lessons.entry), 0)] {
		steps = append(steps, a.lessonOf(entry).Steps...)
	}
	for i := range steps {
		for _, link := range steps[i].Terms() {
			known[link.Target] = true
		}
	}
	return known
}
