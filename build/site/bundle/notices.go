package bundle

import (
	"fmt"
	"html"
	"io/fs"
	"slices"
	"strings"

	"kafkasandbox/engine/text"
)

const noScriptNotice = "no-script"

// notices writes the loader's messages in every language. The original comes first, since the loader falls back on that.
func notices(static fs.FS) (string, error) {
	folders, err := fs.ReadDir(static, "locales")
	if err != nil {
		return "", err
	}
	languages := []string{text.Original}
	for _, folder := range folders {
		if !slices.Contains(languages, folder.Name()) {
			languages = append(languages, folder.Name())
		}
	}
	var out strings.Builder
	for _, language := range languages {
		entries, err := text.Entries(language, static)
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			name, words := strings.TrimPrefix(entry.ID, "notice."), html.EscapeString(entry.Words)
			if name == noScriptNotice {
				fmt.Fprintf(&out, "<noscript><p lang=%q>%s</p></noscript>\n", language, words)
			} else {
				fmt.Fprintf(&out, "<p hidden data-notice=%q lang=%q>%s</p>\n", name, language, words)
			}
		}
	}
	return out.String(), nil
}
