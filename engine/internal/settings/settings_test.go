package settings

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"kafkasandbox/engine/internal/assignor"
	"kafkasandbox/engine/internal/partitioner"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

var scopes = []Scope{ScopeBroker, ScopeTopic, ScopeProducer, ScopeConsumer}

func eachSetting(visit func(Client, Setting)) {
	for _, client := range []Client{Java, KafkaPython, Librdkafka} {
		for _, scope := range scopes {
			for _, setting := range client.table(scope) {
				if client == Java || scope >= ScopeProducer {
					visit(client, setting)
				}
			}
		}
	}
}

func overridesOf(t *testing.T, pairs string) Overrides {
	t.Helper()
	overrides, err := ParseOverrides(strings.Fields(pairs))
	if err != nil {
		t.Fatal(err)
	}
	return overrides
}

// resolveLine resolves `CLIENT SCOPE NAME=VALUE...` into whichever struct the scope has.
func resolveLine(t *testing.T, line string) (any, error) {
	t.Helper()
	words := strings.Fields(line)
	client, err := ParseClient(words[0])
	if err != nil {
		t.Fatal(err)
	}
	overrides := overridesOf(t, strings.Join(words[2:], " "))
	switch words[1] {
	case "producer":
		return ResolveProducer(client, overrides)
	case "consumer":
		return ResolveConsumer(client, overrides)
	case "topic":
		return new(Broker).Topic(overrides)
	}
	broker, err := ResolveBroker(overrides)
	topic, _ := broker.Topic(nil)
	broker.Overrides = nil
	return struct {
		Broker
		Topic
	}{broker, topic}, err
}

func TestResolvedValues(t *testing.T) {
	for _, test := range []struct {
		line, field string
		want        any
	}{
		{"java broker", "Retention", 7 * sim.Day},
		{"java broker", "OffsetsRetention", 7 * sim.Day},
		{"java broker", "LeaderImbalanceCheckInterval", 5 * sim.Minute},
		{"java broker log.retention.hours=2", "Retention", 2 * sim.Hour},
		{"java broker log.retention.minutes=3 log.retention.hours=2", "Retention", 3 * sim.Minute},
		{"java broker log.retention.minutes=3 log.retention.ms=4", "Retention", 4 * sim.Millisecond},
		{"java broker log.retention.hours=-1", "Retention", -sim.Millisecond},
		{"java broker leader.imbalance.check.interval.seconds=" + maxLong, "LeaderImbalanceCheckInterval", sim.Forever},
		{"java broker advertised.listeners=PLAINTEXT://kafka:29092", "AdvertisedAddress", "kafka:29092"},
		{"java topic", "MaxCompactionLag", sim.Forever},
		{"java topic min.cleanable.dirty.ratio=0.01", "MinCleanableDirtyRatio", Whole / 100},
		{"java topic cleanup.policy=compact", "Delete", false},
		{"java topic cleanup.policy=", "Delete", false},
		{"java producer", "Linger", 5 * sim.Millisecond},
		{"java producer linger.ms=200000", "DeliveryTimeout", 230 * sim.Second},
		{"java producer partitioner.class=round-robin", "Keyless", RoundRobin},
		{"java producer partitioner.class=xxhash", "Hash", partitioner.XXHash},
		{"java consumer", "PartitionAssignmentStrategy", []assignor.Strategy{assignor.Range, assignor.CooperativeSticky}},
		{"java consumer auto.offset.reset=by_duration:P1DT2H0.5S", "ResetDuration", 26*sim.Hour + 500*sim.Millisecond},
		{"kafka-python producer", "Keyless", Random},
		{"kafka-python producer linger_ms=7 linger.ms=9", "Linger", 9 * sim.Millisecond},
		{"kafka-python consumer enable_auto_commit=False", "EnableAutoCommitIsSet", true},
		{"librdkafka producer", "Hash", partitioner.CRC32},
		{"librdkafka producer", "EnableIdempotence", false},
		{"librdkafka producer transactional.id=t", "MaxInFlight", 5},
		{"librdkafka producer queue.buffering.max.ms=0.5", "Linger", 500 * sim.Microsecond},
		{"librdkafka consumer", "ReadCommitted", true},
		{"librdkafka consumer", "AutoCommitInBackground", true},
		{"librdkafka consumer auto.offset.reset=error", "AutoOffsetReset", ResetNone},
	} {
		resolved, err := resolveLine(t, test.line)
		if got := reflect.ValueOf(resolved).FieldByName(test.field).Interface(); err != nil || !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: %s is %v (%v), want %v", test.line, test.field, got, err, test.want)
		}
	}
}

