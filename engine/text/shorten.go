package text

import "strings"

// Shorten keeps the start of a list that is too long for a sentence, and counts the rest.
func Shorten(list []Message) []Message {
	const named = 6
	if len(list) <= named {
		return list
	}
	return append(list[:named:named], M("list.more", N("count", len(list)-named)))
}

// Shortened keeps the first letters of words that are too long for a sentence.
func Shortened(words string, letters int) string {
	for index := range words {
		if letters--; letters < 0 {
			return words[:index] + "…"
		}
	}
	return words
}

// Clipped is Shortened for a limit in bytes. It leaves no letter cut in half.
func Clipped(words string, bytes int) string {
	if len(words) <= bytes {
		return words
	}
	return strings.ToValidUTF8(words[:bytes], "") + "…"
}
