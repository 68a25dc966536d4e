package lesson

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kafkasandbox/engine/text"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Cleaned undoes what editors do to text: byte-order marks, UTF-16 and other line ends.
func Cleaned(source string) string {
	decoded, _, _ := transform.String(unicode.BOMOverride(transform.Nop), source) // Neither decoder fails.
	return lineEnds.Replace(decoded)
}

// Text gives the content of a lesson's file as clean text, if it is text and within the limits.
func Text(content string) (string, error) {
	if len(content) > MaxBytes {
		return "", TooLarge()
	}
	switch source := Cleaned(content); {
	case !isText(source):
		return "", text.M("lesson.not-utf8")
	case markupIn(source) > maxMarkup:
		return "", TooLarge()
	default:
		return source, nil
	}
}

// TooLarge is the error for a lesson past the limits.
func TooLarge() text.Message {
	return text.M("lesson.too-large", text.N("megabytes", MaxBytes>>20), text.N("marks", maxMarkup))
}

func isText(content string) bool {
	return utf8.ValidString(content) && !strings.ContainsRune(content, 0)
}

// markupIn counts the characters that nest. It spares code blocks, where a lesson keeps its data, for as long as all
// fences start their lines: after an indented one, only the parser knows what is code.
func markupIn(source string) (count int) {
	fence, sure := "", true
	for line := range strings.Lines(source) {
		bare := strings.TrimSpace(line)
		rest := strings.TrimLeft(bare, bare[:min(len(bare), 1)])
		isFence := strings.HasPrefix(bare, "```") && !strings.Contains(rest, "`") || strings.HasPrefix(bare, "~~~")
		switch {
		case isFence && !strings.HasPrefix(line, bare):
			fence, sure = "", false
		case isFence && fence == "" && sure:
			fence = strings.TrimSuffix(bare, rest)
		case isFence && rest == "" && strings.HasPrefix(bare, fence):
			fence = ""
		case fence == "":
			for _, mark := range []string{"[", "*", "_", ">", "|", "- "} {
				count += strings.Count(line, mark)
			}
		}
	}
	return count
}
