package tool

import (
	"errors"
	"math"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
)

const topicsName = "kafka-topics"

func topicsCommand() command.Command {
	return command.Command{
		Name: topicsName, Help: "tool.topics", Example: "kafka-topics.sh --describe --topic orders",
		Start: startAdmin(topicsName), Misused: topicsMisused,
		Flags: []command.Flag{
			{Name: "create", Help: "tool.topics.create"},
			{Name: "list", Help: "tool.topics.list"},
			{Name: "describe", Help: "tool.topics.describe"},
			{Name: "alter", Help: "tool.topics.alter"},
			{Name: "delete", Help: "tool.topics.delete"},
			{Name: "topic", Value: "TOPIC", Help: "tool.topics.topic", Completes: command.Topics},
			{Name: "topic-id", Value: "ID", Help: "tool.topics.topic-id"},
			{Name: "partitions", Value: "N", Help: "tool.topics.partitions"},
			{Name: "replication-factor", Value: "N", Help: "tool.topics.replication-factor"},
			{Name: "replica-assignment", Value: "1:2,2:3", Help: "tool.topics.replica-assignment"},
			{Name: "config", Value: "NAME=VALUE", Repeats: true, Help: "tool.topics.config", Completes: command.TopicSettings},
			{Name: "if-exists", Help: "tool.topics.if-exists"},
			{Name: "if-not-exists", Help: "tool.topics.if-not-exists"},
			{Name: "exclude-internal", Help: "tool.exclude-internal"},
			{Name: "under-replicated-partitions", Help: "tool.topics.under-replicated"},
			{Name: "under-min-isr-partitions", Help: "tool.topics.under-min-isr"},
			{Name: "at-min-isr-partitions", Help: "tool.topics.at-min-isr"},
			{Name: "unavailable-partitions", Help: "tool.topics.unavailable"},
			{Name: "topics-with-overrides", Help: "tool.topics.with-overrides"},
			adminConfigFlag,
			{Name: "delete-config", Value: "NAME", Repeats: true, Hidden: true},
			// Paging changes nothing that is printed.
			{Name: "partition-size-limit-per-response", Value: "N", Hidden: true},
		},
	}
}

const topicsError = "Error while executing topic command : "

// topicsMisused reports a repeated flag as this tool does, which is not until it reads the value.
func topicsMisused(ctx *command.Context, misuse *command.Misuse) error {
	if misuse.Kind == command.RepeatedFlag {
		repeated := repeatedOption(misuse.Word)
		ctx.Println(topicsError + repeated.Message)
		ctx.Errorln(logLine(ctx.World.Env.Now, "ERROR", javaString(repeated)))
	}
	return misusedWith(messageAndClass)(ctx, misuse)
}

var topicActions = []string{"alter", "create", "describe", "list", "delete"}

func runTopics(s *session) error {
	checkTopicsOptions(s)
	if s.Fail(s.configureClient("command-config")); s.Err() != nil {
		return s.fail(s.Err(), messageAndClass)
	}
	err := map[string]func(*session) error{
		"alter": alterTopics, "create": createTopic, "describe": describeTopics, "list": listTopics, "delete": deleteTopics,
	}[s.action(topicActions...)](s)
	exception, isKafkas := errors.AsType[protocol.Exception](err)
	if !isKafkas {
		return err
	}
	s.println(topicsError + exception.Message)
	s.log("ERROR", "%s", javaString(exception))
	s.explain(err)
	return command.Failed(err)
}

func checkTopicsOptions(s *session) {
	action := s.action(topicActions...)
	s.refuseIf(action == "", "Command must include exactly one action: --list, --describe, --create, --alter or --delete")
	if action != "" && s.Has("delete-config") {
		s.errorln("delete-config option is no longer supported and deprecated since version 4.0. The config will be fully removed in future releases.")
	}
	switch action {
	case "describe":
		s.refuseIf(s.Has("if-exists") && !s.hasAny("topic", "topic-id"), "--topic or --topic-id is required to describe a topic")
		if s.Has("topic") && s.Has("topic-id") {
			s.println("Only topic id will be used when both --topic and --topic-id are specified and topicId is not Uuid.ZERO_UUID")
		}
	case "alter":
		s.require("topic")
		s.refuseIf(s.Has("config"), `Option combination "[[bootstrap-server], [config]]" can't be used with option "[alter]"`+
			" (To alter topic configurations, the kafka-configs tool can be used.)")
		s.require("partitions")
	case "create", "delete":
		s.require("topic")
	}
	s.exclude("config", "describe", "list", "delete")
	s.exclude("partitions", "describe", "list", "delete")
	s.exclude("replication-factor", "alter", "describe", "list", "delete")
	s.exclude("replica-assignment", "describe", "list", "delete")
	if action == "create" {
		s.exclude("replica-assignment", "partitions", "replication-factor")
	}
	for _, filter := range partitionFilters {
		s.exclude(filter, "alter", "create", "list", "delete", "topics-with-overrides")
	}
	s.exclude("topics-with-overrides", "alter", "create", "list", "delete")
	s.exclude("if-exists", "create", "list")
	s.exclude("if-not-exists", "alter", "describe", "list", "delete")
	s.exclude("exclude-internal", "alter", "create", "delete")
}

