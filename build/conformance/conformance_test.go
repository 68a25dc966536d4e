package conformance

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"kafkasandbox/engine"
)

// seeds are several, so that a match does not rest on one lucky placement or member id.
var seeds = []uint64{engine.DefaultSeed, 2, 3}

func TestSandboxAnswersAsKafkaDoes(t *testing.T) {
	for _, scenario := range allScenarios(t) {
		t.Run(scenario.Name, func(t *testing.T) {
			t.Parallel()
			recorded, err := ReadRecording(".", scenario)
			if err != nil {
				t.Fatal(err)
			}
			for _, seed := range seeds {
				if compare(t, scenario, recorded, runInSandbox(t, scenario, seed)); t.Failed() {
					t.Fatalf("with seed %d", seed)
				}
			}
		})
	}
}

func compare(t *testing.T, scenario Scenario, recorded, answers []Answer) {
	t.Helper()
	for i, statement := range scenario.Statements {
		difference := Difference(statement, recorded[i], answers[i])
		known := slices.ContainsFunc(knownDifferences(t), func(k knownDifference) bool { return k.covers(scenario, statement) })
		switch {
		case known && difference == "":
			t.Errorf("%s.sh:%d now matches Kafka: take it off the known differences in docs/fidelity.md", scenario.Name, statement.Line)
		case !known && difference != "":
			t.Errorf("%s.sh:%d: %s", scenario.Name, statement.Line, difference)
		}
	}
}

// runInSandbox gives one answer for each statement. A script stops at its first failure, so the
// rest is run as a script of its own.
func runInSandbox(t *testing.T, scenario Scenario, seed uint64) []Answer {
	t.Helper()
	sandbox := engine.New(seed)
	var answers []Answer
	for len(answers) < len(scenario.Statements) {
		var script strings.Builder
		for _, statement := range scenario.Statements[len(answers):] {
			if statement.MustFail {
				script.WriteString("! ")
			}
			script.WriteString(statement.Text + "\n")
		}
		outcome := sandbox.Run(scenario.Name, script.String())
		if len(outcome.Statements) == 0 {
			t.Fatal(outcome.ErrorLine())
		}
		if !outcome.OK {
			t.Log(outcome.Cause)
		}
		answers = append(answers, answersOf(outcome.Statements)...)
	}
	return answers
}

// answersOf credits a background job's output to the wait that ends it, which is where the recorder sees it.
func answersOf(statements []engine.Statement) []Answer {
	answers := make([]Answer, len(statements))
	var background Answer
	for i, statement := range statements {
		answer := Answer{Stdout: Lines(statement.Stdout), Stderr: Lines(statement.KafkaStderr), Status: statement.Status}
		switch {
		case statement.Background:
			background = answer
		case statement.Source == "wait":
			answers[i] = background
		default:
			answers[i] = answer
		}
	}
	return answers
}

// knownDifference is a row of the table in docs/fidelity.md, the only list of them.
type knownDifference struct{ scenario, fragment string }

var knownDifferenceRow = regexp.MustCompile("(?m)^\\| `([\\w-]+)` \\| `(.+?)` \\| .+ \\|$")

func knownDifferences(t *testing.T) (known []knownDifference) {
	t.Helper()
	manual, err := os.ReadFile("../../docs/fidelity.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(manual), "\n## Known differences\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, row := range knownDifferenceRow.FindAllStringSubmatch(section, -1) {
		known = append(known, knownDifference{scenario: row[1], fragment: row[2]})
	}
	return known
}

func (k knownDifference) covers(scenario Scenario, statement Statement) bool {
	return k.scenario == scenario.Name && strings.Contains(statement.Text, k.fragment)
}

func TestEachKnownDifferenceNamesAStatement(t *testing.T) {
	scenarios := allScenarios(t)
	for _, known := range knownDifferences(t) {
		if !slices.ContainsFunc(scenarios, func(scenario Scenario) bool {
			return slices.ContainsFunc(scenario.Statements, func(statement Statement) bool { return known.covers(scenario, statement) })
		}) {
			t.Errorf("scenario %s has no statement with %q", known.scenario, known.fragment)
		}
	}
}

func allScenarios(t *testing.T) []Scenario {
	t.Helper()
	scenarios, err := LoadScenarios(".", "*")
	if err != nil {
		t.Fatal(err)
	}
	return scenarios
}
