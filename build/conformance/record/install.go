package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"kafkasandbox/build/conformance"
)

// installation is where the fetched releases and the compiled driver are.
type installation struct {
	classPath    string
	python       string
	pythonDriver string
}

// install fetches Kafka and the Python clients unless they are cached, and compiles the Java driver into workDir.
func install(ctx context.Context, workDir string) (installation, error) {
	root, err := os.Getwd()
	if err != nil {
		return installation{}, err
	}
	source := filepath.Join(root, conformanceDir, "record")
	cache := filepath.Join(root, "build", "cache", "conformance")
	jars := filepath.Join(cache, "kafka-"+conformance.KafkaVersion)
	venv := filepath.Join(cache, "python-"+conformance.KafkaPythonVersion+"-"+conformance.ConfluentKafkaVersion)
	python := filepath.Join(venv, "bin", "python")

	if err := fetchOnce(ctx, jars, []string{
		"mvn", "-q", "-B", "-f", filepath.Join(source, "pom.xml"), "-Dkafka.version=" + conformance.KafkaVersion,
		"dependency:copy-dependencies", "-DoutputDirectory=" + jars,
	}); err != nil {
		return installation{}, err
	}
	if err := fetchOnce(ctx, venv, []string{"python3", "-m", "venv", venv}, []string{
		python, "-m", "pip", "install", "-q",
		"kafka-python==" + conformance.KafkaPythonVersion, "confluent-kafka==" + conformance.ConfluentKafkaVersion,
	}); err != nil {
		return installation{}, err
	}

	javaSource, classes, allJars := filepath.Join(source, "java"), filepath.Join(workDir, "classes"), filepath.Join(jars, "*")
	err = runCommand(ctx, "javac", "-J-XX:TieredStopAtLevel=1", "-proc:none", "-cp", allJars, "-sourcepath", javaSource,
		"-d", classes, filepath.Join(javaSource, "Driver.java"))
	separator := string(os.PathListSeparator)
	return installation{
		classPath:    allJars + separator + classes + separator + javaSource,
		python:       python,
		pythonDriver: filepath.Join(source, "python", "driver.py"),
	}, err
}

// fetchOnce runs the commands that fill dir, unless an earlier run got to their end.
func fetchOnce(ctx context.Context, dir string, commands ...[]string) error {
	complete := filepath.Join(dir, ".complete")
	if _, err := os.Stat(complete); err == nil {
		return nil
	}
	log.Printf("fetching %s", filepath.Base(dir))
	for _, command := range commands {
		if err := runCommand(ctx, command...); err != nil {
			return err
		}
	}
	return os.WriteFile(complete, nil, 0o644)
}

func runCommand(ctx context.Context, words ...string) error {
	if output, err := exec.CommandContext(ctx, words[0], words[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", words[0], err, output)
	}
	return nil
}

// java is the command line of a JVM tuned to start fast and stay small.
func (i installation) java(mainClass string, args ...string) []string {
	return append([]string{
		"java", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData",
		"-Dfile.encoding=UTF-8", "-Duser.timezone=UTC", "-Duser.language=en", "-Duser.country=US",
		"-cp", i.classPath, mainClass,
	}, args...)
}
