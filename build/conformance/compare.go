package conformance

import (
	"regexp"
	"slices"
	"strings"
)

// masks hide what differs between any two runs of real Kafka: ids, hosts, times and paths.
// These and the noise below are the only things left out of every comparison.
var masks = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{regexp.MustCompile(`TopicId: \S{22}`), "TopicId: ID"},
	{regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`), "UUID"},
	{regexp.MustCompile(` [\w-]{22} /`), " MEMBER /"}, // a member id of the broker-side protocol, before its host
	{regexp.MustCompile(`console-consumer-\d{1,5}\b`), "console-consumer-N"},
	{regexp.MustCompile(` /[\d.]+ +`), " /HOST "},
	{regexp.MustCompile(`[\w.-]+:\d+ +(\(\d+\)) +`), "HOST:PORT $1 "},
	{regexp.MustCompile(`--bootstrap-server \S+ `), ""},
	{regexp.MustCompile(`Time:1[7-9]\d{11}`), "Time:NOW"}, // scenarios give their own times from before 2023
	{regexp.MustCompile(`^\[[\d-]+ [\d:,]+\] `), "[TIME] "},
	{regexp.MustCompile(`("log_dirs":\[)[^]]*|(payloads from: )\S+`), "$1${2}PATH"},
}

// noise matches the rest of a Java stack trace after its first line, help texts, and what the client
// libraries write to their loggers. A failed send is the console producer's only report, so it counts.
var (
	noise      = regexp.MustCompile(`^(Caused by: |\tSuppressed: | \(org\.apache\.kafka\.[\w.]+\)$|` + regexp.QuoteMeta(HelpLeftOut) + `$)`)
	libraryLog = regexp.MustCompile(`^\[TIME\] \w+ \[(Producer|Consumer|AdminClient) `)
	loggerName = regexp.MustCompile(` +\(org\.apache\.kafka\.[\w.$]+\)$`)
)

// properties are what a statement can ask for with "#~ NAME" where Kafka's answer varies from run to
// run. Each reduces the output to the part that Kafka does promise.
var properties = map[string]func([]string) []string{
	// Rows come out of a hash map.
	"any-order": sorted,
	// A message lists the members of a set, which each JVM orders differently.
	"any-word-order": func(lines []string) []string { return sorted(word.FindAllString(strings.Join(lines, " "), -1)) },
	// Records keep their order within each partition, which opens the line.
	"any-interleaving": func(lines []string) []string {
		partition := func(line string) string { first, _, _ := strings.Cut(line, "\t"); return first }
		return slices.SortedStableFunc(slices.Values(lines), func(a, b string) int { return strings.Compare(partition(a), partition(b)) })
	},
	// The same counts, in whichever partitions.
	"any-partition": func(lines []string) []string { return sorted(replaceIn(lines, partitionField, ":P:")) },
	// The same numbers of replicas, on whichever brokers.
	"any-brokers": func(lines []string) []string {
		return replaceIn(replaceIn(lines, brokerField, "${1}B"), listedBroker, ",B")
	},
	// The same words around measurements or a free choice.
	"any-numbers": func(lines []string) []string { return replaceIn(lines, number, "N") },
}

var (
	partitionField = regexp.MustCompile(`:\d+:`)
	brokerField    = regexp.MustCompile(`(Leader: |Replicas: |Isr: |HOST:PORT \()\d+`)
	listedBroker   = regexp.MustCompile(`,\d+`)
	word           = regexp.MustCompile(`[\w.-]+`)
	number         = regexp.MustCompile(`\d+(\.\d+)?`)
)

// Difference describes how other differs from what Kafka answered to statement. It is empty when
// the two count as the same.
func Difference(statement Statement, kafka, other Answer) string {
	want, got := essence(statement, kafka), essence(statement, other)
	for len(want) > 0 && len(got) > 0 && want[0] == got[0] {
		want, got = want[1:], got[1:]
	}
	for len(want) > 0 && len(got) > 0 && want[len(want)-1] == got[len(got)-1] {
		want, got = want[:len(want)-1], got[:len(got)-1]
	}
	if len(want)+len(got) == 0 {
		return ""
	}
	return strings.Join(slices.Concat([]string{statement.Text, "-- Kafka:"}, want, []string{"-- here:"}, got), "\n")
}

// essence is the lines of an answer that are compared.
func essence(statement Statement, answer Answer) []string {
	answer.Stdout = masked(answer.Stdout)
	answer.Stderr = slices.DeleteFunc(masked(answer.Stderr), func(line string) bool { return line == "" })
	for _, property := range statement.Properties {
		answer.Stdout, answer.Stderr = properties[property](answer.Stdout), properties[property](answer.Stderr)
	}
	return Lines(answer.outcome())
}

func masked(lines []string) []string {
	for _, mask := range masks {
		lines = replaceIn(lines, mask.pattern, mask.with)
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return noise.MatchString(line) || libraryLog.MatchString(line) })
	return replaceIn(lines, loggerName, "")
}

func replaceIn(lines []string, pattern *regexp.Regexp, with string) []string {
	replaced := make([]string, len(lines))
	for i, line := range lines {
		replaced[i] = pattern.ReplaceAllString(line, with)
	}
	return replaced
}

func sorted(lines []string) []string { return slices.Sorted(slices.Values(lines)) }
