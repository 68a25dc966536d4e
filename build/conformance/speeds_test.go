package conformance

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"kafkasandbox/engine"
)

// figures are what the sandbox gives for one way of sending.
type figures struct{ throughput, requests int64 }

func TestWaysOfSendingRankAsOnKafka(t *testing.T) {
	simulated := map[string]figures{}
	for _, way := range Sendings {
		script := fmt.Sprintf(`kafka-topics --create --topic t --partitions %d --replication-factor 3
producer start p --topic t %s
producer send p --count %d --key 'user-{n%%%d}' --value 'order {n}' --size %d %s
producer flush p
`, Exercise.Partitions, Sending{Settings: way.Settings}, Exercise.Records, Exercise.Keys, Exercise.Bytes, Sending{Sync: way.Sync})
		simulated[way.String()] = figuresOf(t, script, "producer p")
	}
	requireKafkasOrder(t, simulated)
}

func TestCompareRanksAsKafkaDoes(t *testing.T) {
	acks := func(sync bool, more ...string) map[string]Sending {
		variants := map[string]Sending{}
		for _, value := range []string{"0", "1", "all"} {
			variants[value] = Sending{Sync: sync, Settings: append([]string{"acks=" + value}, more...)}
		}
		return variants
	}
	for line, variants := range map[string]map[string]Sending{
		"compare sending sync async linger": {
			"sync":   {Sync: true, Settings: []string{"acks=all", "linger.ms=0"}},
			"async":  {Settings: []string{"acks=all", "linger.ms=0"}},
			"linger": {Settings: []string{"acks=all", "linger.ms=20"}},
		},
		"compare acks 0 1 all":                acks(false),
		"compare acks 0 1 all --sending sync": acks(true, "linger.ms=0"),
	} {
		t.Run(line, func(t *testing.T) {
			simulated := map[string]figures{}
			for variant, way := range variants {
				simulated[way.String()] = figuresOf(t, line+"\n", "variant "+variant)
			}
			requireKafkasOrder(t, simulated)
		})
	}
}

func figuresOf(t *testing.T, script, subject string) figures {
	t.Helper()
	outcome := engine.New(engine.DefaultSeed).Run("speeds", script+"show "+subject+" throughput\nshow "+subject+" requests\n")
	if !outcome.OK {
		t.Fatal(outcome.ErrorLine())
	}
	number := func(fromEnd int) int64 {
		value, err := strconv.ParseInt(strings.TrimSpace(outcome.Statements[len(outcome.Statements)-fromEnd].Stdout), 10, 64)
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	return figures{throughput: number(2), requests: number(1)}
}

// requireKafkasOrder compares each two of the simulated ways that real Kafka tells apart.
func requireKafkasOrder(t *testing.T, simulated map[string]figures) {
	t.Helper()
	speeds, err := ReadSpeeds(".")
	if err != nil {
		t.Fatal(err)
	}
	apart := 0
	for _, a := range speeds {
		for _, b := range speeds {
			ourA, hasA := simulated[a.Sending]
			ourB, hasB := simulated[b.Sending]
			if !hasA || !hasB {
				continue
			}
			if a.Micros.ClearlyBelow(b.Micros) {
				if apart++; ourA.throughput <= ourB.throughput {
					t.Errorf("on Kafka %q is faster than %q; here they send %d and %d a second", a.Sending, b.Sending, ourA.throughput, ourB.throughput)
				}
			}
			if a.Requests.ClearlyBelow(b.Requests) && ourA.requests >= ourB.requests {
				t.Errorf("on Kafka %q makes fewer requests than %q; here they make %d and %d", a.Sending, b.Sending, ourA.requests, ourB.requests)
			}
		}
	}
	if apart == 0 {
		t.Error("the recording is too noisy to tell any two ways apart: record it again on a quiet machine")
	}
	t.Logf("%d pairs differ clearly on Kafka; here: %v", apart, simulated)
}

func TestOnlyAClearDifferenceCounts(t *testing.T) {
	fast := Runs{10, 12, 14}
	for want, others := range map[bool][]Runs{true: {{11, 18, 90}}, false: {{9, 30, 31}, {15, 16, 17}, {1, 2, 3}, fast}} {
		for _, other := range others {
			if fast.ClearlyBelow(other) != want {
				t.Errorf("%v clearly below %v: want %t", fast, other, want)
			}
		}
	}
}
