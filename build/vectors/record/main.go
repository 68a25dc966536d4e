// Record asks the real client code of Kafka, kafka-python and librdkafka small questions that need no broker, and writes
// the answers beside the engine packages whose tests compare with them. Run it at the top of the repository:
//
//	go run ./build/vectors/record
//
// The questions are in the programs folder. Each program prints one JSON object a line.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"kafkasandbox/build/conformance/release"
)

const (
	programsDir = "build/vectors/record/programs"
	engineDir   = "engine/internal"
	definitions = "settings/testdata/definitions.json"

	source = "Apache Kafka " + release.KafkaVersion + ", kafka-python " + release.KafkaPythonVersion +
		" and confluent-kafka " + release.ConfluentKafkaVersion + ". Never edit: run go run ./build/vectors/record."
)

// vectorFiles says which Java program, and which part of clients.py, fill each file.
var vectorFiles = []struct{ path, java, python string }{
	{"partitioner/testdata/keys.json", "Keys.java", "keys"},
	{"assignor/testdata/assignments.json", "Assignments.java", ""},
	{"record/testdata/batches.json", "Batches.java", ""},
	{definitions, "Definitions.java", "definitions"},
	{"settings/testdata/verdicts.json", "Verdicts.java", "verdicts"},
}

func main() {
	log.SetFlags(0)
	if err := record(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func record(ctx context.Context) error {
	installed, err := release.Fetch(ctx)
	if err != nil {
		return err
	}
	for _, file := range vectorFiles {
		commands := [][]string{release.Java(installed.ClassPath, file.java)}
		if file.python != "" {
			commands = append(commands, []string{installed.Python, "-X", "utf8", "clients.py", file.python})
		}
		vectors, err := ask(ctx, commands)
		if err != nil {
			return err
		}
		content := fmt.Sprintf("{\"recordedFrom\":%q,\"vectors\":[\n%s\n]}\n", source, strings.Join(vectors, ",\n"))
		if err := write(file.path, content); err != nil {
			return err
		}
		if file.path == definitions {
			if err := writeRealSettings(vectors); err != nil {
				return err
			}
		}
		log.Printf("%s: %d vectors", file.path, len(vectors))
	}
	return nil
}

// ask runs the commands and returns the lines that they print.
func ask(ctx context.Context, commands [][]string) ([]string, error) {
	var lines []string
	for _, words := range commands {
		var complaints bytes.Buffer
		command := exec.CommandContext(ctx, words[0], words[1:]...)
		command.Dir, command.Stderr = programsDir, &complaints
		output, err := command.Output()
		if err != nil {
			return nil, fmt.Errorf("%s: %w\n%s", strings.Join(words, " "), err, &complaints)
		}
		for line := range strings.Lines(string(output)) {
			if !json.Valid([]byte(line)) {
				return nil, fmt.Errorf("%s printed a line that is not JSON: %s", strings.Join(words, " "), line)
			}
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines, nil
}

// writeRealSettings writes the list by which the engine tells a real setting that it does not model from a typo.
func writeRealSettings(vectors []string) error {
	var list strings.Builder
	for _, vector := range vectors {
		var setting struct{ Client, Scope, Name, Default string }
		if err := json.Unmarshal([]byte(vector), &setting); err != nil {
			return err
		}
		fmt.Fprintln(&list, strings.TrimSpace(setting.Client+" "+setting.Scope+" "+setting.Name+" "+setting.Default))
	}
	return write("settings/real.txt", "# Recorded from "+source+"\n"+list.String())
}

func write(path, content string) error {
	path = filepath.Join(engineDir, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o644)
}
