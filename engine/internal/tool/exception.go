package tool

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// javaPackages holds the classes that are not in org.apache.kafka.common.errors.
var javaPackages = map[string]string{
	"AdminCommandFailedException":            "org.apache.kafka.tools",
	"AdminOperationException":                "org.apache.kafka.tools",
	"CommitFailedException":                  "org.apache.kafka.clients.consumer",
	"ConfigException":                        "org.apache.kafka.common.config",
	"DateTimeParseException":                 "java.time.format",
	"ExecutionException":                     "java.util.concurrent",
	"IOException":                            "java.io",
	"IllegalArgumentException":               "java.lang",
	"IllegalStateException":                  "java.lang",
	"InvalidRecordException":                 "org.apache.kafka.common",
	"JsonMappingException":                   "com.fasterxml.jackson.databind",
	"KafkaException":                         "org.apache.kafka.common",
	"MultipleArgumentsForOptionException":    "joptsimple",
	"BufferExhaustedException":               "org.apache.kafka.clients.producer",
	"NoOffsetForPartitionException":          "org.apache.kafka.clients.consumer",
	"NoSuchFileException":                    "java.nio.file",
	"NumberFormatException":                  "java.lang",
	"OptionArgumentConversionException":      "joptsimple",
	"OptionMissingRequiredArgumentException": "joptsimple",
	"ParseException":                         "java.text",
	"RuntimeException":                       "java.lang",
	"TerseException":                         "org.apache.kafka.tools",
	"UnavailableOptionException":             "joptsimple",
	"UnrecognizedOptionException":            "joptsimple",
}

// javaString is the line that names an exception, as at the head of a stack trace.
func javaString(e protocol.Exception) string {
	return cmp.Or(javaPackages[e.Name], "org.apache.kafka.common.errors") + "." + e.Error()
}

func thrown(class, format string, values ...any) protocol.Exception {
	return protocol.Exception{Name: class, Message: fmt.Sprintf(format, values...)}
}

func illegalArgument(format string, values ...any) protocol.Exception {
	return thrown("IllegalArgumentException", format, values...)
}

// wrapped is an error as Java shows it after an outer exception has taken it as its cause. The sandbox's own
// errors, and nil, pass unchanged.
func wrapped(class string, err error) error {
	if cause, isKafkas := errors.AsType[protocol.Exception](err); isKafkas {
		return protocol.Exception{Name: class, Message: javaString(cause)}
	}
	return err
}

// fromFuture is the error of an admin call for a tool that does not unwrap it.
func fromFuture(err error) error { return wrapped("ExecutionException", err) }

func isException(err error, code protocol.Error) bool {
	exception, isKafkas := errors.AsType[protocol.Exception](err)
	return isKafkas && exception.Name == code.Exception("").Name
}

func stockException(code protocol.Error) protocol.Exception {
	return code.Exception(code.Message())
}

// refusal is nil for a success.
func refusal(code protocol.Error) error {
	if code == protocol.None {
		return nil
	}
	return stockException(code)
}

func resultError(result *protocol.AdminResult) error {
	switch {
	case !result.Limit.IsZero():
		return result.Limit
	case result.Error != protocol.None && result.Message != "":
		return result.Error.Exception(result.Message)
	default:
		return refusal(result.Error)
	}
}

// withHint adds the sandbox's advice to an exception, in the form that the settings table uses.
func withHint(e protocol.Exception, hint text.Message) error {
	if hint.IsZero() {
		return e
	}
	return errors.Join(e, text.M("settings.explained", text.S("error", e.Error()), text.Sub("hint", hint)))
}

// hintOf is the sandbox's advice inside an error that is also one of Kafka's exceptions.
func hintOf(err error) text.Message {
	message, _ := errors.AsType[text.Message](err)
	for _, arg := range message.Args {
		if arg.Name == "hint" {
			return arg.Nested[0]
		}
	}
	return text.Message{}
}

// logLine is a line of a tool's logger, for the events that Kafka reports in no other way.
func logLine(now sim.Time, level, words string) string {
	return "[" + strings.Replace(now.UTC().Format("2006-01-02 15:04:05.000"), ".", ",", 1) + "] " + level + " " + words
}
