// Package settings is the one table of Kafka's settings, with their real names, defaults, ranges and errors. It
// resolves what a user set into typed structs, and feeds forms, help, completion and the reference page.
//
// A real setting that the sandbox does not model is refused unless it is given its default. What a setting does is
// left to the brokers and clients that read the structs.
package settings

import (
	"math"
	"slices"
	"strings"

	"kafkasandbox/engine/text"
)

// Scope is what a setting belongs to.
type Scope uint8

// The scopes.
const (
	ScopeBroker Scope = iota
	ScopeTopic
	ScopeProducer
	ScopeConsumer
)

func (s Scope) String() string { return [...]string{"broker", "topic", "producer", "consumer"}[s] }

// Type is the type of a value, under Kafka's name for it.
type Type string

// The types.
const (
	Boolean Type = "BOOLEAN"
	Short   Type = "SHORT"
	Int     Type = "INT"
	Long    Type = "LONG"
	Double  Type = "DOUBLE"
	String  Type = "STRING"
	List    Type = "LIST"
	Class   Type = "CLASS"
)

// Use says what the sandbox does with a setting.
type Use uint8

// The uses.
const (
	Modelled Use = iota
	// Harmless settings are accepted because tutorials need them, and have nothing to change here.
	Harmless
	// Listed settings are only shown, as when a topic is described.
	Listed
)

// NoMin and NoMax are the bounds of a number that only its type limits.
const (
	NoMin = math.MinInt64
	NoMax = math.MaxInt64
)

// Setting is one row of the table.
type Setting struct {
	Scope    Scope
	Name     string
	Type     Type
	Default  string // empty if there is none
	Min, Max int64
	// Choices are the values to offer. With Open, other values can be valid too.
	Choices []string
	Open    bool
	// Synonyms are the broker settings that give a topic setting its default, the strongest first.
	Synonyms []string
	Use      Use
	// Means is the Java client's name for the same thing, which for Java's own settings is Name.
	Means string

	aliases  []string
	anyCase  bool
	nonEmpty bool
	internal bool  // Kafka lists it only when it is set
	floor    int64 // Kafka allows less, but that would make a loop spin without time passing
}

// Description is one sentence on what the setting does. Listed settings have none.
func (s Setting) Description() text.Message {
	return text.M("setting." + s.Scope.String() + "." + s.Means)
}

// All returns the settings that can be set in a scope, by name; for clients, the Java client's.
func All(scope Scope) []Setting { return Java.Settings(scope) }

// Lookup finds one of All by name.
func Lookup(scope Scope, name string) (Setting, bool) {
	if setting := Java.find(scope, name); setting != nil && setting.Use != Listed {
		return *setting, true
	}
	return Setting{}, false
}

// Names returns the names of All.
func Names(scope Scope) []string { return names(All(scope)) }

func names(table []Setting) []string {
	list := make([]string, len(table))
	for i := range table {
		list[i] = table[i].Name
	}
	return list
}

// What follows lets a table read as one setting a line.

func define(kind Type, name, value string) Setting {
	return Setting{Name: name, Means: name, Type: kind, Default: value, Min: NoMin, Max: NoMax, floor: NoMin}
}

func table(scope Scope, rows ...Setting) []Setting {
	for i := range rows {
		rows[i].Scope = scope
	}
	slices.SortFunc(rows, func(a, b Setting) int { return strings.Compare(a.Name, b.Name) })
	return rows
}

func (s Setting) atLeast(low int64) Setting          { s.Min = low; return s }
func (s Setting) between(low, high int64) Setting    { s.Min, s.Max = low, high; return s }
func (s Setting) simulatedFrom(low int64) Setting    { s.floor = low; return s }
func (s Setting) oneOf(choices ...string) Setting    { s.Choices = choices; return s }
func (s Setting) offering(choices ...string) Setting { s.Choices, s.Open = choices, true; return s }
func (s Setting) from(synonyms ...string) Setting    { s.Synonyms = synonyms; return s }
func (s Setting) alias(aliases ...string) Setting    { s.aliases = aliases; return s }
func (s Setting) means(name string) Setting          { s.Means = name; return s }
func (s Setting) inAnyCase() Setting                 { s.anyCase = true; return s }
func (s Setting) notEmpty() Setting                  { s.nonEmpty = true; return s }
func (s Setting) hidden() Setting                    { s.internal = true; return s }
func (s Setting) harmless() Setting                  { s.Use = Harmless; return s }
func (s Setting) listed() Setting                    { s.Use = Listed; return s }
