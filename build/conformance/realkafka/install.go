package realkafka

import (
	"context"
	"os"
	"path/filepath"

	"kafkasandbox/build/conformance/release"
)

// installation is where the fetched releases and the compiled driver are.
type installation struct {
	classPath    string
	python       string
	pythonDriver string
	purpose      Purpose
}

// install fetches Kafka and the Python clients unless they are cached, and compiles the Java driver into workDir.
func install(ctx context.Context, workDir string, purpose Purpose) (installation, error) {
	root, err := os.Getwd()
	if err != nil {
		return installation{}, err
	}
	source := filepath.Join(root, "build", "conformance", "realkafka")
	fetched, err := release.Fetch(ctx)
	if err != nil {
		return installation{}, err
	}

	javaSource, classes, allJars := filepath.Join(source, "java"), filepath.Join(workDir, "classes"), fetched.ClassPath
	err = release.Run(ctx, "javac", "-J-XX:TieredStopAtLevel=1", "-proc:none", "-cp", allJars, "-sourcepath", javaSource,
		"-d", classes, filepath.Join(javaSource, "Driver.java"))
	separator := string(os.PathListSeparator)
	return installation{
		classPath:    allJars + separator + classes + separator + javaSource,
		purpose:      purpose,
		python:       fetched.Python,
		pythonDriver: filepath.Join(source, "python", "driver.py"),
	}, err
}

func (i installation) java(mainClass string, args ...string) []string {
	if i.purpose == ForSpeed {
		return release.TunedJava(i.classPath, mainClass, args...)
	}
	return release.Java(i.classPath, mainClass, args...)
}
