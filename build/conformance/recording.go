package conformance

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Answer is what one statement printed, line by line, and how it ended.
type Answer struct {
	Statement string
	Stdout    []string
	Stderr    []string
	Status    int
}

const recordingHeader = "# Recorded from Apache Kafka " + KafkaVersion + ", kafka-python " + KafkaPythonVersion +
	" and confluent-kafka " + ConfluentKafkaVersion + ". Never edit: run make conformance."

// HelpLeftOut stands in a recording where a tool printed its help text.
const HelpLeftOut = "(help text left out)"

// Each line of a recording opens with one of these.
const (
	statementPrefix    = "$ "
	continuationPrefix = "> "
	stdoutPrefix       = "1|"
	stderrPrefix       = "2|"
	statusPrefix       = "? "
)

// Lines splits printed text into lines.
func Lines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// String gives the answer as it stands in a recording.
func (a Answer) String() string {
	return statementPrefix + strings.ReplaceAll(a.Statement, "\n", "\n"+continuationPrefix) + "\n" + a.outcome()
}

func (a Answer) outcome() string {
	var text strings.Builder
	for _, line := range a.Stdout {
		text.WriteString(stdoutPrefix + line + "\n")
	}
	for _, line := range a.Stderr {
		text.WriteString(stderrPrefix + line + "\n")
	}
	if a.Status != 0 {
		text.WriteString(statusPrefix + strconv.Itoa(a.Status) + "\n")
	}
	return text.String()
}

func recordingPath(dir, name string) string {
	return filepath.Join(dir, "recordings", name+".txt")
}

// WriteRecording stores what real Kafka answered to the named scenario.
func WriteRecording(dir, name string, answers []Answer) error {
	var text strings.Builder
	text.WriteString(recordingHeader + "\n")
	for _, answer := range answers {
		text.WriteString(answer.String())
	}
	return os.WriteFile(recordingPath(dir, name), []byte(text.String()), 0o644)
}

// ReadRecording gives one answer for each statement of scenario. It refuses a recording that was
// made from other statements or other releases.
func ReadRecording(dir string, scenario Scenario) ([]Answer, error) {
	path := recordingPath(dir, scenario.Name)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	answers, err := parseRecording(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(answers) != len(scenario.Statements) {
		return nil, fmt.Errorf("%s holds %d statements and its scenario %d: record it again", path, len(answers), len(scenario.Statements))
	}
	for i, statement := range scenario.Statements {
		if answers[i].Statement != statement.Text {
			return nil, fmt.Errorf("%s was made before line %d of its scenario changed: record it again", path, statement.Line)
		}
	}
	return answers, nil
}

func parseRecording(text string) ([]Answer, error) {
	body, ok := strings.CutPrefix(text, recordingHeader+"\n")
	if !ok || !strings.HasPrefix(body, statementPrefix) {
		return nil, fmt.Errorf("not a recording of Kafka %s and the pinned clients: record it again", KafkaVersion)
	}
	var answers []Answer
	for i, line := range Lines(body) {
		prefix := line[:min(len(line), len(statementPrefix))]
		rest := line[len(prefix):]
		if prefix == statementPrefix {
			answers = append(answers, Answer{Statement: rest})
			continue
		}
		last := &answers[len(answers)-1]
		var err error
		switch prefix {
		case continuationPrefix:
			last.Statement += "\n" + rest
		case stdoutPrefix:
			last.Stdout = append(last.Stdout, rest)
		case stderrPrefix:
			last.Stderr = append(last.Stderr, rest)
		case statusPrefix:
			last.Status, err = strconv.Atoi(rest)
		default:
			err = fmt.Errorf("unknown prefix %q", prefix)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+2, err)
		}
	}
	return answers, nil
}
