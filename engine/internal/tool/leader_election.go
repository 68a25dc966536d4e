package tool

import (
	"errors"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

const leaderElectionName = "kafka-leader-election"

var electionTypes = []string{"preferred", "unclean"}

func leaderElectionCommand() command.Command {
	return command.Command{
		Name: leaderElectionName, Help: "tool.election",
		Example: "kafka-leader-election.sh --election-type preferred --all-topic-partitions",
		Start:   startAdmin(leaderElectionName), Misused: misusedWith(messageAndClass),
		Flags: []command.Flag{
			{Name: "election-type", Value: "TYPE", Help: "tool.election.type", Choices: electionTypes},
			{Name: "all-topic-partitions", Help: "tool.election.all"},
			{Name: "topic", Value: "TOPIC", Help: "tool.election.topic", Completes: command.Topics},
			{Name: "partition", Value: "N", Help: "tool.election.partition"},
			{Name: "path-to-json-file", Value: "FILE", Help: "tool.election.file", Completes: command.Files},
			adminConfigFlag,
			{Name: "admin.config", Value: "FILE", Hidden: true},
		},
	}
}

func runLeaderElection(s *session) error { return s.fail(electLeaders(s), messageAndClass) }

func checkElectionOptions(s *session) error {
	if !s.Has("election-type") {
		return commandFailed("Missing required option(s): election-type")
	}
	s.exclude("admin.config", "command-config")
	typed := s.Text("election-type", "")
	switch chosen, isValid := chosenOf(typed, electionTypes); {
	case s.action("topic", "all-topic-partitions", "path-to-json-file") == "":
		s.Fail(commandFailed("One and only one of the following options is required: topic, all-topic-partitions, path-to-json-file"))
	case s.Has("topic") && !s.Has("partition"):
		s.Fail(commandFailed("Missing required option(s): partition"))
	case s.Has("partition") && !s.Has("topic"):
		s.Fail(commandFailed("Option partition is only allowed if topic is used"))
	case !isValid || len(chosen) != 1:
		s.suggest(typed, electionTypes)
		s.Fail(unparsable("election-type", typed))
	}
	return s.Err()
}

// electionPartitions is nil for all of them.
func electionPartitions(s *session) ([]protocol.TopicPartition, error) {
	if topic, given := s.Lookup("topic"); given {
		partition := int32(s.number("partition", 32, 0))
		return []protocol.TopicPartition{{Topic: topic, Partition: partition}}, s.Err()
	}
	if !s.Has("path-to-json-file") {
		return nil, nil
	}
	file, err := s.readJSON("path-to-json-file", "Replica election data is empty")
	if exception, _ := errors.AsType[protocol.Exception](err); exception.Name == "IOException" {
		return nil, wrapped("RuntimeException", err)
	} else if err != nil {
		return nil, err
	}
	if file.Partitions == nil {
		return nil, adminOperation(`Replica election data is missing "partitions" field`)
	}
	partitions, err := file.partitions()
	if repeated := duplicates(partitions); len(repeated) > 0 {
		return nil, adminOperation("Replica election data contains duplicate partitions: %s", javaList(partitionsInHashOrder(repeated)))
	}
	return partitions, wrapped("RuntimeException", err)
}

func electLeaders(s *session) error {
	if err := checkElectionOptions(s); err != nil {
		return err
	}
	partitions, err := electionPartitions(s)
	if err != nil {
		return err
	}
	if s.Has("admin.config") {
		s.println("Option --admin.config has been deprecated and will be removed in a future version. Use --command-config instead.")
	}
	s.settings.APITimeout, s.settings.RequestTimeout = 30*sim.Second, 15*sim.Second
	if err := s.configureClient(s.spelling(renamed{"command-config", "admin.config"})); err != nil {
		return err
	}
	kind := strings.ToUpper(strings.Trim(s.Text("election-type", ""), " ,"))
	response, err := ask[*protocol.AdminResponse](s, "electLeaders", &protocol.ElectLeadersRequest{Unclean: kind == "UNCLEAN", Partitions: partitions})
	if isException(err, protocol.RequestTimedOut) {
		s.println("Timeout waiting for election results")
		return commandFailed("Timeout waiting for election results")
	} else if err != nil {
		return err
	}
	return reportElection(s, kind, response.Results)
}

func reportElection(s *session, kind string, results []protocol.AdminResult) error {
	var elected, unneeded, failed []protocol.TopicPartition
	causes := map[protocol.TopicPartition]protocol.Exception{}
	for i := range results {
		tp := partitionOf(&results[i])
		switch results[i].Error {
		case protocol.None:
			elected = append(elected, tp)
		case protocol.ElectionNotNeeded:
			unneeded = append(unneeded, tp)
		default:
			failed = append(failed, tp)
			causes[tp], _ = errors.AsType[protocol.Exception](resultError(&results[i]))
		}
	}
	if len(elected) > 0 {
		s.printf("Successfully completed leader election (%s) for partitions %s\n", kind, join(partitionsInHashOrder(elected), ", "))
	}
	if len(unneeded) > 0 {
		s.printf("Valid replica already elected for partitions %s\n", join(partitionsInHashOrder(unneeded), ", "))
	}
	for _, tp := range partitionsInHashOrder(failed) {
		s.printf("Error completing leader election (%s) for partition: %s: %s\n", kind, tp, javaString(causes[tp]))
	}
	if len(failed) > 0 {
		return commandFailed("%d replica(s) could not be elected", len(failed))
	}
	return nil
}
