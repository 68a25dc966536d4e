package tool

import (
	"errors"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

const groupsName = "kafka-consumer-groups"

func groupsCommand() command.Command {
	return command.Command{
		Name: groupsName, Help: "tool.groups", Example: "kafka-consumer-groups.sh --describe --all-groups",
		Start: startAdmin(groupsName), Misused: misusedWith(uncaught),
		Flags: []command.Flag{
			{Name: "list", Help: "tool.groups.list"},
			{Name: "describe", Help: "tool.groups.describe"},
			{Name: "reset-offsets", Help: "tool.groups.reset-offsets"},
			{Name: "delete", Help: "tool.groups.delete"},
			{Name: "delete-offsets", Help: "tool.groups.delete-offsets"},
			{Name: "validate-regex", Value: "REGEX", Help: "tool.groups.validate-regex"},
			{Name: "group", Value: "GROUP", Repeats: true, Help: "tool.groups.group", Completes: command.Groups},
			{Name: "all-groups", Help: "tool.groups.all-groups"},
			{Name: "topic", Value: "TOPIC[:0,1]", Repeats: true, Help: "tool.groups.topic", Completes: command.Topics},
			{Name: "all-topics", Help: "tool.groups.all-topics"},
			{Name: "offsets", Help: "tool.groups.offsets"},
			{Name: "members", Help: "tool.groups.members"},
			{Name: "state", Value: "STATES", OptionalValue: true, Help: "tool.groups.state"},
			{Name: "type", Value: "TYPES", OptionalValue: true, Help: "tool.groups.type", Choices: []string{"classic", "consumer"}},
			{Name: "verbose", Help: "tool.groups.verbose"},
			{Name: "to-earliest", Help: "tool.groups.to-earliest"},
			{Name: "to-latest", Help: "tool.groups.to-latest"},
			{Name: "to-current", Help: "tool.groups.to-current"},
			{Name: "to-offset", Value: "OFFSET", Help: "tool.groups.to-offset"},
			{Name: "shift-by", Value: "N", Help: "tool.groups.shift-by"},
			{Name: "to-datetime", Value: "TIME", Help: "tool.groups.to-datetime"},
			{Name: "by-duration", Value: "DURATION", Help: "tool.groups.by-duration"},
			{Name: "from-file", Value: "FILE", Help: "tool.groups.from-file", Completes: command.Files},
			{Name: "dry-run", Help: "tool.groups.dry-run"},
			{Name: "execute", Help: "tool.groups.execute"},
			{Name: "export", Help: "tool.groups.export"},
			{Name: "timeout", Value: "MS", Help: "tool.groups.timeout"},
			adminConfigFlag,
		},
	}
}

var groupActions = []string{"list", "describe", "delete", "reset-offsets", "delete-offsets", "validate-regex"}

func runGroups(s *session) error {
	if err := checkGroupsOptions(s); err != nil {
		return s.fail(err, uncaught)
	}
	err := actOnGroups(s)
	exception, isKafkas := errors.AsType[protocol.Exception](err)
	switch {
	case !isKafkas:
		return err
	case exception.Name == "IllegalArgumentException":
		return usageError(exception.Message)
	}
	// Kafka's tool exits with status 0 after this, and scripts written against it have to know.
	s.printGroupError("Executing consumer group command failed due to " + exception.Message)
	s.errorln(javaString(exception))
	return nil
}

func (s *session) printGroupError(message string) { s.println("\nError: " + message) }

func checkGroupsOptions(s *session) error {
	unavailable := slices.Concat(
		keep(s.among("members", "verbose", "offsets"), func(string) bool { return !s.Has("describe") }),
		keep(s.among("state"), func(string) bool { return !s.hasAny("describe", "list") }),
		keep(s.among("type"), func(string) bool { return !s.Has("list") }),
	)
	if len(unavailable) > 0 {
		return thrown("UnavailableOptionException", "Option(s) %s are unavailable given other options on the command line", javaList(unavailable))
	}
	for _, action := range []string{"describe", "delete", "reset-offsets"} {
		s.refuseIf(s.Has(action) && !s.hasAny("group", "all-groups"), "Option [%s] takes one of these options: [group], [all-groups]", action)
	}
	s.refuseIf(len(s.among("members", "offsets", "state")) > 1, "Option [describe] takes at most one of these options: [members], [offsets], [state]")
	s.refuseIf(s.Has("describe") && s.Text("state", "") != "", "Option [describe] does not take a value for [state]")
	s.refuseIf(s.Has("delete") && s.Has("topic"), "The consumer does not support topic-specific offset deletion from a consumer group.")
	s.refuseIf(s.Has("delete-offsets") && len(s.among("group", "topic")) < 2, "Option [delete-offsets] takes the following options: [group], [topic]")
	if s.Has("reset-offsets") {
		checkResetOptions(s)
	}
	s.exclude("group", "all-groups", "list")
	s.exclude("topic", "list", "describe")
	s.refuseIf(s.action(groupActions...) == "", "Command must include exactly one action: --%s", strings.Join(groupActions, ", --"))
	return s.Err()
}

func actOnGroups(s *session) error {
	if expression, given := s.Lookup("validate-regex"); given {
		validateRegex(s, expression)
		return nil
	}
	s.timeout = max(sim.Millis(s.number("timeout", 32, 30_000)), sim.Microsecond)
	s.Fail(wrapped("RuntimeException", s.configureClient("command-config")))
	if err := s.Err(); err != nil {
		return err
	}
	switch s.action(groupActions...) {
	case "list":
		return listGroups(s)
	case "describe":
		return describeGroups(s)
	case "delete":
		return deleteGroups(s)
	case "delete-offsets":
		return deleteOffsets(s)
	default:
		return resetOffsets(s)
	}
}

func validateRegex(s *session, expression string) {
	_, err := syntax.Parse(expression, syntax.Perl)
	if problem, invalid := errors.AsType[*syntax.Error](err); invalid {
		s.printf("The regular expression `%s` is invalid: %s.\n", expression, problem.Code)
	} else {
		s.printf("The regular expression `%s` is valid.\n", expression)
	}
}

// allGroups asks every broker for the groups that it coordinates.
func allGroups(s *session) (map[string]protocol.GroupListing, error) {
	results, err := s.askAll("findAllBrokers", &protocol.ListGroupsRequest{})
	if err != nil {
		return nil, err
	}
	if timeout := results[0].Timeout; !timeout.IsZero() {
		return nil, wrapped("RuntimeException", fromFuture(timeout))
	}
	groups := map[string]protocol.GroupListing{}
	for _, response := range results[0].Responses {
		for _, listing := range response.(*protocol.ListGroupsResponse).Groups {
			groups[listing.Group] = listing
		}
	}
	return groups, nil
}

// chosenGroups is sorted.
func chosenGroups(s *session) ([]string, error) {
	if !s.Has("all-groups") {
		return slices.Sorted(slices.Values(distinct(s.All("group")))), nil
	}
	groups, err := allGroups(s)
	return sim.Keys(groups), err
}

var (
	groupStates = []protocol.GroupState{
		protocol.GroupEmpty, protocol.GroupCompletingRebalance, protocol.GroupDead, protocol.GroupReconciling,
		protocol.GroupAssigning, protocol.GroupStable, protocol.GroupPreparingRebalance,
	}
	groupTypes = []protocol.GroupType{protocol.ConsumerGroup, protocol.ClassicGroup}
)

// chosenOf reads a comma-separated choice in any case. An empty one chooses everything.
func chosenOf[T ~string](list string, valid []T) (chosen []T, isValid bool) {
	if list == "" {
		return valid, true
	}
	for _, word := range split(list, ",") {
		index := slices.IndexFunc(valid, func(choice T) bool { return strings.EqualFold(string(choice), strings.TrimSpace(word)) })
		if index < 0 {
			return nil, false
		}
		chosen = append(chosen, valid[index])
	}
	return chosen, true
}

func listGroups(s *session) error {
	types, isValid := chosenOf(s.Text("type", ""), groupTypes)
	if !isValid {
		return illegalArgument("Invalid types list '%s'. Valid types are: %s", s.Text("type", ""), join(groupTypes, ", "))
	}
	states, isValid := chosenOf(s.Text("state", ""), groupStates)
	if !isValid {
		return illegalArgument("Invalid state list '%s'. Valid states are: %s", s.Text("state", ""), join(groupStates, ", "))
	}
	groups, err := allGroups(s)
	if err != nil {
		return err
	}
	names := namesInHashOrder(keep(sim.Keys(groups), func(name string) bool {
		return slices.Contains(types, groups[name].Type) && slices.Contains(states, groups[name].State)
	}))
	if !s.hasAny("type", "state") {
		for _, name := range names {
			s.println(name)
		}
		return nil
	}
	var view table
	width := 15
	for _, name := range names {
		width = max(width, utf8.RuneCountInString(name))
		view.rows = append(view.rows, row{"GROUP": name, "TYPE": string(groups[name].Type), "STATE": string(groups[name].State)})
	}
	view.add(column{title: "GROUP", width: width + 10})
	for _, flag := range s.among("type", "state") {
		view.add(column{title: strings.ToUpper(flag), width: 20})
	}
	s.println(view.String())
	return nil
}

func deleteGroups(s *session) error {
	groups, err := chosenGroups(s)
	if err != nil {
		return err
	}
	groups = namesInHashOrder(groups)
	results, err := askEach(s, "deleteConsumerGroups", groups, func(group string) protocol.Message {
		return &protocol.DeleteGroupRequest{Group: group}
	})
	if err != nil {
		return err
	}
	var deleted, complaints []string
	for i, group := range groups {
		response, err := responseOf[*protocol.GroupResponse](results[i])
		if err == nil {
			err = refusal(response.Error)
		}
		if exception, failed := errors.AsType[protocol.Exception](err); failed {
			complaints = append(complaints, "* Group '"+group+"' could not be deleted due to: "+javaString(exception))
		} else {
			deleted = append(deleted, group)
		}
		if isException(err, protocol.NonEmptyGroup) {
			s.hint = text.M("tool.groups.stop-members", text.S("group", group))
		}
	}
	if len(complaints) == 0 {
		s.printf("Deletion of requested consumer groups (%s) was successful.\n", quotedList(deleted))
		return nil
	}
	s.printGroupError("Deletion of some consumer groups failed:\n" + strings.Join(complaints, "\n"))
	if len(deleted) > 0 {
		s.println("\nThese consumer groups were deleted successfully: " + quotedList(deleted))
	}
	return nil
}
