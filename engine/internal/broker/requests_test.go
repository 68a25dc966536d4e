package broker

import (
	"fmt"
	"testing"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

func TestFetchIsALongPoll(t *testing.T) {
	c := newCluster(t, 3)
	c.create([]int32{1, 2, 3})
	began := c.env.Now
	want(t, "partitions in an idle fetch", len(await[*protocol.FetchResponse](c, c.send(1, c.fetchRequest(0))).Partitions), 0)
	want(t, "its wait in ms", c.env.Now.Sub(began).Millis(), 500)

	request := c.fetchRequest(0)
	request.MinBytes = 100
	call := c.send(1, request)
	c.produce(protocol.AcksAll, "a")
	c.sleep(100 * sim.Millisecond)
	want(t, "answered below fetch.min.bytes", c.client[call].Call != 0, false)
	c.produce(protocol.AcksAll, "b")
	c.sleep(sim.Millisecond)
	want(t, "answered at fetch.min.bytes", c.client[call].Call, call)
	want(t, "batches", len(await[*protocol.FetchResponse](c, call).Partitions[0].Batches), 2)

	want(t, "past the end", await[*protocol.FetchResponse](c, c.send(1, c.fetchRequest(3))).Partitions[0].Error, protocol.OffsetOutOfRange)
	want(t, "from a follower", await[*protocol.FetchResponse](c, c.send(2, c.fetchRequest(0))).Partitions[0].Error, protocol.NotLeaderOrFollower)
}

func TestReadCommittedWaitsForTheMarker(t *testing.T) {
	c := newCluster(t, 3)
	c.create([]int32{1, 2, 3})
	batch := c.batch("a")
	batch.Transactional, batch.ProducerID, batch.ProducerEpoch, batch.BaseSequence = true, 7, 0, 0
	await[*protocol.ProduceResponse](c, c.send(1, produceRequest(t0, protocol.AcksAll, batch)))
	request := c.fetchRequest(0)
	request.ReadCommitted = true
	want(t, "partitions while it is open", len(await[*protocol.FetchResponse](c, c.send(1, request)).Partitions), 0)

	call := c.send(1, request)
	c.send(1, &protocol.WriteTxnMarkerRequest{Partition: t0, Producer: protocol.ProducerSession{ID: 7, Epoch: 1}})
	want(t, "aborted", fmt.Sprint(await[*protocol.FetchResponse](c, call).Partitions[0].Aborted), "[{7 0 1}]")
}

func TestMetadataCreatesAMissingTopic(t *testing.T) {
	c := newCluster(t, 1, "num.partitions=2")
	request := &protocol.MetadataRequest{Topics: []string{"t", "a b"}, AllowAutoCreate: true}
	want(t, "missing", fmt.Sprint(await[*protocol.MetadataResponse](c, c.send(1, request)).Missing),
		"[{t UNKNOWN_TOPIC_OR_PARTITION} {a b INVALID_TOPIC_EXCEPTION}]")
	c.sleep(10 * sim.Millisecond)
	want(t, "partitions", len(await[*protocol.MetadataResponse](c, c.send(1, request)).Image.Topic("t").Partitions), 2)
	want(t, "cause", c.told(fact.TopicCreated).Cause, fact.CreatedAutomatically)
}

func TestFindCoordinatorNeedsEnoughBrokersForItsTopic(t *testing.T) {
	for brokers, expected := range map[int]protocol.Error{2: protocol.CoordinatorNotAvailable, 3: protocol.None} {
		for _, kind := range []protocol.CoordinatorKind{protocol.GroupCoordinator, protocol.TransactionCoordinator} {
			c, request := newCluster(t, brokers), &protocol.FindCoordinatorRequest{Kind: kind, Key: "g"}
			want(t, "first answer", await[*protocol.FindCoordinatorResponse](c, c.send(1, request)).Error, protocol.CoordinatorNotAvailable)
			c.sleep(10 * sim.Millisecond)
			want(t, "second answer", await[*protocol.FindCoordinatorResponse](c, c.send(1, request)).Error, expected)
		}
	}
}

func TestRetentionWaitsForItsCheck(t *testing.T) {
	c := newCluster(t, 2)
	c.create([]int32{1, 2}, "retention.ms=60000")
	c.produce(protocol.AcksAll, "a", "b")
	c.sleep(329 * sim.Second)
	c.wantValues(1, "a b")
	c.sleep(2 * sim.Second)
	c.wantValues(1, "")
	c.wantValues(2, "")
	want(t, "cause", c.told(fact.RecordsDeleted).Cause, fact.PastRetentionTime)
	want(t, "stored", fmt.Sprint(c.broker(1).Stored()), "0 0")
}

func TestCleanerRunsOnEveryReplica(t *testing.T) {
	c := newCluster(t, 2)
	c.create([]int32{1, 2}, "cleanup.policy=compact", "segment.ms=10000")
	c.produce(protocol.AcksAll, "a1", "b1", "a2", "a3")
	c.sleep(sim.Minute)
	c.produce(protocol.AcksAll, "a4")
	c.sleep(15 * sim.Second)
	c.wantValues(1, "b1 a3 a4")
	c.wantValues(2, "b1 a3 a4")
	want(t, "roll", c.told(fact.SegmentRolled).Cause, fact.SegmentOld)
	want(t, "removed", c.told(fact.LogCompacted).Count, 2)
}

func TestDeleteRecords(t *testing.T) {
	c := newCluster(t, 2)
	c.create([]int32{1, 2})
	c.produce(protocol.AcksAll, "a", "b", "c")
	before := func(offset int64) protocol.AdminResult {
		return c.admin(&protocol.DeleteRecordsRequest{Timeout: sim.Second, Partitions: []protocol.RecordsToDelete{{Partition: t0, Before: offset}}})
	}
	want(t, "past the high watermark", before(4).Error, protocol.OffsetOutOfRange)
	want(t, "low watermark", before(2).LowWatermark, 2)
	c.wantValues(2, "c")
	c.cut(1, 2)
	want(t, "with a follower out of reach", before(protocol.HighWatermarkOffset).Error, protocol.RequestTimedOut)
}

func TestARecreatedTopicStartsEmpty(t *testing.T) {
	c := newCluster(t, 2)
	c.create([]int32{1, 2})
	c.produce(protocol.AcksAll, "old")
	c.shutDown(2)
	c.admin(&protocol.DeleteTopicsRequest{Topics: []string{"t"}})
	c.create([]int32{1, 2})
	want(t, "first offset", c.produce(protocol.AcksAll, "new").BaseOffset, 0)
	c.start(2)
	c.sleep(sim.Second)
	c.wantValues(2, "new")
}

func TestAdvertisedAddresses(t *testing.T) {
	for address, reachable := range map[string]bool{
		"localhost:9092": true, "127.0.0.1:9092": true, "[::1]:9092": true, "broker-1:9092": true,
		"kafka:9092": false, "localhost:9093": false,
	} {
		c := newCluster(t, 1, "advertised.listeners=PLAINTEXT://"+address)
		want(t, address+" is reachable", !c.controller.Image().Broker(1).Unreachable, reachable)
	}
}

func TestOneBrokerCannotHaveItsOwnMinISR(t *testing.T) {
	b := newCluster(t, 1).broker(1)
	want(t, "another setting", b.Reconfigure(overrides(t, []string{"num.partitions=2"})), nil)
	want(t, "refused", b.Reconfigure(overrides(t, []string{"min.insync.replicas=2"})) != nil, true)
	want(t, "num.partitions after the refusal", b.Settings().NumPartitions, 2)
}

func BenchmarkProduceToOneOfManyPartitions(b *testing.B) {
	c := newCluster(b, 3)
	c.admin(&protocol.CreateTopicsRequest{Topics: []protocol.NewTopic{{Name: "t", Partitions: 2000, ReplicationFactor: 3}}})
	c.sleep(sim.Second)
	for b.Loop() {
		c.produce(protocol.AcksAll, "a")
	}
}
