package tool

import (
	"errors"
	"slices"
	"strings"

	"kafkasandbox/engine/internal/admin"
	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/protocol"
)

const reassignName = "kafka-reassign-partitions"

func reassignCommand() command.Command {
	return command.Command{
		Name: reassignName, Help: "tool.reassign", Example: "kafka-reassign-partitions.sh --list",
		Start: startAdmin(reassignName), Misused: misusedWith(uncaught),
		Flags: []command.Flag{
			{Name: "generate", Help: "tool.reassign.generate"},
			{Name: "execute", Help: "tool.reassign.execute"},
			{Name: "verify", Help: "tool.reassign.verify"},
			{Name: "cancel", Help: "tool.reassign.cancel"},
			{Name: "list", Help: "tool.reassign.list"},
			{Name: "topics-to-move-json-file", Value: "FILE", Help: "tool.reassign.topics-file", Completes: command.Files},
			{Name: "broker-list", Value: "1,2,3", Help: "tool.reassign.broker-list"},
			{Name: "reassignment-json-file", Value: "FILE", Help: "tool.reassign.plan-file", Completes: command.Files},
			{Name: "additional", Help: "tool.reassign.additional"},
			{Name: "disallow-replication-factor-change", Help: "tool.reassign.keep-factor"},
			adminConfigFlag,
			// These are about racks, throttles and log directories, and act as they do on a cluster that uses none.
			{Name: "disable-rack-aware", Hidden: true},
			{Name: "preserve-throttles", Hidden: true},
			{Name: "timeout", Value: "MS", Hidden: true},
			{Name: "throttle", Value: "BYTES", NotModelled: true},
			{Name: "replica-alter-log-dirs-throttle", Value: "BYTES", NotModelled: true},
			{Name: "bootstrap-controller", Value: "HOST:PORT", NotModelled: true},
		},
	}
}

var reassignActions = map[string]struct {
	run                 func(*session) error
	required, permitted []string
}{
	"generate": {generateMoves, []string{"topics-to-move-json-file", "broker-list"}, []string{"disable-rack-aware"}},
	"execute":  {executeMoves, []string{"reassignment-json-file"}, []string{"additional", "timeout", "disallow-replication-factor-change"}},
	"verify":   {verifyMoves, []string{"reassignment-json-file"}, []string{"preserve-throttles"}},
	"cancel":   {cancelMoves, []string{"reassignment-json-file"}, []string{"preserve-throttles", "timeout"}},
	"list":     {run: listMoves},
}

func runReassign(s *session) error {
	name := s.action("generate", "execute", "verify", "cancel", "list")
	s.refuseIf(name == "", "Command must include exactly one action: --generate, --execute, --verify, --cancel, --list")
	action := reassignActions[name]
	s.require(action.required...)
	allowed := slices.Concat(action.required, action.permitted, []string{name, "bootstrap-server", "command-config"})
	for _, flag := range s.Given {
		s.refuseIf(!slices.Contains(allowed, flag.Name), `Option "[%s]" can't be used with action "[%s]"`, flag.Name, name)
	}
	s.Fail(s.configureClient("command-config"))
	err := s.Err()
	if err == nil {
		err = action.run(s)
	}
	exception, isKafkas := errors.AsType[protocol.Exception](err)
	switch {
	case !isKafkas:
		return err
	case exception.Name == "TerseException":
		s.println(exception.Message)
	default:
		s.println("Error: " + messageAndClass(exception))
	}
	return command.Failed(exception)
}

// movingPartitions asks the controller, whose image then says where each is going.
func movingPartitions(s *session) (*protocol.Image, []protocol.TopicPartition, error) {
	response, err := ask[*protocol.AdminResponse](s, "listPartitionReassignments", &protocol.ListPartitionReassignmentsRequest{})
	if err != nil {
		return nil, nil, fromFuture(err)
	}
	var moving []protocol.TopicPartition
	for i := range response.Results {
		moving = append(moving, partitionOf(&response.Results[i]))
	}
	return response.Image, sortedPartitions(moving), nil
}

func listMoves(s *session) error {
	image, moving, err := movingPartitions(s)
	if err != nil {
		return err
	}
	if len(moving) == 0 {
		s.println("No partition reassignments found.")
		return nil
	}
	s.println("Current partition reassignments:")
	for _, tp := range moving {
		partition := image.Partition(tp)
		line := tp.String() + ": replicas: " + join(partition.Replicas, ",") + "."
		if len(partition.Adding) > 0 {
			line += " adding: " + join(partition.Adding, ",") + "."
		}
		if len(partition.Removing) > 0 {
			line += " removing: " + join(partition.Removing, ",") + "."
		}
		s.println(line)
	}
	return nil
}

