// Command record runs the conformance scenarios against a real Apache Kafka cluster on loopback and
// writes down the answers. It needs Java 17, Maven and Python 3, and runs from the repository's root:
//
//	go run ./build/conformance/record [-verify] [PATTERN...]
//	go run ./build/conformance/record -speeds
//	go run ./build/conformance/record -million
//
// Comparing the sandbox with the recordings is left to the tests of package conformance.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"kafkasandbox/build/conformance"
	"kafkasandbox/build/conformance/realkafka"
)

const conformanceDir = "build/conformance"

func main() {
	verify := flag.Bool("verify", false, "write nothing: report where this run differs from the recordings")
	speeds := flag.Bool("speeds", false, "record how long each way of sending takes, in place of scenarios")
	million := flag.Bool("million", false, "write nothing: time a million records through a group of four")
	flag.Parse()
	log.SetFlags(log.Ltime)
	ctx, cancel := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	switch {
	case *speeds:
		err = recordSpeeds(ctx)
	case *million:
		err = timeAMillion(ctx)
	default:
		err = recordAll(ctx, flag.Args(), *verify)
	}
	cancel()
	if err != nil {
		log.Fatal(err)
	}
}

func recordAll(ctx context.Context, patterns []string, verify bool) error {
	scenarios, err := chooseScenarios(patterns)
	if err != nil {
		return err
	}
	referee, err := realkafka.New(ctx, realkafka.ForAnswers)
	if err != nil {
		return err
	}
	defer referee.Close()

	var failed []string
	for _, scenario := range scenarios {
		began := time.Now()
		answers, err := referee.Run(ctx, scenario)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil && verify:
			err = compareWithRecording(scenario, answers)
		case err == nil:
			err = conformance.WriteRecording(conformanceDir, scenario.Name, answers)
		}
		if err != nil {
			failed = append(failed, scenario.Name)
			log.Printf("FAIL %s: %v", scenario.Name, err)
			continue
		}
		log.Printf("ok   %s (%s)", scenario.Name, time.Since(began).Round(time.Second))
	}
	if len(failed) > 0 {
		return fmt.Errorf("%d of %d scenarios failed: %s", len(failed), len(scenarios), strings.Join(failed, " "))
	}
	return nil
}

// chooseScenarios puts scenarios with the same cluster line side by side, because starting a cluster
// costs more than most scenarios do. Those that need a new one go first.
func chooseScenarios(patterns []string) ([]conformance.Scenario, error) {
	if len(patterns) == 0 {
		patterns = []string{"*"}
	}
	var scenarios []conformance.Scenario
	for _, pattern := range patterns {
		matching, err := conformance.LoadScenarios(conformanceDir, pattern)
		if err != nil {
			return nil, err
		}
		scenarios = append(scenarios, matching...)
	}
	place := func(s conformance.Scenario) string {
		return fmt.Sprint(s.Statements[0].Text, "\n", !s.NeedsFreshCluster)
	}
	slices.SortStableFunc(scenarios, func(a, b conformance.Scenario) int { return strings.Compare(place(a), place(b)) })
	return scenarios, nil
}

func compareWithRecording(scenario conformance.Scenario, answers []conformance.Answer) error {
	recorded, err := conformance.ReadRecording(conformanceDir, scenario)
	if err != nil {
		return err
	}
	var differences []error
	for i, statement := range scenario.Statements {
		if difference := conformance.Difference(statement, recorded[i], answers[i]); difference != "" {
			differences = append(differences, fmt.Errorf("line %d: %s", statement.Line, difference))
		}
	}
	return errors.Join(differences...)
}
