package hostapi

import (
	"encoding/json"
	"errors"
	"fmt"
)

// header is what every message from the page starts with.
type header struct {
	Version int             `json:"kafkaSandbox"`
	Type    string          `json:"type"`
	ID      json.RawMessage `json:"id,omitempty"`
}

func (r Request) answer(kind string) header { return header{Version, kind, r.ID} }

func encode[T any](message T) string {
	encoded, _ := json.Marshal(message) // It is plain data.
	return string(encoded)
}

// Ready says that the page takes requests, and lists what is wrong with its address. It also answers Hello.
func (r Request) Ready(problems []string) string {
	return encode(struct {
		header
		Problems []string `json:"problems"`
	}{r.answer("ready"), append([]string{}, problems...)})
}

// Result answers Run.
func (r Request) Result(ok bool, output string) string {
	return encode(struct {
		header
		OK     bool   `json:"ok"`
		Output string `json:"output"`
	}{r.answer("result"), ok, output})
}

// Stated answers GetState.
func (r Request) Stated(state State) string {
	return encode(struct {
		header
		State State `json:"state"`
	}{r.answer("state"), state})
}

// Done answers SetState.
func (r Request) Done() string { return encode(r.answer("done")) }

// Refused answers a request that failed. An error that is no Refusal is about the state that it brought.
func (r Request) Refused(err error) string {
	refusal, is := errors.AsType[*Refusal](err)
	if !is {
		refusal = &Refusal{BadState, err.Error()}
	}
	return encode(struct {
		header
		Refusal
	}{r.answer("error"), *refusal})
}

// Learning is an event of a lesson. Step and Goal count from 1, and are 0 where they do not apply.
type Learning struct {
	Lesson string `json:"lesson"`
	Step   int    `json:"step,omitempty"`
	Goal   int    `json:"goal,omitempty"`
	Solved int    `json:"solved"`
	Steps  int    `json:"steps"`
}

// Event words it as goal-met, step-finished or lesson-completed, with a score out of 100.
func (l Learning) Event(kind string) string {
	return encode(struct {
		header
		Learning
		Score int `json:"score"`
	}{header{Version: Version, Type: kind}, l, 100 * l.Solved / max(l.Steps, 1)})
}

// Resize gives the messages that ask for a height in CSS pixels: ours, and the one that Canvas listens for.
func Resize(height int) []string {
	return []string{
		fmt.Sprintf(`{%q:%d,"type":"resize","height":%d}`, Marker, Version, height),
		fmt.Sprintf(`{"subject":"lti.frameResize","height":%d}`, height),
	}
}
