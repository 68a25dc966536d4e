package tool

import (
	"slices"
	"strings"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

var resetModes = []string{
	"to-offset", "to-datetime", "by-duration", "to-earliest", "to-latest", "to-current", "shift-by", "from-file",
}

func checkResetOptions(s *session) {
	s.refuseIf(s.Has("dry-run") && s.Has("execute"), "Option [reset-offsets] only accepts one of [execute] and [dry-run]")
	if !s.hasAny("dry-run", "execute") {
		s.errorln("WARN: No action will be performed as the --execute option is missing. In version 5.0, this command will " +
			"require either --dry-run or --execute to be specified. You should add the --dry-run option explicitly if you " +
			"are scripting this command and want to keep the current default behavior without prompting.")
	}
	for _, mode := range resetModes {
		s.exclude(mode, resetModes...)
	}
}

func resetOffsets(s *session) error {
	groups, err := askAboutGroups(s)
	if err != nil {
		return err
	}
	var names []string
	var inactive []describedGroup
	for _, group := range groups {
		names = append(names, group.Group)
		switch {
		case isException(group.err, protocol.GroupIDNotFound) || group.State == protocol.GroupEmpty || group.State == protocol.GroupDead:
			inactive = append(inactive, group)
		case group.err != nil:
			return wrapped("RuntimeException", fromFuture(group.err))
		default:
			s.printGroupError("Assignments can only be reset if the group '" + group.Group + "' is inactive, but the current state is " + string(group.State) + ".")
			s.hint = text.M("tool.groups.stop-members", text.S("group", group.Group))
		}
	}
	plans, err := planResets(s, inactive)
	if err == nil && s.Has("execute") {
		err = commitPlans(s, plans)
	}
	if err != nil {
		return err
	}
	view := &table{columns: []column{growing("GROUP", 15), growing("TOPIC", 15), fixed("PARTITION", 10), fixed("NEW-OFFSET", 0)}}
	for _, name := range namesInHashOrder(names) {
		for _, tp := range partitionsInHashOrder(protocol.SortedPartitions(plans[name])) {
			view.rows = append(view.rows, row{"GROUP": name, "TOPIC": tp.Topic, "PARTITION": decimal(tp.Partition), "NEW-OFFSET": decimal(plans[name][tp])})
		}
	}
	switch {
	case s.Has("export"):
		s.println(exportPlan(view.rows, len(s.All("group")) != 1))
	case len(groups) == 0:
		s.println("")
	default:
		s.println("\n" + view.String())
	}
	return nil
}

func commitPlans(s *session, plans map[string]offsets) error {
	groups := keep(sim.Keys(plans), func(group string) bool { return len(plans[group]) > 0 })
	results, err := askEach(s, "offsetCommit", groups, func(group string) protocol.Message {
		request := &protocol.OffsetCommitRequest{Identity: protocol.Identity{Group: group, Generation: protocol.NoGeneration}}
		for _, tp := range protocol.SortedPartitions(plans[group]) {
			request.Offsets = append(request.Offsets, protocol.PartitionOffset{Partition: tp, Offset: plans[group][tp], LeaderEpoch: -1})
		}
		return request
	})
	for _, result := range results {
		switch response, err := responseOf[*protocol.OffsetChangeResponse](result); {
		case err != nil:
			return err
		case response.Error != protocol.None:
			return refusal(response.Error)
		case len(response.Refused) > 0:
			return refusal(response.Refused[0].Error)
		}
	}
	return err
}

// parseTopicArgument reads orders:0,1.
func parseTopicArgument(argument string) ([]protocol.TopicPartition, error) {
	pieces := split(argument, ":")
	if len(pieces) != 2 {
		return nil, illegalArgument("Invalid topic arg '%s', expected topic name and partitions", argument)
	}
	var partitions []protocol.TopicPartition
	for _, word := range split(pieces[1], ",") {
		numbers, err := parseInts(word, ",")
		if err != nil {
			return nil, illegalArgument("Invalid partition '%s' specified in topic arg '%s''", word, argument)
		}
		partitions = append(partitions, protocol.TopicPartition{Topic: pieces[0], Partition: numbers[0]})
	}
	return partitions, nil
}

// namedPartitions expands each --topic. Topics named without partitions that do not exist are returned apart.
func namedPartitions(s *session, image *protocol.Image) (partitions []protocol.TopicPartition, unknown []string, err error) {
	for _, argument := range s.All("topic") {
		switch topic := image.Topic(argument); {
		case strings.Contains(argument, ":"):
			listed, err := parseTopicArgument(argument)
			if err != nil {
				return nil, nil, err
			}
			partitions = append(partitions, listed...)
		case topic == nil:
			s.suggest(argument, topicNames(image, false))
			unknown = append(unknown, argument)
		default:
			partitions = append(partitions, topic.TopicPartitions()...)
		}
	}
	return distinct(partitions), unknown, nil
}

func partitionsToReset(s *session, image *protocol.Image, group *describedGroup) ([]protocol.TopicPartition, error) {
	partitions := protocol.SortedPartitions(group.committed)
	if !s.Has("all-topics") {
		var unknown []string
		var err error
		if partitions, unknown, err = namedPartitions(s, image); err != nil {
			return nil, err
		}
		if len(unknown) > 0 {
			return nil, stockException(protocol.UnknownTopicOrPartition)
		}
	}
	if slices.ContainsFunc(partitions, func(tp protocol.TopicPartition) bool { return image.Topic(tp.Topic) == nil }) {
		return nil, wrapped("RuntimeException", fromFuture(stockException(protocol.UnknownTopicOrPartition)))
	}
	if absent := keep(partitions, func(tp protocol.TopicPartition) bool { return image.Partition(tp) == nil }); len(absent) > 0 {
		return nil, protocol.UnknownTopicOrPartition.Exception(`The partitions "` + join(absent, ",") + `" do not exist`)
	}
	if offline := keep(partitions, func(tp protocol.TopicPartition) bool { return image.Leader(tp) == protocol.NoBroker }); len(offline) > 0 {
		return nil, protocol.LeaderNotAvailable.Exception(`The partitions "` + join(offline, ",") + `" have no leader`)
	}
	return partitions, nil
}
