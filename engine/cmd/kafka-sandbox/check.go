package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"kafkasandbox/engine/course"
	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/text"
)

// checkLessons proves each lesson, named by its file or by the id of a built-in one.
func checkLessons(in *invocation) int {
	names := in.operands
	if len(names) == 0 {
		names = course.IDs()
	}
	failed := 0
	for _, name := range names {
		if err := checkLesson(name, in.seed); err != nil {
			failed++
			say(in.stderr, err.Error()+"\n")
			say(in.stdout, "FAIL "+name+"\n")
		} else {
			say(in.stdout, "ok   "+name+"\n")
		}
	}
	say(in.stdout, fmt.Sprintf("%d passed, %d failed\n", len(names)-failed, failed))
	if failed > 0 {
		return statusFailed
	}
	return 0
}

func checkLesson(name string, seed uint64) error {
	if entry, builtIn := course.Find(name); builtIn {
		return checkFile(course.Files(), path.Dir(entry.File), entry.File, seed)
	}
	if _, err := os.Stat(name); err != nil {
		return text.Suggest(text.Verbatim(name+": there is no such file or built-in lesson."), name, course.IDs())
	}
	return checkFile(disk{}, filepath.Dir(name), filepath.ToSlash(name), seed)
}

// disk opens paths as the user wrote them, so that errors name them that way.
type disk struct{}

func (disk) Open(name string) (fs.File, error) { return os.Open(name) }

// checkFile proves a lesson and the translations beside it. Given a translation, it proves that one's original.
func checkFile(files fs.FS, folder, file string, seed uint64) error {
	stem := strings.TrimSuffix(file, ".md")
	if original := strings.TrimSuffix(stem, path.Ext(stem)); original != stem {
		if _, err := fs.Stat(files, original+".md"); err == nil {
			stem, file = original, original+".md"
		}
	}
	source, err := readLesson(files, file)
	if err != nil {
		return err
	}
	original, err := lesson.Parse(file, source)
	if err != nil {
		return err
	}
	if err := lesson.Check(original, seed, course.Terms()); err != nil {
		return err
	}
	neighbours, err := fs.ReadDir(files, folder)
	if err != nil {
		return err
	}
	for _, neighbour := range neighbours {
		ending, related := strings.CutPrefix(neighbour.Name(), path.Base(stem)+".")
		if !related || !strings.HasSuffix(ending, ".md") {
			continue
		}
		translation := stem + "." + ending
		if source, err = readLesson(files, translation); err != nil {
			return err
		}
		if _, err = original.Translate(translation, source); err != nil {
			return err
		}
	}
	return nil
}

func readLesson(files fs.FS, name string) (string, error) {
	file, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // It was only read.
	// One byte past the limit is enough for the parser to refuse it.
	source, err := io.ReadAll(io.LimitReader(file, lesson.MaxBytes+1))
	return string(source), err
}
