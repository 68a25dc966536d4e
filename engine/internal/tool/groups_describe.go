package tool

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kafkasandbox/engine/internal/admin"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// clientHost is where every simulated client connects from.
const clientHost = "/127.0.0.1"

// askEach asks the coordinator of each group.
func askEach(s *session, call string, groups []string, request func(group string) protocol.Message) ([]*admin.Result, error) {
	requests := make([]protocol.Message, len(groups))
	for i, group := range groups {
		requests[i] = request(group)
	}
	return s.askAll(call+"(api=FIND_COORDINATOR)", requests...)
}

type describedGroup struct {
	protocol.GroupDescription
	coordinator protocol.BrokerImage
	committed   map[protocol.TopicPartition]protocol.PartitionOffset
	err         error
}

func askAboutGroups(s *session) ([]describedGroup, error) {
	names, err := chosenGroups(s)
	if err != nil {
		return nil, err
	}
	results, err := askEach(s, "describeConsumerGroups", names, func(group string) protocol.Message {
		return &protocol.DescribeGroupRequest{Group: group}
	})
	groups := make([]describedGroup, len(results))
	for i, result := range results {
		group := &groups[i]
		switch response, err := responseOf[*protocol.DescribeGroupResponse](result); {
		case err != nil:
			group.err = err
		case response.Error == protocol.GroupIDNotFound:
			group.err = response.Error.Exception("Group " + names[i] + " not found.")
		default:
			group.GroupDescription, group.coordinator, group.err = response.GroupDescription, result.Coordinator, refusal(response.Error)
		}
		group.Group = names[i]
	}
	return groups, err
}

// fetchCommitted fills in each group's commits.
func fetchCommitted(s *session, groups []describedGroup) error {
	names := make([]string, len(groups))
	for i := range groups {
		names[i] = groups[i].Group
	}
	results, err := askEach(s, "offsetFetch", names, func(group string) protocol.Message {
		return &protocol.OffsetFetchRequest{Group: group}
	})
	for i, result := range results {
		response, err := responseOf[*protocol.OffsetFetchResponse](result)
		if err == nil {
			err = refusal(response.Error)
		}
		if err != nil {
			return wrapped("RuntimeException", fromFuture(err))
		}
		groups[i].committed = map[protocol.TopicPartition]protocol.PartitionOffset{}
		for _, commit := range response.Offsets {
			groups[i].committed[commit.Partition] = commit
		}
	}
	return err
}

func describeGroups(s *session) error {
	groups, err := askAboutGroups(s)
	if err != nil {
		return err
	}
	for i := range groups {
		if isException(groups[i].err, protocol.GroupIDNotFound) {
			existing, _ := allGroups(s)
			s.suggest(groups[i].Group, sim.Keys(existing))
		}
		if groups[i].err != nil {
			return fromFuture(groups[i].err)
		}
	}
	var ends offsets
	if !s.hasAny("members", "state") {
		if ends, err = fetchProgress(s, groups); err != nil {
			return err
		}
	}
	for i := range groups {
		group, verbose := &groups[i], s.Has("verbose")
		var view *table
		switch {
		case s.Has("members"):
			view = membersTable(group, verbose)
		case s.Has("state"):
			view = stateTable(group, verbose)
		default:
			view = offsetsTable(group, ends, verbose)
		}
		noteGroupState(s, group)
		if group.State != protocol.GroupDead && (len(view.rows) > 0 || s.Has("members")) {
			s.println("\n" + view.String())
		}
	}
	return nil
}

func noteGroupState(s *session, group *describedGroup) {
	switch group.State {
	case protocol.GroupStable:
	case protocol.GroupDead:
		s.printGroupError("Consumer group '" + group.Group + "' does not exist.")
	case protocol.GroupEmpty:
		s.errorln("\nConsumer group '" + group.Group + "' has no active members.")
	default:
		s.errorln("\nWarning: Consumer group '" + group.Group + "' is rebalancing.")
	}
}

// fetchProgress fills in the commits, and returns the high watermarks of the groups' partitions that have a leader.
func fetchProgress(s *session, groups []describedGroup) (offsets, error) {
	if err := fetchCommitted(s, groups); err != nil {
		return nil, err
	}
	image, err := s.metadata("listNodes")
	if err != nil {
		return nil, err
	}
	var partitions []protocol.TopicPartition
	for i := range groups {
		partitions = append(partitions, protocol.SortedPartitions(groups[i].committed)...)
		for _, member := range groups[i].Members {
			partitions = append(partitions, member.Assignment...)
		}
	}
	led := keep(distinct(partitions), func(tp protocol.TopicPartition) bool { return image.Leader(tp) != protocol.NoBroker })
	return s.listOffsets(led, protocol.LatestTimestamp)
}

func growing(title string, width int) column { return column{title: title, width: width, grows: true} }
func fixed(title string, width int) column   { return column{title: title, width: width} }

