package conformance

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Load is a number of keyed records for a topic with three replicas, and the group that reads them, if any.
type Load struct{ Records, Keys, Bytes, Partitions, Readers int }

// Exercise is the load under which ways of sending are compared.
var Exercise = Load{Records: 3000, Keys: 50, Bytes: 70, Partitions: 3}

// Sending is one way to send a load.
type Sending struct {
	Sync     bool
	Settings []string // NAME=VALUE
}

// String gives the way as options of the sandbox's producer commands.
func (s Sending) String() string {
	var words []string
	if s.Sync {
		words = append(words, "--sync")
	}
	for _, setting := range s.Settings {
		words = append(words, "--config", setting)
	}
	return strings.Join(words, " ")
}

// Sendings are the ways whose order the sandbox must get right.
var Sendings = []Sending{
	{Sync: true, Settings: []string{"acks=all"}},
	{Sync: true, Settings: []string{"acks=all", "linger.ms=0"}},
	{Sync: true, Settings: []string{"acks=1", "linger.ms=0"}},
	{Sync: true, Settings: []string{"acks=0", "linger.ms=0"}},
	{Settings: []string{"acks=all", "linger.ms=0"}},
	{Settings: []string{"acks=all", "linger.ms=20"}},
	{Settings: []string{"acks=all"}},
	{Settings: []string{"acks=1"}},
	{Settings: []string{"acks=0"}},
}

// Runs are the values of one figure, round by round. In each round every way of sending has one turn.
type Runs []int64

// ClearlyBelow reports whether r is below other in every round, and other's median is at least half as much again.
// Anything closer counts as noise.
func (r Runs) ClearlyBelow(other Runs) bool {
	return slices.EqualFunc(r, other, func(mine, its int64) bool { return mine < its }) && 3*r.Median() <= 2*other.Median()
}

// Median is the middle run.
func (r Runs) Median() int64 { return slices.Sorted(slices.Values(r))[len(r)/2] }

// Speed is what real Kafka took for the Exercise: the time from the first send to the end of the flush, and the
// number of produce requests.
type Speed struct {
	Sending          string
	Micros, Requests Runs
}

func speedsPath(dir string) string { return filepath.Join(dir, "recordings", "speeds.jsonl") }

// WriteSpeeds stores one speed for each of Sendings.
func WriteSpeeds(dir string, speeds []Speed) error {
	var text strings.Builder
	text.WriteString(recordingHeader + "\n")
	for _, speed := range speeds {
		if err := json.NewEncoder(&text).Encode(speed); err != nil {
			return err
		}
	}
	return os.WriteFile(speedsPath(dir), []byte(text.String()), 0o644)
}

// ReadSpeeds gives one speed for each of Sendings. It refuses a recording of other ways or other releases.
func ReadSpeeds(dir string) ([]Speed, error) {
	text, err := os.ReadFile(speedsPath(dir))
	if err != nil {
		return nil, err
	}
	body, current := strings.CutPrefix(string(text), recordingHeader+"\n")
	speeds := make([]Speed, len(Lines(body)))
	for i, line := range Lines(body) {
		current = current && json.Unmarshal([]byte(line), &speeds[i]) == nil
	}
	if !current || !slices.EqualFunc(speeds, Sendings, func(speed Speed, way Sending) bool { return speed.Sending == way.String() }) {
		return nil, fmt.Errorf("%s is out of date: record it again", speedsPath(dir))
	}
	return speeds, nil
}
