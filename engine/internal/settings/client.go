package settings

import (
	"slices"
	"strings"

	"kafkasandbox/engine/text"
)

// Client is a client library, whose settings, defaults and habits a producer or consumer takes on.
type Client uint8

// The client libraries.
const (
	Java Client = iota
	KafkaPython
	Librdkafka
)

// ClientNames lists the values of --client, in the order of the constants.
var ClientNames = []string{"java", "kafka-python", "librdkafka"}

func (c Client) String() string { return ClientNames[c] }

// ParseClient reads the value of --client.
func ParseClient(name string) (Client, error) {
	if index := slices.Index(ClientNames, name); index >= 0 {
		return Client(index), nil
	}
	problem := text.M("settings.unknown-client", text.S("name", name), text.S("valid", strings.Join(ClientNames, ", ")))
	return Java, text.Suggest(problem, name, ClientNames)
}

// Settings returns what can be set in a scope, by this client's names and with its defaults.
func (c Client) Settings(scope Scope) []Setting {
	return slices.DeleteFunc(slices.Clone(c.table(scope)), func(s Setting) bool { return s.Use == Listed })
}

func (c Client) table(scope Scope) []Setting {
	switch scope {
	case ScopeBroker:
		return brokerTable
	case ScopeTopic:
		return topicTable
	case ScopeProducer:
		return [...][]Setting{javaProducerTable, pythonProducerTable, librdkafkaProducerTable}[c]
	default:
		return [...][]Setting{javaConsumerTable, pythonConsumerTable, librdkafkaConsumerTable}[c]
	}
}

// find looks a setting up by a name that this client knows it by.
func (c Client) find(scope Scope, name string) *Setting {
	rows := c.table(scope)
	for i := range rows {
		if rows[i].Name == name || slices.Contains(rows[i].aliases, name) {
			return &rows[i]
		}
	}
	return nil
}

// meaning looks a setting up by the Java client's name for it.
func (c Client) meaning(scope Scope, javaName string) *Setting {
	rows := c.table(scope)
	for i := range rows {
		if rows[i].Means == javaName {
			return &rows[i]
		}
	}
	return nil
}

// Meaning is the Java client's name for a setting that this client knows by any name, or "".
func (c Client) Meaning(scope Scope, name string) string {
	if setting := c.find(scope, name); setting != nil {
		return setting.Means
	}
	return ""
}
