package settings

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/vectortest"
)

type definition struct {
	Client, Scope, Name, Type, Default, Valid string
	Synonyms                                  []string
	Internal                                  bool
}

// sameDefault lists the defaults that we spell otherwise than the real software does.
var sameDefault = map[string]string{
	"org.apache.kafka.clients.consumer.RangeAssignor,org.apache.kafka.clients.consumer.CooperativeStickyAssignor": "range,cooperative-sticky",
	"inf": maxInt, "largest": "latest",
}

func TestTablesAgreeWithTheRealDefinitions(t *testing.T) {
	definitions := vectortest.Load[definition](t, "definitions.json")
	eachSetting(func(client Client, setting Setting) {
		at := slices.IndexFunc(definitions, func(d definition) bool {
			return d.Client == client.String() && d.Scope == setting.Scope.String() && d.Name == setting.Name
		})
		if at < 0 {
			t.Errorf("%s has no %s setting %s", client, setting.Scope, setting.Name)
			return
		}
		if problem := compareDefinition(client, setting, definitions[at]); problem != "" {
			t.Errorf("%s differs: ours is %+v, the real one %+v", problem, setting, definitions[at])
		}
	})
	for _, d := range definitions {
		if d.Scope == "topic" && Java.find(ScopeTopic, d.Name) == nil {
			t.Errorf("describing a topic would leave out %s", d.Name)
		}
	}
}

func compareDefinition(client Client, ours Setting, theirs definition) string {
	switch {
	case ours.Means == "client.id" || ours.Use == Harmless: // the sandbox supplies these
	case ours.Means == "acks" && theirs.Default == "-1" && ours.Default == "all":
	case ours.Default != cmp.Or(sameDefault[theirs.Default], theirs.Default):
		return "the default"
	}
	switch {
	case client == Librdkafka && ours.Min != NoMin && theirs.Valid != fmt.Sprintf("%d .. %d", ours.Min, ours.Max):
		return "the range"
	case client == Librdkafka && ours.Choices != nil && !ours.Open && ours.Name != "acks" &&
		!slices.Equal(slices.Sorted(slices.Values(ours.Choices)), slices.Sorted(strings.SplitSeq(theirs.Valid, ", "))):
		return "the choice"
	case client != Java:
		return ""
	case string(ours.Type) != theirs.Type || !slices.Equal(ours.Synonyms, theirs.Synonyms) || ours.internal != theirs.Internal:
		return "the kind"
	}
	// What these allow has a form of its own, which verdicts.json covers for those that are modelled.
	ownForm := []string{"auto.offset.reset", "compression.gzip.level", "follower.replication.throttled.replicas", "leader.replication.throttled.replicas"}
	if validator(ours) != theirs.Valid && !slices.Contains(ownForm, ours.Name) {
		return "the range"
	}
	return ""
}

// validator describes what a setting allows in the way that Kafka's validators do.
func validator(s Setting) string {
	choices := "[" + strings.Join(s.Choices, ", ") + "]"
	switch {
	case s.Max != NoMax:
		return fmt.Sprintf("[%d,...,%d]", s.Min, s.Max)
	case s.Min != NoMin:
		return fmt.Sprintf("[%d,...]", s.Min)
	case s.anyCase:
		return "(case insensitive) " + strings.ToUpper(choices)
	case s.Choices != nil && !s.Open:
		return choices
	case s.nonEmpty && s.Type == String:
		return "non-empty string"
	}
	return ""
}

func TestVerdictsAgreeWithTheRealCode(t *testing.T) {
	type verdict struct {
		Line, Error, Message string
		Idempotent           *bool
	}
	for _, v := range vectortest.Load[verdict](t, "verdicts.json") {
		resolved, err := resolveLine(t, v.Line)
		if producer, is := resolved.(Producer); is && err == nil && v.Idempotent != nil && producer.EnableIdempotence != *v.Idempotent {
			t.Errorf("%s: idempotence should be %t", v.Line, *v.Idempotent)
		}
		want := protocol.Exception{Name: v.Error, Message: strings.TrimSpace(v.Message)}
		if strings.HasPrefix(v.Line, "java topic") && v.Error != "" {
			want.Name = "InvalidConfigurationException" // as the controller passes it on
		}
		got, _ := errors.AsType[protocol.Exception](err)
		switch {
		case (err == nil) != want.IsZero():
			t.Errorf("%s: got %v, want %v", v.Line, err, want)
		case strings.HasPrefix(v.Message, "Unrecognized configs"), strings.Contains(v.Message, "1e+06"):
			// We word an unknown name ourselves, and do not copy C's way of printing a large fraction.
		case got != want:
			t.Errorf("%s:\n got %v\nwant %v", v.Line, got, want)
		}
	}
}
