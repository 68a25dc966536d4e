package bundle

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const licencesHeading = `Kafka Sandbox contains the following third-party software.

Apache, Apache Kafka and Kafka are trademarks of the Apache Software Foundation, which has no part in this project.
`

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)([.-].*)?$`)

// licences gives the licences of what is in the page: Go, the modules that the program imports, and each
// static/NAME.LICENSE, whose first line names the work. A module without a licence is an error.
func licences() (string, error) {
	goRoot, err := goCommand(nil, "env", "GOROOT")
	if err != nil {
		return "", err
	}
	modules, err := goCommand([]string{"GOOS=js", "GOARCH=wasm"}, "list", "-deps",
		"-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", "kafkasandbox/wasm")
	if err != nil {
		return "", err
	}
	var notices strings.Builder
	notices.WriteString(licencesHeading)
	add := func(work, licence string) {
		fmt.Fprintf(&notices, "\n%s\n%s\n\n%s\n", work, strings.Repeat("=", len(work)), strings.TrimSpace(licence))
	}
	listed := slices.Compact(slices.Sorted(strings.SplitSeq(modules, "\n")))
	for _, line := range append([]string{"Go and its standard library\t" + goRoot}, listed...) {
		work, folder, _ := strings.Cut(line, "\t")
		licence, err := licenceIn(folder)
		if err != nil {
			return "", fmt.Errorf("%s: %w", work, err)
		}
		add(work, licence)
	}
	root, err := Root()
	if err != nil {
		return "", err
	}
	err = filepath.WalkDir(filepath.Join(root, "static"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".LICENSE" {
			return err
		}
		content, err := concatenate(nil, path)
		work, licence, _ := strings.Cut(content, "\n")
		add(work, licence)
		return err
	})
	return notices.String(), err
}

func licenceIn(folder string) (string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	var paths []string
	for _, entry := range entries {
		if licenceFile.MatchString(entry.Name()) && !entry.IsDir() {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	if len(paths) == 0 {
		return "", fmt.Errorf("no licence file in %s", folder)
	}
	return concatenate(nil, paths...)
}
