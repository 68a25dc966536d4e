package settings

import (
	"slices"
	"strings"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/text"
)

// explained is Kafka's own error with a hint of ours. errors.As finds both the bare protocol.Exception, which Kafka's
// tools print, and a text.Message that has the error and the hint together.
type explained struct {
	exception protocol.Exception
	message   text.Message
}

func (e explained) Error() string   { return e.message.Error() }
func (e explained) Unwrap() []error { return []error{e.exception, e.message} }

func explain(exception protocol.Exception, hint text.Message) error {
	if hint.IsZero() {
		return exception
	}
	words := strings.TrimSuffix(exception.Error(), ".")
	return explained{exception, text.M("settings.explained", text.S("error", words), text.Sub("hint", hint))}
}

// nearest is a hint at the valid spelling closest to what was typed, if one is close.
func nearest(typed string, valid []string) text.Message {
	if spelling := text.Nearest(typed, valid); spelling != "" {
		return text.M("settings.nearest", text.S("nearest", spelling))
	}
	return text.Message{}
}

func choices(valid []string) text.Message {
	return text.M("settings.choices", text.S("valid", strings.Join(valid, ", ")))
}

// refusal is the exception with which this client, or the broker, turns settings down.
func (v *values) refusal(message string) protocol.Exception {
	if v.scope == ScopeTopic {
		return protocol.InvalidConfig.Exception(message)
	}
	name := [...]string{"ConfigException", "KafkaConfigurationError", "KafkaException"}[v.client]
	return protocol.Exception{Name: name, Message: message}
}

func (v *values) invalid(name, value, reason string) protocol.Exception {
	return v.refusal("Invalid value " + value + " for configuration " + name + ": " + reason)
}

func illegalArgument(message string) protocol.Exception {
	return protocol.Exception{Name: "IllegalArgumentException", Message: message}
}

func notModelled(override Override, realDefault string) error {
	if realDefault == "" {
		return text.M("settings.not-modelled", text.S("name", override.Name))
	}
	return text.M("settings.only-default", text.S("name", override.Name), text.S("default", realDefault))
}

// outsideTable judges a setting that the table lacks. A real one at its default changes nothing, and so is accepted.
func (v *values) outsideTable(override Override) error {
	known := v.client.real(v.scope)
	realDefault, isReal := known.Get(override.Name)
	switch {
	case isReal && strings.EqualFold(override.Value, realDefault):
		return nil
	case isReal:
		return notModelled(override, realDefault)
	}
	hint := v.misplaced(override.Name)
	if hint.IsZero() {
		valid := names(v.client.table(v.scope))
		for _, setting := range known {
			valid = append(valid, setting.Name)
		}
		hint = nearest(override.Name, valid)
	}
	switch {
	case v.scope == ScopeTopic:
		return explain(v.refusal("Unknown topic config name: "+override.Name), hint)
	case v.client == Librdkafka:
		return explain(v.refusal(`No such configuration property: "`+override.Name+`"`), hint)
	}
	// Java would log a warning and carry on, which is how a typo goes unnoticed.
	problem := text.M("settings.unknown", text.S("name", override.Name), text.Sub("scope", scopeWords(v.scope)))
	if v.client != Java {
		problem = text.M("settings.unknown-to-client", text.S("name", override.Name), text.S("client", v.client.String()))
	}
	if hint.IsZero() {
		return problem
	}
	return text.M("settings.hinted", text.Sub("problem", problem), text.Sub("hint", hint))
}

// misplaced is a hint for a name that is right somewhere else: in another client, or in another scope.
func (v *values) misplaced(name string) text.Message {
	rename := func(setting *Setting) text.Message {
		return text.M("settings.other-name", text.S("name", setting.Name))
	}
	for _, client := range []Client{Java, KafkaPython, Librdkafka} {
		if theirs := client.find(v.scope, name); theirs != nil {
			if ours := v.client.meaning(v.scope, theirs.Means); ours != nil {
				return rename(ours)
			}
			return text.M("settings.other-client", text.S("client", client.String()))
		}
	}
	for i, setting := range topicTable {
		if v.scope == ScopeTopic && slices.Contains(setting.Synonyms, name) {
			return rename(&topicTable[i])
		}
		if v.scope == ScopeBroker && setting.Name == name && setting.Use == Modelled && setting.Synonyms != nil {
			return rename(Java.find(ScopeBroker, setting.Synonyms[0]))
		}
	}
	for _, scope := range []Scope{ScopeTopic, ScopeProducer, ScopeConsumer, ScopeBroker} {
		if Java.find(scope, name) != nil {
			return text.M("settings.other-scope", text.Sub("scope", scopeWords(scope)))
		}
	}
	return text.Message{}
}

func scopeWords(scope Scope) text.Message { return text.M("settings.scope." + scope.String()) }
