package engine

import (
	"strings"
	"time"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/shell"
)

// Helpers for the lines that buttons build, so that what a user wrote stays text.

// Quote writes a word so that the shell reads it back unchanged.
func Quote(word string) string { return shell.Quote(word) }

// Line quotes each word and joins them.
func Line(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return strings.Join(quoted, " ")
}

// Option writes a flag with its value, even a value that itself looks like a flag.
func Option(name, value string) string {
	separator := " "
	if command.IsFlag(value) {
		separator = "="
	}
	return "--" + strings.TrimLeft(name, "-") + separator + Quote(value)
}

// FormatDuration writes a length of time as commands read it: 1h30m, 8d.
func FormatDuration(d time.Duration) string {
	if d < 0 {
		return "-" + FormatDuration(-d)
	}
	return command.FormatDuration(internal(d))
}

// SkipLine jumps over a length of time, with the streams of some producers paused meanwhile.
func SkipLine(d time.Duration, pause []string) string {
	var before, after []string
	for _, name := range pause {
		before, after = append(before, Line("producer", "pause", name)), append(after, Line("producer", "resume", name))
	}
	return strings.Join(append(append(before, "sleep "+FormatDuration(d)), after...), " && ")
}
