package realkafka

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/interp"
)

const toolsPackage = "org.apache.kafka.tools."

// toolClasses are the main classes that Kafka's launch scripts run.
var toolClasses = map[string]string{
	"kafka-topics":              "TopicCommand",
	"kafka-console-producer":    "ConsoleProducer",
	"kafka-console-consumer":    "consumer.ConsoleConsumer",
	"kafka-consumer-groups":     "consumer.group.ConsumerGroupCommand",
	"kafka-configs":             "ConfigCommand",
	"kafka-get-offsets":         "GetOffsetShell",
	"kafka-delete-records":      "DeleteRecordsCommand",
	"kafka-leader-election":     "LeaderElectionCommand",
	"kafka-reassign-partitions": "reassign.ReassignPartitionsCommand",
	"kafka-producer-perf-test":  "ProducerPerformance",
}

// typingPause gives brokers the time to hear of a change that a person's next command would.
const typingPause = 500 * time.Millisecond

func (r *Referee) runTool(ctx context.Context, words []string) error {
	tool, args := strings.TrimSuffix(path.Base(words[0]), ".sh"), r.aimAtCluster(words[1:])
	if toolClasses[tool] == "" {
		return fmt.Errorf("the recorder has no command %q", words[0])
	}
	has := func(flags ...string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(flags, arg) })
	}
	streams := interp.HandlerCtx(ctx)
	var stdin []byte
	if tool == "kafka-console-producer" && streams.Stdin != nil {
		var err error
		if stdin, err = io.ReadAll(streams.Stdin); err != nil {
			return err
		}
	}
	if tool == "kafka-configs" && has("--alter") && has("brokers", "--broker", "--broker-defaults") {
		r.cluster.altered = true
	}
	reply, err := r.java.call(ctx, request{
		Op: "tool", Name: toolsPackage + toolClasses[tool], Args: args, Stdin: string(stdin),
		UntilCaughtUp: tool == "kafka-console-consumer" && !has("--max-messages", "--timeout-ms"),
	})
	if err != nil {
		return err
	}
	_, stdoutErr := io.WriteString(streams.Stdout, reply.Stdout)
	_, stderrErr := io.WriteString(streams.Stderr, reply.Stderr)
	if err := errors.Join(stdoutErr, stderrErr); err != nil {
		return err
	}
	if reply.Status != 0 {
		return interp.ExitStatus(reply.Status)
	}
	if has("--create", "--alter", "--delete", "--execute", "--election-type", "--offset-json-file") {
		return sleep(ctx, typingPause)
	}
	return nil
}

// aimAtCluster replaces whatever address a line names with the recorder's own brokers.
func (r *Referee) aimAtCluster(args []string) []string {
	aimed := []string{"--bootstrap-server", r.cluster.bootstrapServers()}
	for i := 0; i < len(args); i++ {
		switch {
		case args[i] == "--bootstrap-server":
			i++
		case strings.HasPrefix(args[i], "--bootstrap-server="):
		case strings.HasPrefix(args[i], "bootstrap.servers="):
			aimed = append(aimed, "bootstrap.servers="+r.cluster.bootstrapServers())
		default:
			aimed = append(aimed, args[i])
		}
	}
	return aimed
}
