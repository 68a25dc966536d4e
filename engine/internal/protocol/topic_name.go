package protocol

import "strings"

const longestTopicName = 249

// TopicNameProblem says, in Kafka's words, why a name cannot be a topic's. It is "" for a valid name.
func TopicNameProblem(name string) string {
	const invalid = "Topic name is invalid: "
	illegal := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune("._-", r)
	}
	switch {
	case name == "":
		return invalid + "the empty string is not allowed"
	case name == "." || name == "..":
		return invalid + "'" + name + "' is not allowed"
	case len([]rune(name)) > longestTopicName:
		return invalid + "the length of '" + name + "' is longer than the max allowed length 249"
	case strings.ContainsFunc(name, illegal):
		return invalid + "'" + name + "' contains one or more characters other than ASCII alphanumerics, '.', '_' and '-'"
	default:
		return ""
	}
}
