package tool

import (
	"math"
	"slices"
	"strings"

	"kafkasandbox/engine/internal/protocol"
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
	plans := map[string]offsets{}
	for i := range groups {
		group := &groups[i]
		names = append(names, group.Group)
		switch {
		case isException(group.err, protocol.GroupIDNotFound) || group.State == protocol.GroupEmpty || group.State == protocol.GroupDead:
			if plans[group.Group], err = resetGroup(s, groups[i:i+1]); err != nil {
				return err
			}
		case group.err != nil:
			return wrapped("RuntimeException", fromFuture(group.err))
		default:
			s.printGroupError("Assignments can only be reset if the group '" + group.Group + "' is inactive, but the current state is " + string(group.State) + ".")
			s.hint = text.M("tool.groups.stop-members", text.S("group", group.Group))
		}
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

// resetGroup plans the new offsets of the one group in the slice, and commits them if told to.
func resetGroup(s *session, one []describedGroup) (offsets, error) {
	if err := fetchCommitted(s, one); err != nil {
		return nil, err
	}
	group := &one[0]
	partitions, err := partitionsToReset(s, group)
	if err != nil {
		return nil, err
	}
	plan, err := planReset(s, group, partitions)
	if err != nil || !s.Has("execute") || len(plan) == 0 {
		return plan, err
	}
	request := &protocol.OffsetCommitRequest{Identity: protocol.Identity{Group: group.Group, Generation: protocol.NoGeneration}}
	for _, tp := range protocol.SortedPartitions(plan) {
		request.Offsets = append(request.Offsets, protocol.PartitionOffset{Partition: tp, Offset: plan[tp], LeaderEpoch: -1})
	}
	response, err := ask[*protocol.OffsetChangeResponse](s, "offsetCommit(api=FIND_COORDINATOR)", request)
	switch {
	case err != nil:
		return nil, err
	case len(response.Refused) > 0:
		return nil, refusal(response.Refused[0].Error)
	default:
		return plan, refusal(response.Error)
	}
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
			partitions = append(partitions, partitionsOf(topic)...)
		}
	}
	return distinct(partitions), unknown, nil
}

func partitionsToReset(s *session, group *describedGroup) ([]protocol.TopicPartition, error) {
	if !s.hasAny("all-topics", "topic", "from-file") {
		return nil, usageError("One of the reset scopes should be defined: --all-topics, --topic.")
	}
	image, err := s.metadata("listNodes")
	if err != nil {
		return nil, err
	}
	partitions := protocol.SortedPartitions(group.committed)
	if !s.Has("all-topics") {
		var unknown []string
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

func planReset(s *session, group *describedGroup, partitions []protocol.TopicPartition) (offsets, error) {
	switch s.action(resetModes...) {
	case "to-earliest":
		return s.listOffsets(partitions, protocol.EarliestTimestamp)
	case "to-latest":
		return s.listOffsets(partitions, protocol.LatestTimestamp)
	case "to-current":
		return planCurrent(s, group, partitions)
	case "to-offset":
		plan := offsets{}
		for _, tp := range partitions {
			plan[tp] = s.number("to-offset", 64, 0)
		}
		return clampToLog(s, plan)
	case "shift-by":
		return planShift(s, group, partitions)
	case "to-datetime", "by-duration":
		return planTime(s, partitions)
	case "from-file":
		plan, err := readPlan(s, group.Group)
		if err != nil {
			return nil, wrapped("RuntimeException", err)
		}
		if len(plan) == 0 {
			s.printGroupError("No reset plan for group " + group.Group + " found.")
		}
		return clampToLog(s, plan)
	default:
		return nil, usageError("Option '[reset-offsets]' requires one of the following scenarios: [[" + strings.Join(resetModes, "], [") + "]]")
	}
}

// planCurrent keeps the commits, and takes the end where there is none.
func planCurrent(s *session, group *describedGroup, partitions []protocol.TopicPartition) (offsets, error) {
	plan, err := s.listOffsets(partitions, protocol.LatestTimestamp)
	for tp := range plan {
		if commit, hasCommit := group.committed[tp]; hasCommit {
			plan[tp] = commit.Offset
		}
	}
	return plan, err
}

func planShift(s *session, group *describedGroup, partitions []protocol.TopicPartition) (offsets, error) {
	plan := offsets{}
	for _, tp := range partitions {
		commit, hasCommit := group.committed[tp]
		if !hasCommit {
			return nil, illegalArgument("Cannot shift offset for partition %s since there is no current committed offset", tp)
		}
		plan[tp] = commit.Offset + min(s.number("shift-by", 64, 0), math.MaxInt64-max(commit.Offset, 0))
	}
	return clampToLog(s, plan)
}

// planTime takes the first record at or after a time, or the end where there is none.
func planTime(s *session, partitions []protocol.TopicPartition) (offsets, error) {
	timestamp, err := resetTimestamp(s)
	if err != nil {
		return nil, err
	}
	plan, err := s.listOffsets(partitions, max(timestamp, 0))
	if err != nil {
		return nil, err
	}
	unmatched := keep(partitions, func(tp protocol.TopicPartition) bool { return plan[tp] == protocol.NoOffset })
	for _, tp := range partitionsInHashOrder(unmatched) {
		s.printf("\nWarn: Partition %d from topic %s is empty. Falling back to latest known offset.\n", tp.Partition, tp.Topic)
	}
	ends, err := s.listOffsets(unmatched, protocol.LatestTimestamp)
	for _, tp := range unmatched {
		plan[tp] = ends[tp]
	}
	return plan, err
}

// clampToLog moves each offset to between the log start and the high watermark.
func clampToLog(s *session, plan offsets) (offsets, error) {
	if err := s.Err(); err != nil {
		return nil, err
	}
	partitions := protocol.SortedPartitions(plan)
	starts, err := s.listOffsets(partitions, protocol.EarliestTimestamp)
	if err != nil {
		return nil, err
	}
	ends, err := s.listOffsets(partitions, protocol.LatestTimestamp)
	if err != nil {
		return nil, err
	}
	const moved = "New offset (%d) is %s offset for topic partition %s. Value will be set to %d. (org.apache.kafka.tools.GroupOffsetsResetter)"
	for _, tp := range partitionsInHashOrder(partitions) {
		if plan[tp] > ends[tp] {
			s.log("WARN", moved, plan[tp], "higher than latest", tp, ends[tp])
		} else if plan[tp] < starts[tp] {
			s.log("WARN", moved, plan[tp], "lower than earliest", tp, starts[tp])
		}
		plan[tp] = min(max(plan[tp], starts[tp]), ends[tp])
	}
	return plan, nil
}
