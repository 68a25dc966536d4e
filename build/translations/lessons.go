package main

import (
	"errors"
	"io/fs"
	"strings"

	"kafkasandbox/engine/lesson"
)

const lessonFiles = "engine/course/lessons/*/*.md"

func (p *project) surveyLessons(language string) error {
	files, err := fs.Glob(p.files, lessonFiles)
	if err != nil {
		return err
	}
	for _, file := range files {
		if stem, translated := strings.CutSuffix(file, "."+language+".md"); translated {
			if _, err := fs.Stat(p.files, stem+".md"); err != nil {
				p.report("%s: has no original; delete or rename it", file)
			}
		} else if strings.Count(file, ".") == 1 {
			if err := p.surveyLesson(file, language); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *project) surveyLesson(originalFile, language string) error {
	file := strings.TrimSuffix(originalFile, "md") + language + ".md"
	content, err := fs.ReadFile(p.files, file)
	if errors.Is(err, fs.ErrNotExist) {
		if p.offers(language) {
			p.report("%s: missing", file)
		}
		return nil
	} else if err != nil {
		return err
	}
	source, err := fs.ReadFile(p.files, originalFile)
	if err != nil {
		return err
	}
	original, err := lesson.Parse(originalFile, string(source))
	if err != nil {
		return err
	}
	translation := string(content)
	if p.stamping && !lesson.IsStamped(translation) {
		translation = original.Stamped(translation)
		if err := p.rewrite(file, original.Stamped); err != nil {
			return err
		}
	}
	if _, err := original.Translate(file, translation); err != nil {
		p.report("%v", err)
	}
	return nil
}
