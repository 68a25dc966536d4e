// Package scorm is SCORM 1.2 from the content's side: the zip that a learning management system imports, and the
// calls that tell it how the learner is doing. Finding the system's API is left to package wasm.
package scorm

import (
	"fmt"
	"strconv"
	"time"
)

// What SCORM 1.2 promises to keep, in characters.
const (
	MaxSuspendData = 4096
	maxLocation    = 255
)

// API calls a method of the system's API object, and gives its answer as a string.
type API func(method string, args ...string) string

// Standing is how far a learner has come.
type Standing struct {
	// Finished steps are done or were shown. Solved ones earn credit.
	Finished, Solved, Steps int
	// Location and Progress come back at the next launch.
	Location, Progress string
}

// Session is one launch.
type Session struct {
	api API
	// Location and Progress are what the last launch left.
	Location, Progress string
	// passMark is the manifest's mastery score, or 0.
	passMark float64
	ended    bool
}

// Start begins a launch.
func Start(api API) (*Session, error) {
	s := &Session{api: api}
	// A program that starts again after a crash is refused, and finds its launch still open.
	if err := s.call("LMSInitialize", ""); err != nil && s.get("cmi.core.lesson_status") == "" {
		return nil, err
	}
	s.Location, s.Progress = s.get("cmi.core.lesson_location"), s.get("cmi.suspend_data")
	s.passMark, _ = strconv.ParseFloat(s.get("cmi.student_data.mastery_score"), 64) // It is empty unless the teacher set one.
	values := [][2]string{{"cmi.core.exit", "suspend"}}
	// Moodle completes content that leaves without a status.
	if status := s.get("cmi.core.lesson_status"); status == "" || status == "not attempted" || status == "browsed" {
		values = append(values, [2]string{"cmi.core.lesson_status", "incomplete"})
	}
	return s, s.commit(values)
}

// Report stores a standing.
func (s *Session) Report(standing Standing, spent time.Duration) error {
	if s.ended {
		return nil
	}
	if len(standing.Progress) > MaxSuspendData {
		return fmt.Errorf("cmi.suspend_data: %d characters, and %d fit", len(standing.Progress), MaxSuspendData)
	}
	score := 100 * float64(standing.Solved) / float64(max(standing.Steps, 1))
	values := [][2]string{{"cmi.suspend_data", standing.Progress}, {"cmi.core.session_time", timespan(spent)}}
	if len(standing.Location) <= maxLocation {
		values = append(values, [2]string{"cmi.core.lesson_location", standing.Location})
	}
	// With a pass mark, the system fails any score below it on leaving, so there is none until the end.
	if complete := standing.Finished == standing.Steps; complete || s.passMark == 0 {
		values = append(values, [][2]string{
			{"cmi.core.score.min", "0"}, {"cmi.core.score.max", "100"}, {"cmi.core.score.raw", strconv.FormatFloat(score, 'f', 1, 64)},
			{"cmi.core.lesson_status", s.status(complete, score)},
		}...)
	}
	return s.commit(values)
}

func (s *Session) status(complete bool, score float64) string {
	switch {
	case !complete:
		return "incomplete"
	case s.passMark == 0:
		return "completed"
	case score >= s.passMark:
		return "passed"
	default:
		return "failed"
	}
}

// Finish ends the launch. Later calls do nothing.
func (s *Session) Finish() {
	if !s.ended {
		s.ended = true
		s.api("LMSFinish", "") // The page is closing, so there is nobody to tell of a failure.
	}
}

func (s *Session) get(element string) string { return s.api("LMSGetValue", element) }

// commit sets every value that the system takes, and gives the first failure.
func (s *Session) commit(values [][2]string) (first error) {
	for _, value := range values {
		if err := s.call("LMSSetValue", value[0], value[1]); first == nil {
			first = err
		}
	}
	if err := s.call("LMSCommit", ""); first == nil {
		first = err
	}
	return first
}

func (s *Session) call(method string, args ...string) error {
	if s.api(method, args...) == "true" {
		return nil
	}
	code := s.api("LMSGetLastError")
	return fmt.Errorf("%s(%s): %s %s", method, args[0], code, s.api("LMSGetErrorString", code))
}

func timespan(spent time.Duration) string {
	return fmt.Sprintf("%04d:%02d:%02d", spent/time.Hour, spent%time.Hour/time.Minute, spent%time.Minute/time.Second)
}
