package engine

import (
	"testing"

	"kafkasandbox/engine/view"
)

func TestCopiesLeftByRetriesAreCounted(t *testing.T) {
	const lostReply = "network drop-reply p\nproducer send p --count 2\nproducer flush p\n"
	const sentPastAStall = "network cut broker-1 broker-2\nproducer send p --count 2\nsleep 1s\nbroker crash 1\nproducer flush p\n"
	for name, test := range map[string]struct{ options, script, recordsAndDoubled string }{
		"a lost reply":                    {"--config enable.idempotence=false", lostReply, "5\n2\n"},
		"with idempotence":                {"", lostReply, "3\n0\n"},
		"the same record sent on purpose": {"--config enable.idempotence=false", "producer send p\nproducer flush p\n", "2\n0\n"},
		"the first copy is truncated":     {"--config enable.idempotence=false", sentPastAStall, "3\n0\n"},
		"the new leader has the first copy": {
			"--config enable.idempotence=false", "network cut broker-1 broker-3\nproducer send p --count 2\nsleep 1s\nbroker crash 1\nproducer flush p\n", "5\n2\n",
		},
		"both copies are truncated": {
			"--config acks=1", "network cut broker-1 broker-2\n" + lostReply + "broker crash 1\nwait partition t-0 leader is 2\nsleep 1s\n", "1\n0\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := New(DefaultSeed)
			mustRun(t, s, "kafka-topics --create --topic t --replica-assignment 1:2:3\nproducer start p --topic t "+test.options+
				"\nproducer send p\nproducer flush p\nsleep 1s\n"+test.script)
			wantOutput(t, s, "show topic t records\nshow producer p doubled", test.recordsAndDoubled)
			if shown := s.Troubles(view.Doubled, "p"); len(shown) > 0 && shown[0].Range != (view.Range{From: 3, To: 5}) {
				t.Errorf("the counter leads to %v, want the second copies at offsets 3 and 4", shown)
			}
		})
	}
}
