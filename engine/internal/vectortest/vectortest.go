// Package vectortest gives tests the answers that build/vectors/record took from the real client code.
package vectortest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// Load reads the vectors of a file in the calling package's testdata folder.
func Load[Vector any](tb testing.TB, name string) []Vector {
	tb.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	var file struct{ Vectors []Vector }
	if err := json.Unmarshal(content, &file); err != nil || len(file.Vectors) == 0 {
		tb.Fatalf("%s holds no vectors: %v", name, err)
	}
	return file.Vectors
}
