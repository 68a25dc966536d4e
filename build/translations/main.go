// Command translations stamps new translations, and lists those that are missing, stale or malformed:
//
//	make translations ARGS=ru
//
// It stamps only what has no stamp, so it cannot hide a stale translation. docs/translating.md has the rest.
package main

import (
	"fmt"
	"os"
	"slices"
)

func main() {
	problems, err := survey(".", os.Args[1:], true)
	for _, problem := range problems {
		fmt.Println(problem)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "translations:", err)
		os.Exit(1)
	}
	if fmt.Printf("%d to do\n", len(problems)); len(problems) > 0 {
		os.Exit(1)
	}
}

// survey lists the problems of some languages, or of all, in the project whose top folder is given.
func survey(top string, languages []string, stamping bool) (problems []string, err error) {
	project, err := openProject(top, stamping)
	if err != nil {
		return nil, err
	}
	if len(languages) == 0 {
		languages = project.languages()
	}
	for _, language := range languages {
		if !slices.Contains(project.languages(), language) {
			return nil, fmt.Errorf("there is no translation %q; start one with %s/locales/%s/language.txt", language, engineWords, language)
		}
		if err := project.surveyCatalogues(language); err != nil {
			return project.problems, err
		}
		if err := project.surveyLessons(language); err != nil {
			return project.problems, err
		}
	}
	return project.problems, nil
}
