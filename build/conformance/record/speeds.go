package main

import (
	"context"
	"fmt"
	"log"
	"time"

	"kafkasandbox/build/conformance"
	"kafkasandbox/build/conformance/realkafka"
)

// The first rounds only warm the JVMs up.
const (
	warmUpRounds = 2
	timedRounds  = 5
)

// aMillion is the load of the sandbox's own benchmark.
var aMillion = conformance.Load{Records: 1_000_000, Keys: 1000, Bytes: 100, Partitions: 12, Readers: 4}

func recordSpeeds(ctx context.Context) error {
	speeds, err := measure(ctx, conformance.Exercise, conformance.Sendings)
	if err != nil {
		return err
	}
	return conformance.WriteSpeeds(conformanceDir, speeds)
}

func timeAMillion(ctx context.Context) error {
	speeds, err := measure(ctx, aMillion, []conformance.Sending{{}})
	if err == nil {
		fmt.Printf("Kafka %s, %+v: median of %d runs %d ms\n", conformance.KafkaVersion, aMillion, timedRounds, speeds[0].Micros.Median()/1000)
	}
	return err
}

// measure lets the ways take turns, so that a busy spell of the machine widens every spread and favours none.
func measure(ctx context.Context, load conformance.Load, ways []conformance.Sending) ([]conformance.Speed, error) {
	const topic = "timed"
	referee, err := realkafka.New(ctx, realkafka.ForSpeed)
	if err != nil {
		return nil, err
	}
	defer referee.Close()
	if _, err := referee.StartCluster(ctx, "--brokers", "3"); err != nil {
		return nil, err
	}
	if err := referee.CreateTopicFor(ctx, topic, load); err != nil {
		return nil, err
	}
	speeds := make([]conformance.Speed, len(ways))
	for round := -warmUpRounds; round < timedRounds; round++ {
		for i, way := range ways {
			took, requests, err := referee.Time(ctx, topic, load, way)
			if err != nil {
				return nil, err
			}
			log.Printf("round %2d: %8s, %5d requests %s", round, took.Round(time.Millisecond), requests, way)
			if speed := &speeds[i]; round >= 0 {
				speed.Sending = way.String()
				speed.Micros, speed.Requests = append(speed.Micros, took.Microseconds()), append(speed.Requests, requests)
			}
		}
	}
	return speeds, nil
}
