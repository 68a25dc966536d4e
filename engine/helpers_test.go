package engine

import (
	"math"
	"strings"
	"testing"
	"time"
)

const unlimited = math.MaxInt

// withOrders has a topic of three partitions, a producer shop, and a consumer c1 in group billing.
func withOrders(t *testing.T) *Sandbox {
	t.Helper()
	s := New(DefaultSeed)
	mustRun(t, s, `kafka-topics --create --topic orders --partitions 3 --replication-factor 3
		producer start shop --topic orders
		consumer start c1 --topic orders --group billing --config auto.offset.reset=earliest
		wait consumer c1 assigned not -`)
	return s
}

func mustRun(t *testing.T, s *Sandbox, script string) string {
	t.Helper()
	outcome := s.Run("test", script)
	if !outcome.OK {
		t.Fatalf("%s\nin:\n%s", outcome.ErrorLine(), script)
	}
	return outcome.Stdout
}

func wantOutput(t *testing.T, s *Sandbox, script, want string) {
	t.Helper()
	if got := mustRun(t, s, script); got != want {
		t.Errorf("%s\nprinted %q, want %q", script, got, want)
	}
}

func wantFailure(t *testing.T, s *Sandbox, script, cause string) {
	t.Helper()
	if outcome := s.Run("test", script); outcome.OK || !strings.Contains(outcome.ErrorLine(), cause) {
		t.Errorf("%s\nfailed with %q, want %q", script, outcome.ErrorLine(), cause)
	}
}

// screen is a terminal's scrollback as it would be shown.
func screen(s *Sandbox, id TerminalID) string {
	var out strings.Builder
	for _, line := range s.Scrollback(id, unlimited) {
		if out.WriteString(line.Prompt + line.Text); !line.Message.IsZero() {
			out.WriteString(line.Message.Error())
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func wantScreen(t *testing.T, s *Sandbox, id TerminalID, lines ...string) {
	t.Helper()
	if got, want := screen(s, id), strings.Join(lines, "\n")+"\n"; got != want {
		t.Errorf("terminal %d shows\n%swant\n%s", id, got, want)
	}
}

func seconds(s *Sandbox, n int) { s.Advance(time.Duration(n)*time.Second, unlimited) }
