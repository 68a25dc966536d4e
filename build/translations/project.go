package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"kafkasandbox/engine/text"
)

// engineWords is the catalogue whose folders are the languages that the page offers.
const engineWords = "engine/text"

// project is the files on disk, which may be newer than those that are embedded.
type project struct {
	top   string
	files fs.FS
	// catalogues are the folders that have a locales/ in them.
	catalogues []string
	stamping   bool
	problems   []string
}

func openProject(top string, stamping bool) (*project, error) {
	p := &project{top: top, files: os.DirFS(top), stamping: stamping}
	err := fs.WalkDir(p.files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return err
		case name == "build" || name == ".git":
			return fs.SkipDir
		case entry.Name() == "locales":
			p.catalogues = append(p.catalogues, path.Dir(name))
		}
		return nil
	})
	if err == nil && !slices.Contains(p.catalogues, engineWords) {
		err = fmt.Errorf("%s is not the top of the project", top)
	}
	return p, err
}

func (p *project) folder(name string) fs.FS { return os.DirFS(filepath.Join(p.top, name)) }

// languages are those of which any catalogue has a translation.
func (p *project) languages() (languages []string) {
	for _, catalogue := range p.catalogues {
		folders, _ := fs.ReadDir(p.files, catalogue+"/locales") // The walk has read it.
		for _, folder := range folders {
			if folder.Name() != text.Original && !slices.Contains(languages, folder.Name()) {
				languages = append(languages, folder.Name())
			}
		}
	}
	return languages
}

func (p *project) has(catalogue, language string) bool {
	_, err := fs.Stat(p.files, catalogue+"/locales/"+language)
	return err == nil
}

// offers reports that the page lists the language, which must then be complete.
func (p *project) offers(language string) bool { return p.has(engineWords, language) }

func (p *project) report(format string, values ...any) {
	p.problems = append(p.problems, fmt.Sprintf(format, values...))
}

func (p *project) rewrite(name string, change func(string) string) error {
	content, err := fs.ReadFile(p.files, name)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(p.top, name), []byte(change(string(content))), 0o644)
}
