package tool

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/protocol"
)

const getOffsetsName = "kafka-get-offsets"

func getOffsetsCommand() command.Command {
	return command.Command{
		Name: getOffsetsName, Help: "tool.offsets", Example: "kafka-get-offsets.sh --topic orders --time earliest",
		Start: startAdmin(getOffsetsName), Misused: misusedWith(errorOccurred),
		Flags: []command.Flag{
			{Name: "topic", Value: "TOPIC", Help: "tool.offsets.topic", Completes: command.Topics},
			{Name: "partitions", Value: "0,1", Help: "tool.offsets.partitions"},
			{Name: "topic-partitions", Value: "PATTERNS", Help: "tool.offsets.topic-partitions"},
			{Name: "time", Value: "TIME", Help: "tool.offsets.time", Choices: []string{"earliest", "latest", "max-timestamp"}},
			{Name: "exclude-internal-topics", Help: "tool.exclude-internal"},
			adminConfigFlag,
		},
	}
}

func errorOccurred(e protocol.Exception) string {
	if e.Name == "TerseException" || e.Name == "UnrecognizedOptionException" || e.Name == "OptionMissingRequiredArgumentException" {
		return "Error occurred: " + e.Message
	}
	return "Error occurred: " + messageAndClass(e)
}

func terse(format string, values ...any) protocol.Exception {
	return thrown("TerseException", format, values...)
}

func runGetOffsets(s *session) error { return s.fail(getOffsets(s), errorOccurred) }

func getOffsets(s *session) error {
	if s.Has("topic-partitions") && s.hasAny("topic", "partitions") {
		return terse("--topic-partitions cannot be used with --topic or --partitions")
	}
	timestamp, timeErr := parseOffsetTime(s.Text("time", "latest"))
	rules, rulesErr := partitionRules(s)
	if err := cmp.Or(timeErr, rulesErr, s.configureClient("command-config")); err != nil {
		return err
	}
	image, err := s.metadata("listTopics")
	if err != nil {
		return fromFuture(err)
	}
	names := topicNames(image, !s.Has("exclude-internal-topics"))
	var partitions []protocol.TopicPartition
	for _, name := range names {
		partitions = append(partitions, keep(image.Topic(name).TopicPartitions(), func(tp protocol.TopicPartition) bool {
			return slices.ContainsFunc(rules, func(rule partitionRule) bool { return rule.allows(tp) })
		})...)
	}
	if len(partitions) == 0 {
		s.suggest(s.Text("topic", ""), names)
		return terse("Could not match any topic-partitions with the specified filters")
	}
	if timestamp == latestTiered || timestamp == earliestPendingUpload {
		return nil
	}
	found, err := s.findOffsets(partitions, timestamp)
	if err != nil {
		return err
	}
	slices.SortFunc(partitions, func(a, b protocol.TopicPartition) int { return strings.Compare(a.String(), b.String()) })
	for _, tp := range partitions {
		if exception, failed := errors.AsType[protocol.Exception](found[tp].err); failed {
			s.errorln("Skip getting offsets for topic-partition " + tp.String() + " due to error: " + javaString(exception))
		} else if found[tp].offset != protocol.NoOffset {
			s.printf("%s:%d:%d\n", tp.Topic, tp.Partition, found[tp].offset)
		}
	}
	return nil
}

// The times of tiered storage. Without it, the local log is the whole log and nothing is tiered.
const (
	earliestLocal         = -4
	latestTiered          = -5
	earliestPendingUpload = -6
)

func parseOffsetTime(typed string) (int64, error) {
	names := []string{"latest", "earliest", "max-timestamp", "earliest-local", "latest-tiered", "earliest-pending-upload"}
	timestamp, err := strconv.ParseInt(typed, 10, 64)
	if index := slices.Index(names, typed); index >= 0 {
		timestamp = int64(-1 - index)
	} else if err != nil {
		return 0, terse("Malformed time argument %s. Please use -1 or latest / -2 or earliest / -3 or max-timestamp / -4 or "+
			"earliest-local / -5 or latest-tiered / -6 or earliest-pending-upload, or a specified long format timestamp", typed)
	}
	if timestamp == earliestLocal {
		return protocol.EarliestTimestamp, nil
	}
	return timestamp, nil
}

// partitionRule allows the partitions from first up to, but without, end.
type partitionRule struct {
	topics     *regexp.Regexp
	first, end int64
}

func (r partitionRule) allows(tp protocol.TopicPartition) bool {
	return r.first <= int64(tp.Partition) && int64(tp.Partition) < r.end && r.topics.MatchString(tp.Topic)
}

func partitionRules(s *session) ([]partitionRule, error) {
	var rules []partitionRule
	if list, given := s.Lookup("topic-partitions"); given {
		for _, typed := range split(list, ",") {
			rule, err := parsePartitionRule(typed)
			if err != nil {
				return nil, wrapped("RuntimeException", err)
			}
			rules = append(rules, rule)
		}
		return rules, nil
	}
	topics, err := topicPattern(s.Text("topic", ".*"))
	list := s.Text("partitions", "")
	if err != nil || list == "" {
		return []partitionRule{{topics, 0, math.MaxInt32}}, err
	}
	numbers, err := parseInts(list, ",")
	if err != nil {
		return nil, terse("--partitions expects a comma separated list of numeric partition ids, but received: %s", list)
	}
	for _, number := range numbers {
		rules = append(rules, partitionRule{topics, int64(number), int64(number) + 1})
	}
	return rules, nil
}

// parsePartitionRule reads TOPICS, TOPICS:N or TOPICS:FIRST-END, in which any part may be empty.
func parsePartitionRule(typed string) (partitionRule, error) {
	topics, numbers, _ := strings.Cut(typed, ":")
	first, end, isRange := strings.Cut(numbers, "-")
	low, lowErr := strconv.ParseUint(cmp.Or(first, "0"), 10, 31)
	high, highErr := strconv.ParseUint(cmp.Or(end, decimal(math.MaxInt32)), 10, 31)
	if lowErr != nil || highErr != nil {
		return partitionRule{}, terse("Invalid rule specification: %s", typed)
	}
	if !isRange && first != "" {
		high = low + 1
	}
	pattern, err := topicPattern(cmp.Or(topics, ".*"))
	return partitionRule{pattern, int64(low), int64(high)}, err
}
