// Package conformance makes real Apache Kafka the referee. It holds scenario scripts, what a real
// cluster answered to each of their statements, and the rules by which two answers count as the same.
// Running Kafka is left to the record command; running the sandbox is left to this package's tests.
package conformance

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kafkasandbox/build/conformance/release"
)

// The releases that the recordings come from.
const (
	KafkaVersion          = release.KafkaVersion
	KafkaPythonVersion    = release.KafkaPythonVersion
	ConfluentKafkaVersion = release.ConfluentKafkaVersion
)

// freshMarker is the comment by which a scenario asks the recorder not to reuse a running cluster.
const freshMarker = "#~ fresh-cluster"

// Scenario is a script that both real Kafka and the sandbox run.
type Scenario struct {
	Name       string
	Statements []Statement
	// NeedsFreshCluster is set when traces of earlier scenarios, such as internal topics, would show.
	NeedsFreshCluster bool
}

// Statement is one top-level command of a scenario.
type Statement struct {
	Line int
	// Text leaves out comments and a leading "!", so that the command's own exit status is recorded.
	Text     string
	MustFail bool
	// Properties are named in a trailing "#~" comment, where Kafka's answer varies from run to run.
	Properties []string
}

// LoadScenarios reads the scenarios in dir whose names match a pattern such as "situation-*".
func LoadScenarios(dir, pattern string) ([]Scenario, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "scenarios", strings.TrimSuffix(pattern, ".sh")+".sh"))
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("no scenario in %s matches %q", filepath.Join(dir, "scenarios"), pattern)
	}
	scenarios := make([]Scenario, len(paths))
	for i, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if scenarios[i], err = parseScenario(strings.TrimSuffix(filepath.Base(path), ".sh"), source); err != nil {
			return nil, err
		}
	}
	return scenarios, nil
}

func parseScenario(name string, source []byte) (Scenario, error) {
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(bytes.NewReader(source), name)
	if err != nil {
		return Scenario{}, err
	}
	scenario := Scenario{Name: name, NeedsFreshCluster: bytes.Contains(source, []byte(freshMarker))}
	for _, stmt := range file.Stmts {
		statement := Statement{Line: int(stmt.Pos().Line()), MustFail: stmt.Negated}
		syntax.Walk(stmt, func(node syntax.Node) bool {
			if comment, ok := node.(*syntax.Comment); ok && comment.Pos().After(stmt.Pos()) {
				if names, ok := strings.CutPrefix(comment.Text, "~"); ok {
					statement.Properties = strings.Fields(names)
				}
			}
			return true
		})
		for _, property := range statement.Properties {
			if properties[property] == nil {
				return Scenario{}, fmt.Errorf("%s:%d: no property is named %q", name, statement.Line, property)
			}
		}
		statement.Text = strings.TrimPrefix(string(source[stmt.Pos().Offset():statementEnd(stmt)]), "! ")
		scenario.Statements = append(scenario.Statements, statement)
	}
	return scenario, nil
}

// statementEnd is the offset after stmt, here-documents included wherever in a pipeline they stand.
func statementEnd(stmt *syntax.Stmt) uint {
	end := stmt.End().Offset()
	syntax.Walk(stmt, func(node syntax.Node) bool {
		if redirect, ok := node.(*syntax.Redirect); ok {
			end = max(end, redirect.End().Offset())
		}
		return true
	})
	return end
}