// parseReplicaAssignment reads 1:2,2:3, which is the replicas of each partition in turn.
func parseReplicaAssignment(typed string) ([][]int32, error) {
	if typed == "" {
		return nil, nil
	}
	var assignment [][]int32
	for partition, list := range split(typed, ",") {
		replicas, err := parseInts(list, ":")
		if err != nil {
			return nil, err
		}
		if repeated := duplicates(replicas); len(repeated) > 0 {
			return nil, commandFailed("Partition replica lists may not contain duplicate entries: %s", join(repeated, ","))
		}
		if assignment = append(assignment, replicas); len(replicas) != len(assignment[0]) {
			return nil, adminOperation("Partition %d has different replication factor: %s", partition, javaList(replicas))
		}
	}
	return assignment, nil
}

func parseTopicConfigs(pairs []string) (settings.Overrides, error) {
	var overrides settings.Overrides
	for _, pair := range pairs {
		sides := split(strings.TrimSpace(pair), "=")
		if len(sides) != 2 {
			return nil, illegalArgument(`requirement failed: Invalid topic config: all configs to be added must be in the format "key=val".`)
		}
		overrides = overrides.Set(strings.TrimSpace(sides[0]), strings.TrimSpace(sides[1]))
	}
	return overrides, checkTopicSettings(overrides)
}

// checkTopicSettings is the tool's own check, before any broker is asked.
func checkTopicSettings(overrides settings.Overrides) error {
	broker, err := settings.ResolveBroker(nil)
	if err == nil {
		_, err = broker.Topic(overrides)
	}
	// A broker would have turned this class into the protocol's error.
	if exception, _ := errors.AsType[protocol.Exception](err); strings.HasPrefix(exception.Message, "Invalid value ") {
		exception.Name = "ConfigException"
		return withHint(exception, hintOf(err))
	}
	return err
}

func createTopic(s *session) error {
	topic := protocol.NewTopic{
		Name:              s.Text("topic", ""),
		Partitions:        int32(s.number("partitions", 32, protocol.BrokerDefault)),
		ReplicationFactor: int32(s.number("replication-factor", 32, protocol.BrokerDefault)),
	}
	assignment, err := parseReplicaAssignment(s.Text("replica-assignment", ""))
	s.Fail(err)
	overrides, err := parseTopicConfigs(s.All("config"))
	if s.Fail(err); s.Err() != nil {
		return s.Err()
	}
	topic.Assignment, topic.Configs = assignment, overrides.Configs()
	if strings.ContainsAny(topic.Name, "._") {
		s.println("WARNING: Due to limitations in metric names, topics with a period ('.') or underscore ('_') could collide. " +
			"To avoid issues it is best to use either, but not both.")
	}
	if s.Has("replication-factor") && (topic.ReplicationFactor < 1 || topic.ReplicationFactor > math.MaxInt16) {
		return illegalArgument("The replication factor must be between 1 and 32767 inclusive")
	}
	if s.Has("partitions") && topic.Partitions < 1 {
		return illegalArgument("The partitions must be greater than 0")
	}
	if topic.Name == "" {
		return protocol.InvalidTopic.Exception("The given topic name '' cannot be represented in a request.")
	}
	switch err := s.change("createTopics", &protocol.CreateTopicsRequest{Topics: []protocol.NewTopic{topic}}); {
	case err == nil:
		s.printf("Created topic %s.\n", topic.Name)
	case !isException(err, protocol.TopicAlreadyExists) || !s.Has("if-not-exists"):
		return err
	}
	return nil
}

// matchingTopics lists, sorted, the topics that --topic matches, or all without it. Unless told otherwise, it is an
// error when none does.
func matchingTopics(s *session) (*protocol.Image, []string, error) {
	image, err := s.metadata("listTopics")
	if err != nil {
		return nil, nil, err
	}
	names := topicNames(image, !s.Has("exclude-internal"))
	typed, given := s.Lookup("topic")
	if !given {
		return image, names, nil
	}
	pattern, err := topicPattern(typed)
	if err != nil {
		return nil, nil, err
	}
	matching := keep(names, pattern.MatchString)
	if len(matching) == 0 && typed != "" && !s.hasAny("if-exists", "list") {
		s.suggest(typed, names)
		return nil, nil, illegalArgument("Topic '%s' does not exist as expected", typed)
	}
	return image, matching, nil
}

func listTopics(s *session) error {
	_, names, err := matchingTopics(s)
	if err == nil {
		s.println(strings.Join(names, "\n"))
	}
	return err
}

func alterTopics(s *session) error {
	count := int32(s.number("partitions", 32, 0))
	assignment, err := parseReplicaAssignment(s.Text("replica-assignment", ""))
	if s.Fail(err); s.Err() != nil {
		return s.Err()
	}
	image, names, err := matchingTopics(s)
	if err != nil || len(names) == 0 {
		return err
	}
	request := &protocol.CreatePartitionsRequest{}
	for _, name := range names {
		// The assignment lists every partition, but only that of the new ones counts.
		existing := min(len(image.Topic(name).Partitions), len(assignment))
		request.Topics = append(request.Topics, protocol.NewPartitions{Topic: name, Count: count, Assignment: assignment[existing:]})
	}
	return s.change("createPartitions", request)
}

func deleteTopics(s *session) error {
	_, names, err := matchingTopics(s)
	if err != nil || len(names) == 0 {
		return err
	}
	return s.change("deleteTopics", &protocol.DeleteTopicsRequest{Topics: names})
}
