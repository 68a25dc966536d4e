package bundle

import (
	"os"
	"path/filepath"
)

// Release fills a folder with what is published: the page, the helper script, an example course and the notices.
func Release(folder string, page []byte) error {
	root, err := Root()
	if err != nil {
		return err
	}
	notices, err := licences()
	if err != nil {
		return err
	}
	files := map[string][]byte{"index.html": page, "THIRD-PARTY-NOTICES.txt": []byte(notices)}
	for _, name := range []string{"kafka-sandbox.js", "example-course.html"} {
		if files[name], err = os.ReadFile(filepath.Join(root, "static", name)); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
