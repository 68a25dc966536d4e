// Package hostapi is the postMessage protocol between the page and the page that embeds it: reading requests and
// writing events. Package ui acts on them, and package wasm carries them. docs/embedding.md is the reference.
package hostapi

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	// Marker is the property that every message has. Its value is the version of the protocol.
	Marker  = "kafkaSandbox"
	Version = 1
	// MaxBytes is the length of the longest message, as JSON.
	MaxBytes = 64 << 20
	maxID    = 200
)

// Type says what a request asks for.
type Type string

// The requests.
const (
	Hello    Type = "hello"
	Run      Type = "run"
	GetState Type = "get-state"
	SetState Type = "set-state"
)

// argument names the one property that a request has besides its marker, type and id.
var argument = map[Type]string{Hello: "", Run: "script", GetState: "", SetState: "state"}

// Request is a message from the embedding page.
type Request struct {
	Type Type
	// ID is a JSON string or number, which the answer repeats. It is empty if the request had none.
	ID     json.RawMessage
	Script string
	State  State
}

// State is the work that was done in the frame.
type State struct {
	// Save is the sandbox outside any lesson, as the text of a save.
	Save string `json:"save,omitempty"`
	// Lesson is the id of the lesson that is open.
	Lesson   string `json:"lesson,omitempty"`
	Progress string `json:"progress,omitempty"`
}

// Refusal is why a request was not carried out.
type Refusal struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// The codes of refusals.
const (
	BadVersion = "bad-version"
	BadMessage = "bad-message"
	BadState   = "bad-state"
)

func (r *Refusal) Error() string { return r.Message }

func badMessage(format string, args ...any) error {
	return &Refusal{BadMessage, fmt.Sprintf(format, args...)}
}

// ErrForeign is for a message without the marker. It is meant for someone else, and gets no answer.
var ErrForeign = errors.New("not a message for the sandbox")

// Parse reads a message. Any error but ErrForeign is a *Refusal, and comes with the request's ID if that could be read.
func Parse(message string) (request Request, err error) {
	if len(message) > MaxBytes {
		return request, badMessage("a message can hold %d MB at most", MaxBytes>>20)
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(message), &fields) != nil || fields[Marker] == nil {
		return request, ErrForeign
	}
	if id := fields["id"]; id != nil {
		if len(id) > maxID || !strings.ContainsRune(`"-0123456789`, rune(id[0])) {
			return request, badMessage("id must be a number, or a string of up to %d characters", maxID-len(`""`))
		}
		request.ID = id
	}
	if string(fields[Marker]) != fmt.Sprint(Version) {
		return request, &Refusal{BadVersion, fmt.Sprintf("this page speaks version %d: send %s: %[1]d", Version, Marker)}
	}
	if err := readString(fields, "type", (*string)(&request.Type)); err != nil {
		return request, err
	}
	name, known := argument[request.Type]
	if !known {
		return request, badMessage("type must be %s, %s, %s or %s", Hello, Run, GetState, SetState)
	}
	if err := allowOnly(fields, Marker, "type", "id", name); err != nil {
		return request, err
	}
	switch request.Type {
	case Run:
		err = readString(fields, name, &request.Script)
	case SetState:
		request.State, err = readState(fields[name])
	}
	return request, err
}

func readString(fields map[string]json.RawMessage, name string, into *string) error {
	if value := fields[name]; value == nil || value[0] != '"' || json.Unmarshal(value, into) != nil {
		return badMessage("%s must be a string", name)
	}
	return nil
}

func allowOnly(fields map[string]json.RawMessage, names ...string) error {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if name == "" || !slices.Contains(names, name) {
			return badMessage("unknown property %.40q", name)
		}
	}
	return nil
}

func readState(value json.RawMessage) (state State, err error) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(value, &fields) != nil || fields == nil {
		return state, badMessage("state must be an object that %s gave", GetState)
	}
	names := []string{"save", "lesson", "progress"}
	for i, into := range []*string{&state.Save, &state.Lesson, &state.Progress} {
		if fields[names[i]] != nil {
			if err := readString(fields, names[i], into); err != nil {
				return State{}, err
			}
		}
	}
	return state, allowOnly(fields, names...)
}
