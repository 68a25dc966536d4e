// Package export writes the sandbox's set-up as files that run against real Kafka: a Compose file, a script for the
// topics and a kafka-python program for each client. It only reads the world.
//
// Whatever a user chose reaches a file through one of the quoting functions in quote.go, and never as a comment.
package export

import (
	"archive/zip"
	"bytes"
	_ "embed" // for support.py
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

// The releases that an export is written for.
const (
	KafkaVersion       = "4.4.0"
	KafkaPythonVersion = "3.0.13"
)

// Folder holds all the files of the zip.
const Folder = "kafka-setup"

//go:embed support.py
var support string

// File is one file of the export.
type File struct{ Name, Content string }

// Bundle is a whole export. Notes say what could not be carried over.
type Bundle struct {
	Files []File
	Notes []text.Message
}

type exporter struct {
	*world.World
	Bundle
	readFile func(name string) (string, error)

	producers, consumers []string
	// made has the names of the files that several clients may share, by what they are made from.
	made      map[origin]string
	dataBytes int
}

type origin struct{ kind, name, detail string }

// Of exports a world. Data files are read as they are now.
func Of(w *world.World, readFile func(name string) (string, error)) Bundle {
	e := &exporter{World: w, readFile: readFile, made: map[origin]string{}}
	e.add("", "compose", ".yaml", e.compose())
	e.add("", "create-topics", ".sh", e.topicScript())
	e.add("", "requirements", ".txt", "kafka-python=="+KafkaPythonVersion+"\n")
	e.add("", "support", ".py", support)
	for i := range w.Clients {
		switch client := &w.Clients[i]; {
		case client.Name == "":
		case client.Producer() != nil:
			e.producers = append(e.producers, e.add("produce-", client.Name, ".py", e.producerProgram(client)))
		default:
			e.consumers = append(e.consumers, e.add("consume-", client.Name, ".py", e.consumerProgram(client)))
		}
	}
	if network := &w.Env.Network; len(network.Faults)+len(network.DropReplies) > 0 {
		e.note("export.faults")
	}
	e.note("export.past")
	e.add("", "README", ".md", e.readme())
	return e.Bundle
}

// add gives a file a name that is safe on any system, and differs from the others in more than case.
func (e *exporter) add(prefix, wanted, ending, content string) (name string) {
	const longestStem = 60
	letters := []rune(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, wanted))
	stem := prefix + string(letters[:min(len(letters), longestStem)])
	name = stem + ending
	for n := 2; slices.ContainsFunc(e.Files, func(f File) bool { return strings.EqualFold(f.Name, name) }); n++ {
		name = stem + "-" + strconv.Itoa(n) + ending
	}
	e.Files = append(e.Files, File{Name: name, Content: content})
	return name
}

// once adds a shared file the first time that it is needed.
func (e *exporter) once(from origin, add func() string) string {
	if _, made := e.made[from]; !made {
		e.made[from] = add()
	}
	return e.made[from]
}

func (e *exporter) note(id string, args ...text.Arg) {
	note := text.M(id, args...)
	e.once(origin{kind: "note", detail: note.Error()}, func() string {
		e.Notes = append(e.Notes, note)
		return ""
	})
}

func (e *exporter) readme() string {
	var out lines
	out.add("# Your set-up, for real Kafka", "",
		"You need Docker with Compose, Python 3.9 or later, and a POSIX shell (on Windows, WSL or Git Bash).", "",
		"```sh", "docker compose up --detach --wait", "sh create-topics.sh",
		"python3 -m venv .venv && . .venv/bin/activate", "pip install -r requirements.txt", "```")
	run := func(words string, programs []string) {
		if len(programs) > 0 {
			out.add("", words, "", "```sh")
			for _, name := range programs {
				out.add("python " + name)
			}
			out.add("```")
		}
	}
	run("Start each consumer in a terminal of its own. Ctrl-C closes it, and with `--idle 10` it closes after ten quiet seconds.", e.consumers)
	run("Then run the producers. Each repeats the sends that it made in the sandbox.", e.producers)
	out.add("", "A group's database is a file in `state/`. To start afresh, delete that folder and run `docker compose down`.",
		"For another cluster, set `BOOTSTRAP_SERVERS` for the programs and `KAFKA_TOPICS` for the script.",
		"The brokers have no passwords or encryption, and listen on this computer only.", "", "## What has no counterpart", "")
	for _, note := range e.Notes {
		out.add("- " + strings.Join(strings.Fields(note.Error()), " "))
	}
	return out.String()
}

// Zip packs the files. They are not compressed, which keeps large data from holding up a page.
func (b Bundle) Zip() ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range b.Files {
		header := &zip.FileHeader{Name: Folder + "/" + file.Name, Modified: time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC)}
		mode := fs.FileMode(0o644)
		if strings.HasSuffix(file.Name, ".sh") {
			mode = 0o755
		}
		header.SetMode(mode)
		writer, err := archive.CreateHeader(header)
		if err == nil {
			_, err = writer.Write([]byte(file.Content))
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