// offsetsTable lists the members' partitions, the busiest member first, and then the commits that nobody holds.
func offsetsTable(group *describedGroup, ends offsets, verbose bool) *table {
	view := &table{}
	view.add(growing("GROUP", 15), growing("TOPIC", 15), fixed("PARTITION", 10))
	if verbose {
		view.add(fixed("LEADER-EPOCH", 15))
	}
	view.add(fixed("CURRENT-OFFSET", 15), fixed("LOG-END-OFFSET", 15), fixed("LAG", 15),
		growing("CONSUMER-ID", 15), growing("HOST", 15), fixed("CLIENT-ID", 0))

	shown := map[protocol.TopicPartition]bool{}
	addRow := func(tp protocol.TopicPartition, memberID, host, clientID string) {
		cells := row{
			"GROUP": group.Group, "TOPIC": tp.Topic, "PARTITION": decimal(tp.Partition),
			"LEADER-EPOCH": missing, "CURRENT-OFFSET": missing, "LOG-END-OFFSET": missing, "LAG": missing,
			"CONSUMER-ID": memberID, "HOST": host, "CLIENT-ID": clientID,
		}
		commit, hasCommit := group.committed[tp]
		end, hasEnd := ends[tp]
		if hasCommit {
			cells["CURRENT-OFFSET"], cells["LEADER-EPOCH"] = known(commit.Offset), known(commit.LeaderEpoch)
		}
		if hasEnd {
			cells["LOG-END-OFFSET"] = decimal(end)
		}
		if hasEnd && hasCommit && commit.Offset != protocol.NoOffset {
			cells["LAG"] = decimal(end - commit.Offset)
		}
		view.rows, shown[tp] = append(view.rows, cells), true
	}
	members := slices.SortedStableFunc(slices.Values(group.Members), func(a, b protocol.MemberDescription) int {
		return cmp.Compare(len(b.Assignment), len(a.Assignment))
	})
	for i := range members {
		for _, tp := range sortedPartitions(members[i].Assignment) {
			addRow(tp, members[i].MemberID, clientHost, members[i].ClientID)
		}
	}
	for _, tp := range protocol.SortedPartitions(group.committed) {
		if !shown[tp] {
			addRow(tp, missing, missing, missing)
		}
	}
	return view
}

func membersTable(group *describedGroup, verbose bool) *table {
	view := &table{}
	view.add(growing("GROUP", 15), growing("CONSUMER-ID", 15))
	if slices.ContainsFunc(group.Members, func(member protocol.MemberDescription) bool { return member.InstanceID != "" }) {
		view.add(growing("GROUP-INSTANCE-ID", 17))
	}
	view.add(growing("HOST", 15), growing("CLIENT-ID", 15), fixed("#PARTITIONS", 15))
	if verbose {
		view.add(fixed("CURRENT-EPOCH", 15), growing("CURRENT-ASSIGNMENT", 20), fixed("TARGET-EPOCH", 15), growing("TARGET-ASSIGNMENT", 20))
	} else {
		view.add(column{}) // Kafka's rows end in a space.
	}
	for i := range group.Members {
		member := &group.Members[i]
		view.rows = append(view.rows, row{
			"GROUP": group.Group, "CONSUMER-ID": member.MemberID, "GROUP-INSTANCE-ID": member.InstanceID,
			"HOST": clientHost, "CLIENT-ID": member.ClientID, "#PARTITIONS": decimal(len(member.Assignment)),
			"CURRENT-EPOCH": group.epoch(member.Epoch), "CURRENT-ASSIGNMENT": assignmentWords(member.Assignment),
			"TARGET-EPOCH": group.epoch(group.AssignmentEpoch), "TARGET-ASSIGNMENT": assignmentWords(member.Target),
		})
	}
	return view
}

// epoch is missing for a classic group, which has none.
func (g *describedGroup) epoch(epoch int32) string {
	if g.Type != protocol.ConsumerGroup {
		return missing
	}
	return decimal(epoch)
}

// assignmentWords has the form orders:0,1;refunds:0.
func assignmentWords(partitions []protocol.TopicPartition) string {
	numbers := map[string][]int32{}
	for _, tp := range sortedPartitions(partitions) {
		numbers[tp.Topic] = append(numbers[tp.Topic], tp.Partition)
	}
	var topics []string
	for _, topic := range sim.Keys(numbers) {
		topics = append(topics, topic+":"+join(numbers[topic], ","))
	}
	slices.Sort(topics)
	return cmp.Or(strings.Join(topics, ";"), missing)
}

func stateTable(group *describedGroup, verbose bool) *table {
	view := &table{rows: []row{{
		"GROUP":               group.Group,
		"COORDINATOR (ID)":    fmt.Sprintf("%s:%d  (%d)", group.coordinator.Host, group.coordinator.Port, group.coordinator.ID),
		"ASSIGNMENT-STRATEGY": cmp.Or(group.Assignor, missing), "STATE": string(group.State),
		"GROUP-EPOCH": group.epoch(group.Generation), "TARGET-ASSIGNMENT-EPOCH": group.epoch(group.AssignmentEpoch),
		"#MEMBERS": decimal(len(group.Members)),
	}}}
	view.add(growing("GROUP", 15), growing("COORDINATOR (ID)", 25), fixed("ASSIGNMENT-STRATEGY", 20), fixed("STATE", 20))
	if verbose {
		view.add(fixed("GROUP-EPOCH", 15), fixed("TARGET-ASSIGNMENT-EPOCH", 25))
	}
	view.add(fixed("#MEMBERS", 0))
	return view
}
