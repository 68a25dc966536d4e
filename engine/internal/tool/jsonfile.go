package tool

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/text"
)

// jsonFile is any of the files that name topics or partitions for a tool. A nil field was left out.
type jsonFile struct {
	Version    *int32      `json:"version"`
	Topics     []jsonEntry `json:"topics"`
	Partitions []jsonEntry `json:"partitions"`
}

type jsonEntry struct {
	Topic     *string  `json:"topic"`
	Partition *int32   `json:"partition"`
	Offset    *int64   `json:"offset,omitempty"`
	Replicas  []int32  `json:"replicas"`
	LogDirs   []string `json:"log_dirs"`
}

// readJSON reads the file that a flag names. Kafka's tools each have their own complaint for one that is not JSON, and
// none says where the mistake is, so the hint does.
func (s *session) readJSON(flag, complaint string) (*jsonFile, error) {
	name := s.Text(flag, "")
	content, err := s.readFile(name)
	if err != nil {
		return nil, err
	}
	file := &jsonFile{}
	err = json.Unmarshal([]byte(content), file)
	lineAt := func(offset int64) text.Arg { return text.N("line", 1+strings.Count(content[:max(offset-1, 0)], "\n")) }
	if mistake, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		s.hint = text.M("tool.json-syntax", text.S("file", name), lineAt(mistake.Offset))
		return nil, adminOperation("%s", complaint)
	}
	if mistake, isType := errors.AsType[*json.UnmarshalTypeError](err); isType {
		return nil, text.M("tool.json-type", text.S("file", name), lineAt(mistake.Offset), text.S("field", cmp.Or(mistake.Field, "{…}")))
	}
	if file.Version != nil && *file.Version != 1 {
		return nil, adminOperation("Not supported version field value %d", *file.Version)
	}
	return file, err
}

const notJSON = "The input string is not a valid JSON"

func adminOperation(format string, values ...any) protocol.Exception {
	return thrown("AdminOperationException", format, values...)
}

func commandFailed(format string, values ...any) protocol.Exception {
	return thrown("AdminCommandFailedException", format, values...)
}

func noSuchField(name string) error {
	return thrown("JsonMappingException", "No such field exists: `%s`", name)
}

// partitions lists the entries' partitions in the file's order.
func (f *jsonFile) partitions() ([]protocol.TopicPartition, error) {
	partitions := make([]protocol.TopicPartition, len(f.Partitions))
	for i, entry := range f.Partitions {
		if entry.Topic == nil {
			return nil, noSuchField("topic")
		}
		if entry.Partition == nil {
			return nil, noSuchField("partition")
		}
		partitions[i] = protocol.TopicPartition{Topic: *entry.Topic, Partition: *entry.Partition}
	}
	return partitions, nil
}
