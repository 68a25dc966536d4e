package engine

import (
	"cmp"
	"strings"
	"testing"
)

func TestQueryValues(t *testing.T) {
	s := withOrders(t)
	mustRun(t, s, `kafka-topics --create --topic later --replica-assignment 3:1 --config retention.ms=5000000
		producer send shop --count 4 --partition 0 --key 'k{n%2}'
		producer send shop --partition 2 --key k1 --tombstone
		producer send shop --partition 2
		wait group billing lag is 0 and processed is 6`)
	for query, want := range map[string]string{
		"topic orders partitions": "3", "topic orders records": "6", "topic orders used-partitions": "2", "topic orders fullest": "4",
		"topic orders keys": "2", "topic orders split-keys": "1", "topic orders keyless": "1", "topic orders tombstones": "1",
		"topic @newest setting retention.ms": "5000000", "topic orders setting cleanup.policy": "delete", "topic later replication-factor": "2",
		"partition orders-0 offsets": "0,1,2,3", "partition orders-1 offsets": "-", "partition orders-2 high-watermark": "2",
		"partition @newest-0 replicas": "3,1", "partition later-0 isr": "1,3", "partition later-0 leader": "3",
		"group billing state": "Stable", "group billing generation": "1", "group billing idle": "0", "group billing committed orders-0": "4",
		"group billing committed later-0": "-", "group billing assignor": "range", "group billing protocol": "Classic",
		"consumer c1 assigned": "orders-0,orders-1,orders-2", "consumer c1 offsets orders-2": "0,1", "consumer c1 error": "-",
		"consumer @newest client": "java", "consumer c1 setting max.poll.records": "500",
		"producer shop acked": "6", "producer shop lost": "0",
		"broker 2 replicas": "3", "broker 3 leads": "2", "broker 1 state": "running",
		"cluster topics": "2", "cluster groups": "1", "cluster producers": "1", "cluster records": "6",
	} {
		if got, err := s.Ask(query); got != want || err != nil {
			t.Errorf("%s is %q (%v), want %q", query, got, err, want)
		}
	}
}

func TestCountsOfHeadersTimestampsAndGaps(t *testing.T) {
	mustRun(t, New(DefaultSeed), `kafka-topics --create --topic t --partitions 1 --config segment.ms=60000
		producer start p --topic t
		producer send p --key a --header gate=2
		producer send p --key a --timestamp -2h
		producer send p --key b --timestamp -1h
		producer flush p
		expect topic t with-headers is 1 and backdated is 1 and append-timed is 0
		expect partition t-0 gaps is 0
		kafka-configs --alter --topic t --add-config message.timestamp.type=LogAppendTime,cleanup.policy=compact
		sleep 2m
		producer send p --key c --timestamp -3h
		wait topic t append-timed is 1
		wait partition t-0 gaps is 1
		expect topic t with-headers is 0 and backdated is 0`)
}

func TestConditions(t *testing.T) {
	s := withOrders(t)
	mustRun(t, s, `kafka-topics --create --topic empty
		producer send shop --count 12 --partition 0 --value '{"x":0.125}'
		consumer start c2 --topic orders --group sums --sum x --commit never --config auto.offset.reset=earliest
		wait group sums processed is 12`)
	for words, want := range map[string]bool{
		"group sums total is 1.50": true, "group sums total above 1.49": true, "group sums total below 1.5": false,
		"group sums total at-most 1.5": true, "group sums total at-least -2": true, "group sums total not 1.5": false,
		"group sums lag is -": true, "group sums lag not 0": true, "group sums lag at-least 0": false, "group sums lag below 99": false,
		"group nobody lag is -": true, "group nobody members at-most 5": false,
		"partition orders-0 offsets contains 11": true, "partition orders-0 offsets contains 12": false, "partition orders-0 offsets is 0,1": false,
		"consumer c1 assigned contains orders-1": true, "consumer c1 assigned contains orders": false, "consumer c1 error contains -": false,
		"topic @any records is 12": true, "topic @every records is 12": false, "topic @every partitions at-least 1": true,
		"topic @any records is 12 and partitions is 3": true, "topic @any records is 12 and partitions is 1": false,
		"group @newest total is 1.5": true, "partition @any end is 12": true,
	} {
		condition, err := ParseCondition(words)
		if err != nil {
			t.Fatalf("%s: %v", words, err)
		}
		if value, holds := s.Check(condition); holds != want {
			t.Errorf("%s holds: %v, with the value %s", words, holds, value)
		}
	}
}

