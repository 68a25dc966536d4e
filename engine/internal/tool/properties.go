package tool

import (
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/settings"
)

func withoutByteOrderMark(content string) string { return strings.TrimPrefix(content, "\ufeff") }

const propertySpace = " \t\f"

// parseProperties reads Java's properties format: a name, then =, : or a space, then a value. A backslash escapes a
// character or continues the line; # and ! begin comments.
func parseProperties(content string) settings.Overrides {
	var properties settings.Overrides
	entry := ""
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(withoutByteOrderMark(content))
	for line := range strings.SplitSeq(lines+"\n", "\n") {
		line = strings.TrimLeft(line, propertySpace)
		if entry == "" && (line == "" || line[0] == '#' || line[0] == '!') {
			continue
		}
		entry += line
		if backslashes := len(line) - len(strings.TrimRight(line, `\`)); backslashes%2 == 1 {
			entry = entry[:len(entry)-1]
			continue
		}
		name, rest := unescapeUntil(entry, "=:"+propertySpace)
		if rest = strings.TrimLeft(rest, propertySpace); rest != "" && (rest[0] == '=' || rest[0] == ':') {
			rest = strings.TrimLeft(rest[1:], propertySpace)
		}
		value, _ := unescapeUntil(rest, "")
		properties, entry = properties.Set(name, value), ""
	}
	return properties
}

// unescapeUntil reads up to the first of the stops that is not escaped.
func unescapeUntil(source, stops string) (read, rest string) {
	var out strings.Builder
	for source != "" && strings.IndexByte(stops, source[0]) < 0 {
		if source[0] == '\\' && len(source) > 1 {
			if character, _, tail, err := strconv.UnquoteChar(source, 0); err == nil && strings.IndexByte("tnrfu", source[1]) >= 0 {
				out.WriteRune(character)
				source = tail
				continue
			}
			source = source[1:]
		}
		out.WriteByte(source[0])
		source = source[1:]
	}
	return out.String(), source
}

// parseKeyValues reads the name=value words of a console client. A word without = has an empty value.
func parseKeyValues(words []string) settings.Overrides {
	var properties settings.Overrides
	for _, word := range words {
		name, value, _ := strings.Cut(word, "=")
		properties = properties.Set(name, value)
	}
	return properties
}

func valueOr(properties settings.Overrides, name, fallback string) string {
	if value, isSet := properties.Get(name); isSet {
		return value
	}
	return fallback
}

func isTrue(value string) bool { return strings.EqualFold(strings.TrimSpace(value), "true") }
