package engine

import (
	"os"
	"strings"
	"testing"
)

// codeBlocks gives a page's fenced blocks in one language.
func codeBlocks(t *testing.T, path, language string) (blocks []string) {
	t.Helper()
	page, err := os.ReadFile("../" + path)
	if err != nil {
		t.Fatal(err)
	}
	for part := range strings.SplitSeq(string(page), "```") {
		if block, found := strings.CutPrefix(part, language+"\n"); found {
			blocks = append(blocks, block)
		}
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no %s block", path, language)
	}
	return blocks
}

func TestTheExamplesOfTheComparePageRun(t *testing.T) {
	for _, script := range codeBlocks(t, "docs/compare.md", "sh") {
		mustRun(t, New(DefaultSeed), script)
	}
	for _, session := range codeBlocks(t, "docs/compare.md", "console") {
		line, output, _ := strings.Cut(strings.TrimPrefix(session, "$ "), "\n")
		wantOutput(t, New(DefaultSeed), line, output)
	}
}

func TestThePagesExamplesRunOneAfterAnother(t *testing.T) {
	for _, path := range []string{"README.md", "docs/commands.md", "docs/data-files.md", "docs/handlers.md"} {
		s := New(DefaultSeed)
		for _, script := range codeBlocks(t, path, "sh") {
			if strings.HasPrefix(script, "make ") {
				continue
			}
			// kafka-consumer-groups succeeds after most errors, so its words count too.
			if outcome := s.Run(path, script); !outcome.OK || strings.Contains(outcome.Stdout, "Error:") {
				t.Errorf("%s:\n%s\ngives:\n%s", path, script, outcome.Output())
			}
		}
	}
}
