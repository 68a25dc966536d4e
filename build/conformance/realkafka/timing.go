package realkafka

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"kafkasandbox/build/conformance"
)

// CreateTopicFor creates a topic for Time, on a cluster of three.
func (r *Referee) CreateTopicFor(ctx context.Context, topic string, load conformance.Load) error {
	reply, err := r.java.call(ctx, request{Op: "tool", Name: toolsPackage + toolClasses["kafka-topics"], Args: r.aimAtCluster([]string{
		"--create", "--topic", topic, "--partitions", strconv.Itoa(load.Partitions), "--replication-factor", "3",
	})})
	if err != nil {
		return err
	}
	if reply.Status != 0 {
		return fmt.Errorf("creating %s: %s%s", topic, reply.Stdout, reply.Stderr)
	}
	return sleep(ctx, typingPause)
}

// Time sends a load with a new Java producer, and counts its produce requests. The time runs from the first send
// until the flush has returned and the load's readers, who have joined their group before, have every record.
func (r *Referee) Time(ctx context.Context, topic string, load conformance.Load, way conformance.Sending) (took time.Duration, requests int64, err error) {
	config := settings{"bootstrap.servers": r.cluster.bootstrapServers()}
	for _, setting := range way.Settings {
		if err := config.Set(setting); err != nil {
			return 0, 0, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, statementLimit)
	defer cancel()
	reply, err := r.java.call(ctx, request{
		Op: "time", Name: topic, Config: config, Sync: way.Sync,
		Count: load.Records, Keys: load.Keys, Size: load.Bytes, Readers: load.Readers,
	})
	return time.Duration(reply.Micros) * time.Microsecond, reply.Requests, err
}
