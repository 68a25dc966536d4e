// Package pack puts a teacher's choice of lessons and data into a copy of the page, and reads it there again.
// The rest of the page is copied as it stands, so its content security policy still holds.
package pack

import (
	"encoding/json"
	"strings"

	"kafkasandbox/engine/text"
)

const (
	// ElementID names the element of static/index.html that holds a pack.
	ElementID = "pack"
	// MaxBytes is the size of the largest pack, without the page around it.
	MaxBytes = 64 << 20

	version = 1
	opening = `<script type="application/json" id="` + ElementID + `">`
	closing = "</script>"
)

// Pack is what a packed page opens with. The zero Pack leaves the page as it was released.
type Pack struct {
	Version int      `json:"version"`
	Title   string   `json:"title,omitempty"`
	Lessons []Lesson `json:"lessons,omitempty"`
	// Save is a sandbox with its data files.
	Save string `json:"save,omitempty"`
	// SCORM makes the page report to the learning management system around it.
	SCORM bool `json:"scorm,omitempty"`
}

// Lesson is a built-in lesson's id, or the file name and the text of a teacher's own.
type Lesson struct {
	Name   string `json:"name"`
	Source string `json:"source,omitempty"`
}

// Into gives the page with this pack in place of the one that it had.
func (p Pack) Into(page string) ([]byte, error) {
	p.Version = version
	encoded, _ := json.Marshal(p) // It is plain data. Marshal escapes <, so no lesson can end the element.
	if len(encoded) > MaxBytes {
		return nil, text.M("pack.too-large", text.N("megabytes", MaxBytes>>20))
	}
	before, rest, _ := strings.Cut(page, opening)
	_, after, found := strings.Cut(rest, closing)
	if !found {
		return nil, text.M("pack.no-place")
	}
	return append(append([]byte(before+opening), encoded...), closing+after...), nil
}

// Parse reads the text of the pack's element.
func Parse(content string) (p Pack, err error) {
	if content != "" && (json.Unmarshal([]byte(content), &p) != nil || p.Version != version) {
		return Pack{}, text.M("pack.damaged")
	}
	return p, nil
}