func TestWaitTreatsWhatIsMissingAsNoneAndTimesOut(t *testing.T) {
	s := New(DefaultSeed)
	wantFailure(t, s, "wait topic @every records is 0", "Gave up after 10 min. There is no topic @every yet.")
	wantOutput(t, s, "sleep 3 && echo x | kafka-console-producer --topic t &\nwait topic t records is 1 --timeout 5s", "")
	wantFailure(t, s, "wait topic t records above 1 --timeout 90s", "Gave up after 1 min 30 s. Expected topic t records above 1, but it is 1.")
}

func TestLagIsUnknownUntilEachPartitionWithRecordsHasACommit(t *testing.T) {
	wantOutput(t, withOrders(t), `producer send shop --count 5 --partition 0; producer send shop --count 2 --partition 1; producer flush shop
		consumer start m --topic orders --group g --poll manual
		show group g lag; show group g members
		consumer commit m orders-0 1; show group g lag
		consumer commit m orders-1 2; show group g lag
		consumer remove m; show group g lag`, "-\n0\n-\n4\n4\n")
}

// `show` reads the keys afresh, while Ask goes on from what it read before.
func TestCountingKeysAsTheyComeAgreesWithCountingAfresh(t *testing.T) {
	s := New(DefaultSeed)
	mustRun(t, s, `kafka-topics --create --topic t --partitions 3 --replication-factor 3 --config cleanup.policy=compact,delete \
			--config segment.ms=20000 --config retention.ms=200000
		producer start p --topic t --config acks=1 --config partitioner.ignore.keys=true --config batch.size=100
		producer send p --rate 1 --key 'k{random:150}'`)
	for round := range 60 {
		if mustRun(t, s, "sleep 11"); round == 20 {
			mustRun(t, s, "broker crash --leader-of t-0")
		}
		for _, query := range []string{"topic t keys", "topic t split-keys"} {
			running, _ := s.Ask(query)
			wantOutput(t, s, "show "+query, running+"\n")
		}
	}
	mustRun(t, s, "expect topic t deleted above 0 and split-keys above 0")
}

func TestAskingChangesNothing(t *testing.T) {
	s := withOrders(t)
	mustRun(t, s, "compare rows 1 2")
	before := s.Digest()
	names := map[string]string{"T": "orders", "T-P": "orders-0", "G": "billing", "C": "c1", "P": "shop", "ID": "1", "V": "2"}
	for _, query := range everyQuery(names) {
		if _, err := s.Ask(query); err != nil {
			t.Errorf("%s: %v", query, err)
		}
	}
	if s.Digest() != before {
		t.Error("a query changed the session")
	}
}

func everyQuery(names map[string]string) (queries []string) {
	settings := map[string]string{"topic": "retention.ms", "broker": "num.partitions", "producer": "acks", "consumer": "fetch.min.bytes"}
	for _, command := range Commands() {
		for i := 0; command.Name == "show" && i < len(command.Terms)-1; i++ {
			words := strings.Fields(command.Terms[i].Usage)
			names["SETTING"] = settings[words[0]]
			for j, word := range words {
				words[j] = cmp.Or(names[word], word)
			}
			queries = append(queries, strings.Join(words, " "))
		}
	}
	return queries
}

func TestAnUnmetAnyReportsTheClosestCandidate(t *testing.T) {
	s := withOrders(t)
	mustRun(t, s, "kafka-topics.sh --create --topic later --partitions 1")
	condition, err := ParseCondition("topic @any partitions is 3 and records is 99")
	if err != nil {
		t.Fatal(err)
	}
	if value, holds := s.Check(condition); holds || value != "0" {
		t.Errorf("the value is %v, want the 0 records of orders, not the 1 partition of later", value)
	}
}
