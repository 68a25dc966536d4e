// Package save writes a session's history as text and reads it back; docs/saves.md describes the format. Whatever
// a release has written must open in every later one. Replaying a history is left to package engine.
package save

import (
	"hash/crc32"
	"strings"

	"kafkasandbox/engine"
	"kafkasandbox/engine/internal/journal"
)

const (
	// Format is the version of the text's grammar.
	Format = 1
	// MaxBytes leaves room for as many files as a sandbox holds.
	MaxBytes = 2 * engine.MaxFileBytes

	signature = "kafka-sandbox save"
)

// The words that start a line, other than an input's.
const (
	modelWord    = "model"
	seedWord     = "seed"
	borrowedWord = "folder-file"
	branchWord   = "branch"
	opensWord    = "opens-at"
	pausedWord   = "paused"
	endWord      = "end"
)

// stop stands in the place of an input, and says how long the clock ran after the last one.
const stop journal.Kind = "stop"

// Save is a session as it is kept.
type Save struct {
	engine.History
	// Model is the engine.Model that recorded it.
	Model  int
	Paused bool
}

// Of is the whole history of a sandbox.
func Of(sandbox *engine.Sandbox) Save {
	history := sandbox.WholeHistory()
	if !history.Rewound {
		history.Journal = sandbox.Journal() // This has the digest of the present.
	}
	return Save{History: history, Model: engine.Model}
}

// significant is a line without what editors change, or empty for a comment.
func significant(line string) string {
	if line = strings.Trim(line, " \t\r\n"); strings.HasPrefix(line, "#") {
		return ""
	}
	return line
}

// checksum is the CRC-32 of the significant lines, each with a line feed.
func checksum(content string) (sum uint32) {
	var buffer []byte
	for line := range strings.Lines(content) {
		if line = significant(line); line != "" {
			buffer = append(append(buffer[:0], line...), '\n')
			sum = crc32.Update(sum, crc32.IEEETable, buffer)
		}
	}
	return sum
}
