package tool

import (
	"fmt"
	"slices"
	"strings"

	"kafkasandbox/engine/internal/admin"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// placement says which brokers hold each partition, the preferred leader first.
type placement map[protocol.TopicPartition][]int32

// String is the JSON that --reassignment-json-file reads. A topic's name needs no escaping.
func (p placement) String() string {
	var entries []string
	for _, tp := range protocol.SortedPartitions(p) {
		entries = append(entries, fmt.Sprintf(`{"topic":"%s","partition":%d,"replicas":[%s],"log_dirs":[%s]}`,
			tp.Topic, tp.Partition, join(p[tp], ","), strings.Join(slices.Repeat([]string{`"any"`}, len(p[tp])), ",")))
	}
	return `{"version":1,"partitions":[` + strings.Join(entries, ",") + "]}"
}

func (p placement) brokers() []int32 {
	var brokers []int32
	for _, replicas := range p {
		brokers = append(brokers, replicas...)
	}
	slices.Sort(brokers)
	return slices.Compact(brokers)
}

// readPlacement reads --reassignment-json-file. Only a plan that is to be executed has to make sense.
func readPlacement(s *session, toExecute bool) (placement, error) {
	file, err := s.readJSON("reassignment-json-file", notJSON)
	if err != nil {
		return nil, err
	}
	partitions, err := file.partitions()
	if err != nil {
		return nil, err
	}
	target := placement{}
	for i, entry := range file.Partitions {
		switch {
		case entry.Replicas == nil:
			return nil, noSuchField("replicas")
		case entry.LogDirs != nil && len(entry.LogDirs) != len(entry.Replicas):
			return nil, commandFailed("Size of replicas list %s is different from size of log dirs list %s for partition %s",
				javaList(entry.Replicas), javaList(entry.LogDirs), partitions[i])
		case slices.ContainsFunc(entry.LogDirs, func(dir string) bool { return dir != "any" }):
			return nil, text.M("tool.reassign.no-log-dirs")
		}
		target[partitions[i]] = entry.Replicas
	}
	if toExecute {
		err = checkPlacement(partitions, target)
	}
	return target, err
}

func checkPlacement(partitions []protocol.TopicPartition, target placement) error {
	if len(partitions) == 0 {
		return commandFailed("Partition reassignment list cannot be empty")
	}
	if slices.ContainsFunc(partitions, func(tp protocol.TopicPartition) bool { return len(target[tp]) == 0 }) {
		return commandFailed("Partition replica list cannot be empty")
	}
	if repeated := duplicates(partitions); len(repeated) > 0 {
		return commandFailed("Partition reassignment contains duplicate topic partitions: %s", join(partitionsInHashOrder(repeated), ","))
	}
	var complaints []string
	for _, tp := range partitions {
		if repeated := duplicates(target[tp]); len(repeated) > 0 {
			complaints = append(complaints, fmt.Sprintf("%s contains multiple entries for %s", tp, join(repeated, ",")))
		}
	}
	if len(complaints) > 0 {
		return commandFailed("Partition replica lists may not contain duplicate entries: %s", strings.Join(complaints, ". "))
	}
	return nil
}

func topicNotFound(s *session, image *protocol.Image, topic string) error {
	s.suggest(topic, topicNames(image, true))
	return fromFuture(protocol.UnknownTopicOrPartition.Exception("Topic " + topic + " not found."))
}

func currentPlacement(s *session, image *protocol.Image, partitions []protocol.TopicPartition) (placement, error) {
	current := placement{}
	var absent []protocol.TopicPartition
	for _, tp := range partitions {
		if image.Topic(tp.Topic) == nil {
			return nil, topicNotFound(s, image, tp.Topic)
		}
		if partition := image.Partition(tp); partition != nil {
			current[tp] = partition.Replicas
		} else {
			absent = append(absent, tp)
		}
	}
	if len(absent) > 0 {
		return nil, fromFuture(protocol.UnknownTopicOrPartition.Exception("Unable to find partition: " + join(partitionsInHashOrder(absent), ", ")))
	}
	return current, nil
}

func readTopicsToMove(s *session) ([]string, error) {
	file, err := s.readJSON("topics-to-move-json-file", notJSON)
	if err != nil {
		return nil, err
	}
	var topics []string
	for _, entry := range file.Topics {
		if entry.Topic == nil {
			return nil, noSuchField("topic")
		}
		topics = append(topics, *entry.Topic)
	}
	if repeated := duplicates(topics); len(repeated) > 0 {
		return nil, commandFailed("List of topics to reassign contains duplicate entries: %s", javaList(repeated))
	}
	return topics, nil
}

// generateMoves proposes an even spread from a random broker on. Like Kafka's, it takes no notice of where the
// replicas are now.
func generateMoves(s *session) error {
	brokers, err := parseInts(s.Text("broker-list", ""), ",")
	if err != nil {
		return err
	}
	if repeated := duplicates(brokers); len(repeated) > 0 {
		return commandFailed("Broker list contains duplicate entries: %s", javaList(repeated))
	}
	topics, err := readTopicsToMove(s)
	if err != nil {
		return err
	}
	image, err := s.metadata("listNodes")
	if err != nil {
		return fromFuture(err)
	}
	brokers = keep(admin.LiveBrokers(image), func(id int32) bool { return slices.Contains(brokers, id) })
	current, proposed := placement{}, placement{}
	for _, name := range topics {
		topic := image.Topic(name)
		if topic == nil {
			return topicNotFound(s, image, name)
		}
		factor := len(topic.Partitions[0].Replicas)
		if factor > len(brokers) {
			return thrown("InvalidReplicationFactorException", "The target replication factor of %d cannot be reached because only "+
				"%d broker(s) are registered or some brokers have all their log directories cordoned.", factor, len(brokers))
		}
		start := int(sim.Draw(s.ctx.World.Env.Seed, "propose "+name, int64(s.run.startedAt)) % uint64(len(brokers)))
		for number, tp := range topic.TopicPartitions() {
			current[tp] = topic.Partitions[number].Replicas
			for replica := range factor {
				proposed[tp] = append(proposed[tp], brokers[(start+number+replica)%len(brokers)])
			}
		}
	}
	s.printf("Current partition replica assignment\n%s\n\nProposed partition reassignment configuration\n%s\n", current, proposed)
	return nil
}
