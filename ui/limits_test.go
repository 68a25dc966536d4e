package ui

import (
	"fmt"
	"testing"
	"time"
)

func TestAFullSandboxPausesAndKeepsItsRecords(t *testing.T) {
	s := openScreen(t, "cluster; producer start p --topic t; producer send p --rate 1000000")
	s.play(5 * time.Second)
	s.expect("time", "The sandbox is full")
	if ok, output := s.RunScript("expect topic t records at-least 3000000"); !ok || !s.clock.paused {
		t.Errorf("paused is %v, and %s", s.clock.paused, output)
	}
}

func TestSoManyDraftsAreStored(t *testing.T) {
	s := openScreen(t, "")
	for count := 1; count <= draftSlots+1; count++ {
		draft := &lessonDraft{source: fmt.Sprint("# Draft ", count)}
		if s.saveDraft(draft); draft.saved() != (count <= draftSlots) {
			t.Errorf("that draft %d is stored is %v", count, draft.saved())
		}
	}
}

func TestAClassTableTakesSoManyFiles(t *testing.T) {
	s := openScreen(t, "")
	s.openClassResults()
	var files []File
	for n := range mostHandIns + 1 {
		files = append(files, textFile(fmt.Sprint(n, ".json"), "{}"))
	}
	for _, batch := range [][]File{files[:mostHandIns], files[mostHandIns:]} {
		if s.lessons.class.take(batch); len(s.lessons.class.handIns) != mostHandIns {
			t.Errorf("the table has %d files", len(s.lessons.class.handIns))
		}
	}
}
