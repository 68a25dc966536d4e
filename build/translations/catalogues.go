package main

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"kafkasandbox/engine/text"
)

var (
	escaped     = regexp.MustCompile(`\\.`)
	placeholder = regexp.MustCompile(`\{([A-Za-z][\w-]*)(\|[^}]*)?\}`)
	codeSpan    = regexp.MustCompile("`[^`]*`")
	// kafkaWord is a setting or a flag, which stays English.
	kafkaWord = regexp.MustCompile(`--[a-z][a-z-]*|[a-z]+(\.[a-z]+)+`)
)

func stampOf(original text.Entry) string {
	return fmt.Sprintf("%04x", xxhash.Sum64String(original.Words)>>48)
}

func (p *project) surveyCatalogues(language string) error {
	rules, err := text.Load(language, p.folder(engineWords))
	if err != nil {
		return fmt.Errorf("%s/%w", engineWords, err)
	}
	for _, catalogue := range p.catalogues {
		if p.offers(language) || p.has(catalogue, language) {
			if err := p.surveyCatalogue(catalogue, language, rules.PluralForms()); err != nil {
				return fmt.Errorf("%s/%w", catalogue, err)
			}
		}
	}
	return nil
}

func (p *project) surveyCatalogue(catalogue, language string, forms int) error {
	originals, err := text.Entries(text.Original, p.folder(catalogue))
	if err != nil {
		return err
	}
	translations, err := text.Entries(language, p.folder(catalogue))
	if err != nil {
		return err
	}
	untranslated := map[string]text.Entry{}
	for _, original := range originals {
		untranslated[original.ID] = original
	}
	for _, translation := range translations {
		file := path.Join(catalogue, translation.File)
		original, exists := untranslated[translation.ID]
		delete(untranslated, translation.ID)
		if exists && translation.Stamp == "" && p.stamping {
			translation.Stamp = stampOf(original)
			if err := p.rewrite(file, func(content string) string { return stamped(content, translation) }); err != nil {
				return err
			}
		}
		problem := "is not in the original; delete it"
		if exists {
			problem = difference(original, translation, forms)
		}
		if problem != "" {
			p.report("%s:%d: %s %s", file, translation.Line, translation.ID, problem)
		}
	}
	for _, original := range originals {
		if _, missing := untranslated[original.ID]; missing {
			p.report("%s: missing: %s = %s", path.Join(catalogue, "locales", language, path.Base(original.File)), original.ID, original.Words)
		}
	}
	return nil
}

func stamped(content string, entry text.Entry) string {
	lines := strings.Split(content, "\n")
	lines[entry.Line-1] = strings.Replace(lines[entry.Line-1], " = ", text.StampMark+entry.Stamp+" = ", 1)
	return strings.Join(lines, "\n")
}

// difference says what is wrong with a translation, or nothing.
func difference(original, translation text.Entry, forms int) string {
	from, to := escaped.ReplaceAllString(original.Words, " "), escaped.ReplaceAllString(translation.Words, " ")
	switch {
	case translation.Stamp == "":
		return "has no stamp; run `make translations`"
	case translation.Stamp != stampOf(original):
		return fmt.Sprintf("is stale; bring it up to date and change its stamp to @%s. The original is now: %s", stampOf(original), original.Words)
	case !slices.Equal(valuesIn(from), valuesIn(to)):
		return fmt.Sprintf("has the values %v, and the original has %v", valuesIn(to), valuesIn(from))
	case strings.Count(to, "`")%2 != strings.Count(from, "`")%2 || strings.Count(to, "**")%2 != strings.Count(from, "**")%2:
		return "leaves ` or ** open"
	}
	for _, match := range placeholder.FindAllStringSubmatch(to, -1) {
		if given := strings.Count(match[2], "|"); given != 0 && given != forms {
			return fmt.Sprintf("gives {%s} %d plural forms, and the language has %d", match[1], given, forms)
		}
	}
	for _, word := range kafkaWord.FindAllString(strings.Join(codeSpan.FindAllString(from, -1), " "), -1) {
		if !strings.Contains(to, word) {
			return fmt.Sprintf("lacks %s, which stays English", word)
		}
	}
	return ""
}

func valuesIn(words string) (names []string) {
	for _, match := range placeholder.FindAllStringSubmatch(words, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}
