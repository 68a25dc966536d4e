// Exported runs an exported set-up against real Kafka, and compares its records and totals with the sandbox's. It
// needs what the recorder needs, and runs at the top of the repository. The Compose file is not used: the broker is
// the recorder's.
package main

import (
	"archive/zip"
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"kafkasandbox/build/conformance/realkafka"
	"kafkasandbox/build/conformance/release"
	"kafkasandbox/engine"
)

var (
	//go:embed setup.sh
	setUpScript string
	//go:embed dump.py
	dumpProgram string
)

// groupOf names the consumers whose totals are compared.
var groupOf = map[string]string{"clerk": "accounting", "adder": "fees", "job": "hourly"}

func main() {
	log.SetFlags(log.Ltime)
	ctx, cancel := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	ctx, expire := context.WithTimeout(ctx, 10*time.Minute)
	err := prove(ctx)
	expire()
	cancel()
	if err != nil {
		log.Fatal(err)
	}
}

// trial is the export, unpacked beside a real cluster.
type trial struct {
	sandbox        *engine.Sandbox
	folder, python string
	environment    []string
}

func prove(ctx context.Context) (err error) {
	t := trial{sandbox: engine.New(engine.DefaultSeed)}
	if outcome := t.sandbox.Run("setup.sh", setUpScript); !outcome.OK {
		return errors.New(outcome.ErrorLine())
	}
	parent, err := os.MkdirTemp("", "exported")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(parent)) }()
	if err := t.unpack(parent); err != nil {
		return err
	}
	referee, err := realkafka.New(ctx, realkafka.ForAnswers)
	if err != nil {
		return err
	}
	defer referee.Close()
	if err := t.connect(ctx, referee); err != nil {
		return err
	}
	if _, err := t.run(ctx, "sh", "create-topics.sh"); err != nil {
		return err
	}
	for _, name := range []string{"scanner", "gate", "careful", "sloppy"} {
		if _, err := t.run(ctx, t.python, "produce-"+name+".py"); err != nil {
			return err
		}
	}
	for _, name := range []string{"clerk", "adder", "copier", "job", "peeker"} {
		err = errors.Join(err, t.consume(ctx, name))
	}
	// What a consumer sends comes from several partitions, so only a producer's records have one order.
	for topic, ordered := range map[string]bool{"scans": true, "other": true, "large": false, "dead": false, "copies": false} {
		err = errors.Join(err, t.compare(ctx, topic, ordered))
	}
	return errors.Join(err, t.meetPoison(ctx))
}

// meetPoison starts, again and again, a consumer whose handler fails on one record.
func (t *trial) meetPoison(ctx context.Context) error {
	const showCommit = `import os, kafka
consumer = kafka.KafkaConsumer(bootstrap_servers=os.environ["BOOTSTRAP_SERVERS"], group_id="stuck")
print(consumer.committed(kafka.TopicPartition("poison", 0)))`
	for range 3 {
		if _, err := t.run(ctx, t.python, "consume-strict.py", "--idle", "5"); err == nil || !strings.Contains(err.Error(), `strict.py", line 2`) {
			return errors.Join(errors.New("strict did not fail in its handler"), err)
		}
		committed, err := t.run(ctx, t.python, "-c", showCommit)
		if err != nil {
			return err
		}
		script := "consumer restart strict; wait consumer strict error-line is 2; expect group stuck committed poison-0 is " + committed
		if outcome := t.sandbox.Run("strict", script); !outcome.OK {
			return errors.New(outcome.ErrorLine())
		}
		log.Printf("ok   strict dies on its record, and has committed %s in both", strings.TrimSpace(committed))
	}
	return nil
}

func (t *trial) unpack(parent string) error {
	packed, err := t.sandbox.Export().Zip()
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return err
	}
	for _, version := range []string{"apache/kafka:" + release.KafkaVersion, "kafka-python==" + release.KafkaPythonVersion} {
		if !bytes.Contains(packed, []byte(version)) {
			return fmt.Errorf("the export is not written for %s", version)
		}
	}
	t.folder = filepath.Join(parent, engine.SetUpName)
	return os.CopyFS(parent, archive)
}

func (t *trial) connect(ctx context.Context, referee *realkafka.Referee) error {
	installed, err := release.Fetch(ctx)
	if err != nil {
		return err
	}
	bootstrap, err := referee.StartCluster(ctx, "--brokers", "1")
	if err != nil {
		return err
	}
	tool := engine.Line(release.Java(installed.ClassPath, "org.apache.kafka.tools.TopicCommand", "--bootstrap-server", bootstrap)...)
	t.python, t.environment = installed.Python, append(os.Environ(), "BOOTSTRAP_SERVERS="+bootstrap, "KAFKA_TOPICS=sh tool.sh", "PYTHONUTF8=1")
	return os.WriteFile(filepath.Join(t.folder, "tool.sh"), []byte("exec "+tool+` "$@"`+"\n"), 0o644)
}

func (t *trial) run(ctx context.Context, words ...string) (string, error) {
	var complaints bytes.Buffer
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Dir, command.Env, command.Stderr = t.folder, t.environment, &complaints
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", words[1], err, output, &complaints)
	}
	return string(output), nil
}

func (t *trial) consume(ctx context.Context, name string) error {
	output, err := t.run(ctx, t.python, "consume-"+name+".py", "--idle", "5")
	if err != nil || groupOf[name] == "" {
		return err
	}
	_, total, _ := strings.Cut("\n"+output, "\ntotal = ")
	total, _, _ = strings.Cut(total, "\n")
	if outcome := t.sandbox.Run(name, engine.Line("expect", "group", groupOf[name], "total", "is", total)); !outcome.OK {
		return errors.New(outcome.ErrorLine())
	}
	log.Printf("ok   %s has the total %s in both", name, total)
	return nil
}

func (t *trial) compare(ctx context.Context, topic string, ordered bool) error {
	dumped, err := t.run(ctx, t.python, "-c", dumpProgram, topic)
	if err != nil {
		return err
	}
	simulated := t.sandbox.Run(topic, "kafka-console-consumer.sh --from-beginning --isolation-level read_committed "+
		"--formatter-property print.partition=true --formatter-property print.key=true --topic "+topic)
	theirs, ours := byPartition(dumped, ordered), byPartition(simulated.Stdout, ordered)
	if len(ours) == 0 || len(theirs) != len(ours) {
		return fmt.Errorf("%s has %d records on real Kafka, and %d in the sandbox", topic, len(theirs), len(ours))
	}
	for i := range ours {
		if theirs[i] != ours[i] {
			return fmt.Errorf("%s has %q on real Kafka where the sandbox has %q", topic, theirs[i], ours[i])
		}
	}
	log.Printf("ok   %s has the same %d records, partition by partition", topic, len(ours))
	return nil
}

func byPartition(output string, ordered bool) []string {
	return slices.SortedStableFunc(strings.Lines(output), func(a, b string) int {
		if ordered {
			a, _, _ = strings.Cut(a, "\t")
			b, _, _ = strings.Cut(b, "\t")
		}
		return strings.Compare(a, b)
	})
}
