package engine

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kafkasandbox/engine/internal/journal"
)

var scripts = flag.String("scripts", "testdata/*.sh", "the scripts on which to test the design")

// eachSession runs a check on the end of each script, and of a session at several terminals.
func eachSession(t *testing.T, check func(t *testing.T, original *Sandbox)) {
	t.Helper()
	paths, err := filepath.Glob(*scripts)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scripts match %s: %v", *scripts, err)
	}
	for i, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			script, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			s := New(uint64(i + 1))
			if outcome := s.Run(path, string(script)); !outcome.OK {
				t.Error(outcome.ErrorLine())
			}
			check(t, s)
		})
	}
	t.Run("terminals", func(t *testing.T) { check(t, sessionAtTerminals(t)) })
}

func sessionAtTerminals(t *testing.T) *Sandbox {
	t.Helper()
	s := withOrders(t)
	second, _ := s.OpenTerminal()
	s.Enter(second, "kafka-console-consumer.sh --topic orders | cat")
	s.Enter(FirstTerminal, "kafka-console-producer.sh \\\n--topic orders")
	seconds(s, 5)
	s.Enter(FirstTerminal, "one\ntwo")
	if err := s.AddFile("rows.csv", []byte("k,v\na,1\nb,2\n")); err != nil {
		t.Fatal(err)
	}
	s.Press(FirstTerminal, "producer send shop --file rows.csv --key-column k && wait topic orders split-keys is 9")
	s.Advance(1234567*time.Microsecond, unlimited)
	s.EndInput(FirstTerminal)
	skip := s.Press(second, SkipLine(time.Hour, nil))
	seconds(s, 900)
	s.Cancel(skip)
	s.Interrupt(second)
	s.CloseTerminal(second)
	s.Enter(FirstTerminal, "cluster --brokers 1; sleep 3; echo again")
	seconds(s, 10)
	return s
}

// player gives a sandbox a journal's entries at their times, however the clock is moved in between.
type player struct {
	*Sandbox
	entries []journal.Entry
}

func playing(original *Sandbox) *player {
	return &player{Sandbox: New(original.Seed()), entries: original.Journal().Entries}
}

func (p *player) copy() *player { return &player{Sandbox: p.Copy(), entries: p.entries} }

// step moves the clock by at most d, and applies the entries that are then due.
func (p *player) step(d time.Duration, budget int) {
	untilNext := func() time.Duration { return public(p.journal.Last+p.entries[0].After) - p.Elapsed() }
	if len(p.entries) > 0 {
		d = min(d, untilNext())
	}
	p.Advance(d, budget)
	for len(p.entries) > 0 && untilNext() == 0 {
		_, _ = p.apply(p.entries[0]) // A refusal would show in the digest.
		p.entries = p.entries[1:]
	}
}

func (p *player) playTo(end time.Duration) *player {
	for p.step(0, unlimited); p.Elapsed() < end; {
		p.step(end-p.Elapsed(), unlimited)
	}
	return p
}

func TestReplayingTheJournalGivesTheSameSession(t *testing.T) {
	eachSession(t, func(t *testing.T, original *Sandbox) {
		replayed, err := Replay(original.Journal())
		if err != nil || replayed.Digest() != original.Digest() {
			t.Errorf("the replay differs (%v)", err)
		}
	})
}

func TestTheStepSizeChangesNothing(t *testing.T) {
	eachSession(t, func(t *testing.T, original *Sandbox) {
		for seed := range uint64(3) {
			dice, p := rand.New(rand.NewPCG(seed, 0)), playing(original)
			for p.step(0, unlimited); p.Elapsed() < original.Elapsed(); {
				// Steps run from a microsecond to a tenth of the time so far, and budgets from one event up.
				longest := max(p.Elapsed()/10, time.Second) >> dice.IntN(20)
				p.step(min(longest+time.Microsecond, original.Elapsed()-p.Elapsed()), 1<<dice.IntN(12))
			}
			if p.Digest() != original.Digest() {
				t.Errorf("the steps of seed %d give another session", seed)
			}
		}
	})
}

func TestSkippingIdleTimeChangesNothing(t *testing.T) {
	eachSession(t, func(t *testing.T, original *Sandbox) {
		skipping, plodding := playing(original), playing(original)
		plodding.SetIdleSkipping(false)
		end := min(original.Elapsed(), 90*time.Minute)
		for _, moment := range []time.Duration{end / 7, end / 2, end} {
			moment = moment.Truncate(time.Microsecond)
			if skipping.playTo(moment).Digest() != plodding.playTo(moment).Digest() {
				t.Fatalf("the sessions differ at %v", moment)
			}
		}
	})
}

// eachMoment stops between the events of a session: often while much happens, and now and then in its quiet.
func eachMoment(original *Sandbox, moments int, visit func(*player)) {
	const longestQuiet = 200
	walk := func(atChange func(*player)) {
		p, changed := playing(original), false
		p.OnChange(func() { changed = true })
		p.step(0, unlimited)
		for quiet := 0; p.Elapsed() < original.Elapsed(); quiet++ {
			if p.step(original.Elapsed()-p.Elapsed(), 1); changed || quiet == longestQuiet {
				atChange(p)
				changed, quiet = false, 0
			}
		}
	}
	stops, stop := 0, 0
	walk(func(*player) { stops++ })
	walk(func(p *player) {
		if stop++; stop%(stops/moments+1) == 0 {
			visit(p)
		}
	})
}

func TestACopyTakenAtAnyEventRunsOnIdentically(t *testing.T) {
	eachSession(t, func(t *testing.T, original *Sandbox) {
		var copies []*player
		var digests []uint64
		eachMoment(original, 25, func(p *player) { copies, digests = append(copies, p.copy()), append(digests, p.Digest()) })
		want := original.Digest()
		for i, copied := range copies {
			at := copied.Elapsed()
			if copied.Digest() != digests[i] {
				t.Fatalf("the copy taken at %v changed while others ran on", at)
			}
			if copied.playTo(original.Elapsed()).Digest() != want {
				t.Fatalf("the copy taken at %v ends differently", at)
			}
		}
	})
}

func TestAReplayNamesWhereItDiverges(t *testing.T) {
	s := withOrders(t)
	mustRun(t, s, "producer send shop --count 5; producer flush shop")
	mustRun(t, s, "echo done")
	kept := s.Journal()
	kept.Entries[1].Text = "producer send shop --count 6; producer flush shop"
	replayed, err := Replay(kept)
	if err == nil || !strings.Contains(err.Error(), "before input 3: echo done") {
		t.Errorf("got %v, want a divergence at the third input", err)
	}
	wantOutput(t, replayed, "show topic orders records", "6\n")
}

func TestTheSeedDecidesWhatIsRandom(t *testing.T) {
	const script = `producer start p --topic t; producer send p --count 5 --value '{random:1000000}'; producer flush p
		kafka-console-consumer --topic t --from-beginning`
	first, again, other := mustRun(t, New(1), script), mustRun(t, New(1), script), mustRun(t, New(2), script)
	if first != again || first == other {
		t.Errorf("seed 1 gave %q and %q, and seed 2 gave %q", first, again, other)
	}
}
