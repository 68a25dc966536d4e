package assignor

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/vectortest"
)

// vector is one question to a real assignor. Fixed says that its answer does not depend on hash order; otherwise the
// last two fields bound the answers that it gave.
type vector struct {
	Strategy string
	Topics   map[string]int
	Members  []struct {
		ID, Instance, Topics, Owned string
		Generation                  int32
	}
	Answer                []string
	Fixed                 bool
	MostSpread, LeastKept int
}

var strategies = map[string]Strategy{
	"range": Range, "roundrobin": RoundRobin, "sticky": Sticky, "cooperative-sticky": CooperativeSticky,
	"broker-uniform": BrokerUniform, "broker-range": BrokerRange,
}

func TestAnswersAsKafkaDoes(t *testing.T) {
	for _, v := range vectortest.Load[vector](t, "assignments.json") {
		var members []Member
		for _, m := range v.Members {
			members = append(members, Member{m.ID, m.Instance, strings.Fields(m.Topics), partitions(m.Owned), m.Generation})
		}
		var topics []Topic
		for name, count := range v.Topics {
			topics = append(topics, Topic{name, count})
		}
		got := strategies[v.Strategy].Assign(members, topics)
		same := slices.EqualFunc(got, v.Answer, func(ours []protocol.TopicPartition, theirs string) bool {
			return slices.Equal(ours, sorted(partitions(theirs)))
		})
		if v.Fixed && !same || spread(got) > v.MostSpread || kept(members, got) < v.LeastKept {
			t.Errorf("%+v\nwe answer %v", v, got)
		}
	}
}

// partitions reads a list such as "a-0 b-2".
func partitions(list string) []protocol.TopicPartition {
	var parsed []protocol.TopicPartition
	for word := range strings.FieldsSeq(list) {
		topic, digits, _ := strings.Cut(word, "-")
		number, _ := strconv.Atoi(digits)
		parsed = append(parsed, protocol.TopicPartition{Topic: topic, Partition: int32(number)})
	}
	return parsed
}

func sorted(list []protocol.TopicPartition) []protocol.TopicPartition {
	return slices.SortedFunc(slices.Values(list), protocol.TopicPartition.Compare)
}

func spread(assignment Assignment) int {
	byLength := func(a, b []protocol.TopicPartition) int { return len(a) - len(b) }
	return len(slices.MaxFunc(assignment, byLength)) - len(slices.MinFunc(assignment, byLength))
}

func kept(members []Member, assignment Assignment) int {
	count := 0
	for i, list := range assignment {
		for _, tp := range list {
			if slices.Contains(members[i].Owned, tp) {
				count++
			}
		}
	}
	return count
}
