package controller

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
)

// Elections and sessions need brokers, so they are tested in the broker package.

type fixture struct {
	*Controller
	ctx node.Context
}

func newFixture(t *testing.T, seed uint64, brokers int32) fixture {
	t.Helper()
	config, err := settings.ResolveBroker(nil)
	if err != nil {
		t.Fatal(err)
	}
	var founders []protocol.BrokerImage
	for id := range brokers {
		founders = append(founders, protocol.BrokerImage{ID: id + 1})
	}
	f := fixture{New(config), node.NewEnv(seed, 1).As(node.Controller)}
	f.Start(f.ctx, founders)
	return f
}

func (f fixture) ask(request protocol.ControllerRequest) protocol.AdminResult {
	d := f.draft(f.ctx)
	defer f.publish(d)
	return d.administer(request)[0]
}

func create(name string, partitions, replicationFactor int32, configs ...protocol.Config) protocol.ControllerRequest {
	return &protocol.CreateTopicsRequest{Topics: []protocol.NewTopic{
		{Name: name, Partitions: partitions, ReplicationFactor: replicationFactor, Configs: configs},
	}}
}

func assign(assignment ...[]int32) protocol.ControllerRequest {
	return &protocol.CreateTopicsRequest{Topics: []protocol.NewTopic{{Name: "new", Assignment: assignment}}}
}

func grow(topic string, count int32) protocol.ControllerRequest {
	return &protocol.CreatePartitionsRequest{Topics: []protocol.NewPartitions{{Topic: topic, Count: count}}}
}

func move(replicas ...int32) protocol.ControllerRequest {
	return &protocol.AlterPartitionReassignmentsRequest{Partitions: []protocol.Reassignment{
		{Partition: protocol.TopicPartition{Topic: "a_b"}, Replicas: replicas},
	}}
}

func TestARefusalChangesNothing(t *testing.T) {
	f := newFixture(t, 1, 3)
	f.ask(create("a_b", 2, 2))
	before := f.Image()
	for i, test := range []struct {
		request protocol.ControllerRequest
		err     protocol.Error
	}{
		{create("a_b", 1, 1), protocol.TopicAlreadyExists},
		{create("a.b", 1, 1), protocol.InvalidTopic},
		{create("заказы", 1, 1), protocol.InvalidTopic},
		{create("..", 1, 1), protocol.InvalidTopic},
		{create(strings.Repeat("x", 250), 1, 1), protocol.InvalidTopic},
		{create("new", 0, 1), protocol.InvalidPartitions},
		{create("new", 1, 4), protocol.InvalidReplicationFactor},
		{create("new", 1, 1, protocol.Config{Name: "retention.ms", Value: "soon"}), protocol.InvalidConfig},
		{create("new", math.MaxInt32, 1), protocol.PolicyViolation},
		{assign([]int32{1, 1}), protocol.InvalidReplicaAssignment},
		{assign([]int32{1}, []int32{1, 2}), protocol.InvalidReplicaAssignment},
		{grow("a_b", 2), protocol.InvalidPartitions},
		{grow("a_b", 1), protocol.InvalidPartitions},
		{grow("new", 2), protocol.UnknownTopicOrPartition},
		{move(1, 9), protocol.InvalidReplicaAssignment},
		{move(), protocol.NoReassignmentInProgress},
		{&protocol.DeleteTopicsRequest{Topics: []string{"new"}}, protocol.UnknownTopicOrPartition},
		{&protocol.IncrementalAlterConfigsRequest{Topic: "a_b", Set: []protocol.Config{{Name: "retension.ms", Value: "1"}}}, protocol.InvalidConfig},
		{&protocol.ElectLeadersRequest{Partitions: []protocol.TopicPartition{{Topic: "a_b"}}}, protocol.ElectionNotNeeded},
	} {
		if result := f.ask(test.request); result.Error != test.err || result.Message == "" || f.Image() != before {
			t.Errorf("request %d: got %q (%s), want %q and the same image", i, result.Error, result.Message, test.err)
		}
	}
}

func TestLimits(t *testing.T) {
	for limit, fill := range map[string]func(f fixture) protocol.AdminResult{
		"limit.partitions": func(f fixture) protocol.AdminResult { return f.ask(create("t", MaxPartitions, 1)) },
		"limit.replicas":   func(f fixture) protocol.AdminResult { return f.ask(create("t", MaxReplicas/10, 10)) },
		"limit.topics": func(f fixture) (last protocol.AdminResult) {
			for i := range MaxTopics {
				last = f.ask(create(fmt.Sprint("t", i), 1, 1))
			}
			return last
		},
	} {
		f := newFixture(t, 1, 10)
		if result := fill(f); result.Error != protocol.None {
			t.Errorf("at %s: %s", limit, result.Message)
		}
		if result := f.ask(create("more", 1, 1)); result.Limit.ID != limit {
			t.Errorf("past %s: got %+v", limit, result)
		}
		if result := f.ask(create(protocol.OffsetsTopic, 50, 3)); result.Error != protocol.None {
			t.Errorf("an internal topic at %s: %s", limit, result.Message)
		}
	}
}

func TestPlacementSpreadsLeadersEvenly(t *testing.T) {
	firstLeaders := map[int32]bool{}
	for seed := range uint64(30) {
		f := newFixture(t, seed, 4)
		f.ask(create("t", 12, 3))
		led := map[int32]int{}
		for _, partition := range f.Image().Topic("t").Partitions {
			led[partition.Leader]++
			if len(slices.Compact(slices.Sorted(slices.Values(partition.Replicas)))) != 3 || partition.Leader != partition.Replicas[0] {
				t.Fatalf("seed %d: %+v", seed, partition)
			}
		}
		if fmt.Sprint(led) != "map[1:3 2:3 3:3 4:3]" {
			t.Fatalf("seed %d: partitions led: %v", seed, led)
		}
		firstLeaders[f.Image().Topic("t").Partitions[0].Leader] = true
	}
	if len(firstLeaders) != 4 {
		t.Errorf("placement starts only at %v", firstLeaders)
	}
}

func TestCancellingAMoveRestoresTheReplicas(t *testing.T) {
	f := newFixture(t, 1, 3)
	f.ask(&protocol.CreateTopicsRequest{Topics: []protocol.NewTopic{{Name: "a_b", Assignment: [][]int32{{1}}}}})
	f.ask(move(2))
	f.ask(move(3))
	f.ask(move())
	if partition := f.Image().Topic("a_b").Partitions[0]; !slices.Equal(partition.Replicas, []int32{1}) || moving(&partition) {
		t.Errorf("got %+v", partition)
	}
}

func TestABrokerFailureDoesNotFloodTheFacts(t *testing.T) {
	f := newFixture(t, 1, 2)
	f.ask(create("t", 200, 2))
	seen := f.ctx.Facts.Told.Total
	f.OnTimer(f.ctx, sessionTimer(1))
	// The fencing, four of the hundred elections, and a count of the others.
	if told := f.ctx.Facts.Told.Since(seen); len(told) != 6 || told[5].Kind != fact.MorePartitions || told[5].Count != 96 {
		t.Errorf("got %+v", told)
	}
}