func executeMoves(s *session) error {
	target, err := readPlacement(s, true)
	if err != nil {
		return err
	}
	image, moving, err := movingPartitions(s)
	if err != nil {
		return err
	}
	if len(moving) > 0 && !s.Has("additional") {
		return terse("Cannot execute because there is an existing partition assignment.  Use --additional to override this and " +
			"create a new partition assignment in addition to the existing one. The --additional flag can also be used to " +
			"change the throttle by resubmitting the current reassignment.")
	}
	live := admin.LiveBrokers(image)
	for _, broker := range target.brokers() {
		if !slices.Contains(live, broker) {
			return commandFailed("Unknown broker id %d", broker)
		}
	}
	partitions := protocol.SortedPartitions(target)
	current, err := currentPlacement(s, image, partitions)
	if err != nil {
		return err
	}
	s.printf("Current partition replica assignment\n\n%s\n\nSave this to use as the --reassignment-json-file option during rollback\n", current)
	if err := alterMoves(s, partitions, target, "Error reassigning partition(s):"); err != nil {
		return err
	}
	s.printf("Successfully started partition reassignment%s for %s\n", plural(len(partitions)), join(partitions, ","))
	return nil
}

// alterMoves starts the moves to the target, and cancels those of the partitions that it lacks.
func alterMoves(s *session, partitions []protocol.TopicPartition, target placement, complaint string) error {
	request := &protocol.AlterPartitionReassignmentsRequest{KeepReplicationFactor: s.Has("disallow-replication-factor-change")}
	for _, tp := range partitions {
		request.Partitions = append(request.Partitions, protocol.Reassignment{Partition: tp, Replicas: target[tp]})
	}
	response, err := ask[*protocol.AdminResponse](s, "alterPartitionReassignments", request)
	if err != nil {
		return fromFuture(err)
	}
	var failures []string
	for i := range response.Results {
		err := resultError(&response.Results[i])
		if exception, isKafkas := errors.AsType[protocol.Exception](err); isKafkas {
			failures = append(failures, partitionOf(&response.Results[i]).String()+": "+exception.Message)
		} else if err != nil {
			return err
		}
	}
	if len(failures) > 0 {
		return terse("%s\n%s", complaint, strings.Join(failures, "\n"))
	}
	return nil
}

func verifyMoves(s *session) error {
	target, err := readPlacement(s, false)
	if err != nil {
		return err
	}
	image, moving, err := movingPartitions(s)
	if err != nil {
		return err
	}
	s.println("Status of partition reassignment:")
	for _, tp := range protocol.SortedPartitions(target) {
		var replicas []int32
		partition := image.Partition(tp)
		if partition != nil {
			replicas = partition.Replicas
		}
		switch {
		case isMoving(partition):
			s.printf("Reassignment of partition %s is still in progress.\n", tp)
		case slices.Equal(replicas, target[tp]):
			s.printf("Reassignment of partition %s is completed.\n", tp)
		default:
			s.printf("There is no active reassignment of partition %s, but replica set is %s rather than %s.\n", tp, join(replicas, ","), join(target[tp], ","))
		}
	}
	s.println("")
	if len(moving) == 0 {
		noteThrottlesCleared(s, image, target)
	}
	return nil
}

func cancelMoves(s *session) error {
	target, err := readPlacement(s, false)
	if err != nil {
		return err
	}
	image, moving, err := movingPartitions(s)
	if err != nil {
		return err
	}
	moving = keep(moving, func(tp protocol.TopicPartition) bool { _, isNamed := target[tp]; return isNamed })
	if len(moving) == 0 {
		s.println("None of the specified partition reassignments are active.")
	} else {
		if err := alterMoves(s, moving, nil, "Error cancelling partition reassignment"+plural(len(moving))+" for:"); err != nil {
			return err
		}
		s.printf("Successfully cancelled partition reassignment%s for: %s\n", plural(len(moving)), join(moving, ","))
	}
	s.printf("None of the specified partition moves are active.")
	noteThrottlesCleared(s, image, target)
	return nil
}

// noteThrottlesCleared prints what Kafka does even when, as always here, no throttle was set.
func noteThrottlesCleared(s *session, image *protocol.Image, target placement) {
	if s.Has("preserve-throttles") {
		return
	}
	brokers := slices.Sorted(slices.Values(distinct(slices.Concat(admin.LiveBrokers(image), target.brokers()))))
	var topics []string
	for _, tp := range protocol.SortedPartitions(target) {
		topics = append(topics, tp.Topic)
	}
	topics = namesInHashOrder(distinct(topics))
	s.printf("Clearing broker-level throttles on broker%s %s\n", plural(len(brokers)), join(brokers, ","))
	s.printf("Clearing topic-level throttles on topic%s %s\n", plural(len(topics)), strings.Join(topics, ","))
}
