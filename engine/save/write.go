package save

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"kafkasandbox/engine"
	"kafkasandbox/engine/internal/journal"
	"kafkasandbox/engine/internal/sim"
)

// String is the save's text.
func (s Save) String() string {
	var out strings.Builder
	s.writeHead(&out)
	writeInputs(&out, s.Entries)
	writeStop(&out, s.Journal)
	s.writeBranches(&out)
	s.writeOpening(&out)
	fmt.Fprintf(&out, "%s %08x\n", endWord, checksum(out.String()))
	return out.String()
}

func (s Save) writeHead(out *strings.Builder) {
	fmt.Fprintf(out, "%s %d\n%s %d\n%s %d\n", signature, Format, modelWord, s.Model, seedWord, s.Seed)
	for _, file := range s.Borrowed {
		out.WriteString(borrowedWord + " " + strconv.Quote(file.Name))
		writeText(out, file.Content)
	}
}

func (s Save) writeBranches(out *strings.Builder) {
	for _, branch := range s.Branches {
		shared := branch.Shared(s.Journal)
		fmt.Fprintf(out, "%s %d\n", branchWord, shared)
		writeInputs(out, branch.Entries[shared:])
		writeStop(out, branch)
	}
}

func (s Save) writeOpening(out *strings.Builder) {
	if s.Rewound {
		fmt.Fprintf(out, "%s %d %s\n", opensWord, s.At.Inputs, seconds(s.At.Elapsed.Microseconds()))
	}
	if s.Paused {
		out.WriteString(pausedWord + "\n")
	}
}

func writeStop(out *strings.Builder, line engine.Journal) {
	writeInputs(out, []journal.Entry{{After: sim.Duration(line.Tail / time.Microsecond), Seen: line.Seen, Kind: stop}})
}

func writeInputs(out *strings.Builder, inputs []journal.Entry) {
	for _, input := range inputs {
		seen := "-"
		if input.Seen != journal.Unknown {
			seen = fmt.Sprintf("%08x", input.Seen)
		}
		fmt.Fprintf(out, "+%s %s %s", seconds(int64(input.After)), seen, input.Kind)
		if number := int64(input.Terminal) + int64(input.Run); number != 0 { // No kind has both.
			fmt.Fprintf(out, " %d", number)
		}
		if input.Name != "" {
			out.WriteString(" " + strconv.Quote(input.Name))
		}
		writeText(out, input.Text)
	}
}

func seconds(micros int64) string {
	return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%d.%06d", micros/1e6, micros%1e6), "0"), ".") + "s"
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\t", `\t`, "\r", `\r`, "\n", `\n`)

// writeText ends a line with its text if that is one plain line, and otherwise puts the text under it.
func writeText(out *strings.Builder, content string) {
	if content != "" && plain(content) {
		out.WriteString(": " + content + "\n")
		return
	}
	out.WriteByte('\n')
	out.Grow(len(content) + len(content)/8)
	if !utf8.ValidString(content) || strings.Contains(content, "\x00") {
		writeBinary(out, content)
		return
	}
	for line := range strings.Lines(content) {
		switch body, ends := strings.CutSuffix(line, "\n"); {
		case line == "\n":
			out.WriteString("  |")
		case ends && plain(body):
			out.WriteString("  | ")
			out.WriteString(body)
		case plain(strings.TrimRight(line, "\r\n")): // Each row of a file from Windows, for which Quote is too slow.
			out.WriteString(`  "`)
			_, _ = escapes.WriteString(out, line) // A builder never refuses.
			out.WriteByte('"')
		default:
			out.WriteString("  ")
			out.WriteString(strconv.Quote(line))
		}
		out.WriteByte('\n')
	}
}

func writeBinary(out *strings.Builder, content string) {
	const bytesPerLine = 72
	for ; content != ""; content = content[min(bytesPerLine, len(content)):] {
		out.WriteString("  = " + base64.StdEncoding.EncodeToString([]byte(content[:min(bytesPerLine, len(content))])) + "\n")
	}
}

// plain reports whether text comes through an editor unchanged, and shows as what it is.
func plain(line string) bool {
	for _, r := range line {
		if (r < ' ' || r > '~') && r != '\t' && (r == utf8.RuneError || !unicode.IsPrint(r)) {
			return false
		}
	}
	return !strings.HasSuffix(line, " ") && !strings.HasSuffix(line, "\t")
}
