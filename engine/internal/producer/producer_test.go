package producer

import (
	"testing"

	"kafkasandbox/engine/internal/sim"
)

func TestTemplatesExpandOnlyTheirThreePlaceholders(t *testing.T) {
	for source, want := range map[string]string{
		"user-{n%50}":             "user-23",
		`{"id":{n},"n":"{name}"}`: `{"id":123,"n":"{name}"}`,
		"{n}{n}{random:1}":        "1231230",
		"{N} {n":                  "{N} {n",
	} {
		template, err := ParseTemplate(source)
		var space []byte
		if got := template.expand(&space, 123, 1); err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", source, got, err, want)
		}
	}
	for _, source := range []string{"{n%0}", "{n%x}", "{random:}", "{random:5", "{n%-1}"} {
		if _, err := ParseTemplate(source); err == nil {
			t.Errorf("%s was accepted", source)
		}
	}
}

func TestAStreamKeepsItsRateWithoutDrift(t *testing.T) {
	stream := Job{Order: Order{Rate: 3000}, Sent: 3 * 86_400 * 365}
	if got, want := stream.nextDue(), sim.Time(365*sim.Day); got != want {
		t.Errorf("a year of three records a second ends at %d, want %d", got, want)
	}
}