func TestWhichRecordsGoByKey(t *testing.T) {
	// Whether the key decides for an ordinary, an empty and a null key.
	for line, want := range map[string][3]bool{
		"java producer": {true, true, false},
		"java producer partitioner.ignore.keys=true":     {false, false, false},
		"java producer partitioner.class=round-robin":    {false, false, false},
		"kafka-python producer":                          {true, true, false},
		"librdkafka producer":                            {true, false, false},
		"librdkafka producer partitioner=murmur2_random": {true, true, false},
		"librdkafka producer partitioner=consistent":     {true, true, true},
	} {
		resolved, _ := resolveLine(t, line)
		p, _ := resolved.(Producer)
		if got := [3]bool{p.KeyDecides("k", false), p.KeyDecides("", false), p.KeyDecides("", true)}; got != want {
			t.Errorf("%s: got %v, want %v", line, got, want)
		}
	}
}

func TestProblemsNameTheirCause(t *testing.T) {
	for line, want := range map[string]string{
		"kafka-python consumer partition.assignment.strategy=range,cooperative-sticky": "['range', 'cooperative-sticky'] do not support a common",

		"java producer lingr.ms=5":                "lingr.ms is not a setting of a producer. Did you mean linger.ms?",
		"java producer retention.ms=5":            "It is a setting of a topic.",
		"java producer linger_ms=5":               "Here it is called linger.ms.",
		"java producer compression.type=gzip":     "models only its default, none.",
		"java producer ssl.keystore.location=x":   "is a real setting, but the sandbox does not model it.",
		"java producer value.serializer=Avro":     "plain text",
		"java broker retention.ms=5":              "Here it is called log.retention.ms.",
		"java broker replica.fetch.wait.max.ms=0": "at least 1",
		"java topic log.retention.hours=1":        "Unknown topic config name: log.retention.hours. Here it is called retention.ms.",
		"java topic retension.ms=1":               "Did you mean retention.ms?",
		"java topic retention.ms=7d":              "whole milliseconds",
		"java topic compression.type=gzip":        "models only its default, producer.",
		"librdkafka consumer fetch.max.wait.ms=1": "Here it is called fetch.wait.max.ms.",
		"kafka-python producer buffer_memory=1":   "kafka-python has no setting buffer_memory.",
	} {
		if _, err := resolveLine(t, line); err == nil || !strings.Contains(text.Of(err).Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
	_, err := resolveLine(t, "java topic retension.ms=1")
	if bare, _ := errors.AsType[protocol.Exception](err); bare.Message != "Unknown topic config name: retension.ms" {
		t.Errorf("Kafka's own words are %q", bare.Message)
	}
}

func TestPastedBoilerplateIsAccepted(t *testing.T) {
	plain, _ := resolveLine(t, "java producer")
	pasted, err := resolveLine(t, "java producer bootstrap.servers=kafka:9092 security.protocol=PLAINTEXT compression.type=none "+
		"key.serializer=org.apache.kafka.common.serialization.StringSerializer")
	if err != nil || pasted != plain {
		t.Errorf("got %+v, %v", pasted, err)
	}
}

// otherValues returns values that differ from a setting's default.
func otherValues(s Setting) []string {
	if number, err := strconv.ParseInt(s.Default, 10, 64); err == nil && s.Choices == nil {
		return []string{fmt.Sprint(number + 1), fmt.Sprint(number - 1), fmt.Sprint(number / 2), "30000"}
	}
	return append([]string{"true", "false", "1", "PLAINTEXT://host:1"}, s.Choices...)
}

func TestNoModelledSettingIsIgnored(t *testing.T) {
	eachSetting(func(client Client, s Setting) {
		// The bounds of other settings do their work by refusing, which verdicts.json covers.
		if s.Use != Modelled || strings.HasPrefix(s.Name, "group.consumer.m") && s.Name != "group.consumer.max.size" {
			return
		}
		line := fmt.Sprint(client, " ", s.Scope)
		if s.Name == "group.remote.assignor" {
			line += " group.protocol=consumer"
		}
		before, _ := resolveLine(t, line)
		if !slices.ContainsFunc(otherValues(s), func(value string) bool {
			after, err := resolveLine(t, line+" "+s.Name+"="+value)
			return err == nil && !reflect.DeepEqual(before, after)
		}) {
			t.Errorf("%s: %s changes nothing", line, s.Name)
		}
	})
}

func TestEverySettingIsDescribed(t *testing.T) {
	eachSetting(func(_ Client, s Setting) {
		if id := s.Description().ID; s.Use != Listed && !text.English().Has(id) {
			t.Errorf("the catalogue lacks %s", id)
		}
	})
}

func TestOddValuesAreRefusedInWordsOrResolved(t *testing.T) {
	odd := []string{"", "-1", "0", "1", maxLong, "-" + maxLong, maxInt, "NaN", "Inf", ",", "a,,b", "://", ":", "by_duration:P", "Я"}
	random := rand.New(rand.NewPCG(1, 0))
	eachSetting(func(client Client, s Setting) {
		for _, value := range odd {
			rows := client.table(s.Scope)
			line := fmt.Sprint(client, " ", s.Scope, " ", s.Name, "=", value, " ", rows[random.IntN(len(rows))].Name, "=1")
			if _, err := resolveLine(t, line); err != nil && strings.HasPrefix(err.Error(), "settings.") {
				t.Errorf("%s: %v has no words", line, err)
			}
		}
	})
}

func TestDescribeTopic(t *testing.T) {
	broker, err := ResolveBroker(overridesOf(t, "log.roll.ms=5000 log.retention.hours=1"))
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, entry := range broker.DescribeTopic(overridesOf(t, "cleanup.policy=compact min.cleanable.dirty.ratio=0.0001")) {
		got[entry.Name] = fmt.Sprint(entry.Value, " ", entry.Source, " ", entry.Synonyms)
	}
	for name, want := range map[string]string{
		"cleanup.policy":            "compact DYNAMIC_TOPIC_CONFIG [{DYNAMIC_TOPIC_CONFIG cleanup.policy compact} {DEFAULT_CONFIG log.cleanup.policy delete}]",
		"min.cleanable.dirty.ratio": "1.0E-4 DYNAMIC_TOPIC_CONFIG [{DYNAMIC_TOPIC_CONFIG min.cleanable.dirty.ratio 1.0E-4} {DEFAULT_CONFIG log.cleaner.min.cleanable.ratio 0.5}]",
		"segment.ms":                "5000 STATIC_BROKER_CONFIG [{STATIC_BROKER_CONFIG log.roll.ms 5000} {DEFAULT_CONFIG log.roll.hours 168}]",
		"retention.ms":              "3600000 DEFAULT_CONFIG []",
		"preallocate":               "false DEFAULT_CONFIG [{DEFAULT_CONFIG log.preallocate false}]",
		"internal.segment.bytes":    "",
	} {
		if got[name] != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got[name], want)
		}
	}
}

func TestOverridesNeverChangeInPlace(t *testing.T) {
	old := overridesOf(t, "a=1 b=x=y")
	if got := old.With(overridesOf(t, "c=3 a=2")).Without("c"); fmt.Sprint(got, old) != "[b=x=y a=2] [a=1 b=x=y]" {
		t.Errorf("got %v from %v", got, old)
	}
	if _, err := ParseOverride("acks"); err == nil {
		t.Error("a name without a value was accepted")
	}
}

func TestParseISODuration(t *testing.T) {
	for iso, want := range map[string]sim.Duration{"PT90M": 90 * sim.Minute, "p2d": 2 * sim.Day, "-PT1.25S": -1250 * sim.Millisecond} {
		if got, ok := ParseISODuration(iso); !ok || got != want {
			t.Errorf("%s is %v", iso, got)
		}
	}
	for _, iso := range []string{"", "P", "PT", "P1DT", "P1M", "PT1.5H", "PT1S1M", "PT1e3S", "P99999999999999D"} {
		if got, ok := ParseISODuration(iso); ok {
			t.Errorf("%q was read as %v", iso, got)
		}
	}
}
