// Package release names the real Kafka and clients that the sandbox is checked against, and fetches them into
// build/cache. What is asked of them is left to the recorders.
package release

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// The versions that every recording comes from.
const (
	KafkaVersion          = "4.4.0"
	KafkaPythonVersion    = "3.0.13"
	ConfluentKafkaVersion = "2.16.2"
)

// Installed says where the fetched releases are.
type Installed struct {
	ClassPath string // all of Kafka's jars
	Python    string // an interpreter that has both Python clients
}

// Fetch gets Kafka and the Python clients unless they are cached. It must run at the top of the repository.
func Fetch(ctx context.Context) (Installed, error) {
	cache, err := filepath.Abs(filepath.Join("build", "cache", "conformance"))
	if err != nil {
		return Installed{}, err
	}
	pom := filepath.Join("build", "conformance", "realkafka", "pom.xml")
	jars := filepath.Join(cache, "kafka-"+KafkaVersion)
	venv := filepath.Join(cache, "python-"+KafkaPythonVersion+"-"+ConfluentKafkaVersion)
	python := filepath.Join(venv, "bin", "python")

	if err := fetchOnce(ctx, jars, []string{
		"mvn", "-q", "-B", "-f", pom, "-Dkafka.version=" + KafkaVersion, "dependency:copy-dependencies", "-DoutputDirectory=" + jars,
	}); err != nil {
		return Installed{}, err
	}
	err = fetchOnce(ctx, venv, []string{"python3", "-m", "venv", venv}, []string{
		python, "-m", "pip", "install", "-q", "kafka-python==" + KafkaPythonVersion, "confluent-kafka==" + ConfluentKafkaVersion,
	})
	return Installed{ClassPath: filepath.Join(jars, "*"), Python: python}, err
}

// fetchOnce runs the commands that fill dir, unless an earlier run got to their end.
func fetchOnce(ctx context.Context, dir string, commands ...[]string) error {
	complete := filepath.Join(dir, ".complete")
	if _, err := os.Stat(complete); err == nil {
		return nil
	}
	log.Printf("fetching %s", filepath.Base(dir))
	for _, command := range commands {
		if err := Run(ctx, command...); err != nil {
			return err
		}
	}
	return os.WriteFile(complete, nil, 0o644)
}

// Run runs a command to its end, and shows its output only if it fails.
func Run(ctx context.Context, words ...string) error {
	if output, err := exec.CommandContext(ctx, words[0], words[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", words[0], err, output)
	}
	return nil
}

// Java is the command line of a JVM that starts fast, stays small and prints the same everywhere.
func Java(classPath, main string, args ...string) []string {
	return java([]string{"-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"}, classPath, main, args)
}

// TunedJava is like Java, with the heap and collector that Kafka's own launch script gives a broker.
func TunedJava(classPath, main string, args ...string) []string {
	return java([]string{"-Xmx1g", "-XX:+UseG1GC", "-XX:MaxGCPauseMillis=20"}, classPath, main, args)
}

func java(options []string, classPath, main string, args []string) []string {
	return slices.Concat([]string{"java"}, options, []string{
		"-XX:-UsePerfData", "-Dfile.encoding=UTF-8", "-Duser.timezone=UTC", "-Duser.language=en", "-Duser.country=US",
		"-cp", classPath, main,
	}, args)
}
