package lesson

import (
	"slices"
	"strings"
	"testing"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
)

var sampleTerms = []string{"record"}

// hasID looks for a message in another, however deeply it is wrapped.
func hasID(message text.Message, id string) bool {
	return message.ID == id || slices.ContainsFunc(message.Args, func(arg text.Arg) bool {
		return slices.ContainsFunc(arg.Nested, func(nested text.Message) bool { return hasID(nested, id) })
	})
}

func TestCheckCatchesEachKindOfBadLesson(t *testing.T) {
	if err := Check(mustParse(t, sample), 1, sampleTerms); err != nil {
		t.Fatal(err)
	}
	const start = "producer start scanner --topic scans\n"
	for _, f := range []fault{
		{"(#record)", "(#rekord)", "The log has", "lesson.unknown-term"},
		{"[0](<show", "[1](<show", "The log has", "lesson.figure-differs"},
		{"[0](<show topic scans records>)", "[many](<expect topic scans records above 9>)", "The log has", "lesson.figure-differs"},
		{"scans:0:2", "scans:0:20", "$ kafka-get", "lesson.output-differs"},
		{"$ kafka-get", "kafka-get", "kafka-get", "lesson.transcript-form"},
		{"producer start", "producr start", "producr", "did-you-mean"},
		{"producer send scanner --value b", "producr send", "producr", "did-you-mean"},
		{"producer send scanner --value only", "producr send", "producr", "did-you-mean"},
		{"producer send scanner --value b\n", "", "2. Send two", "lesson.unmet"},
		{"--value only", "--value only --count 2", "producer send scanner --value only", "lesson.wrong-passes"},
		{start, start + "producer send scanner --rate 0.01\n", "1. Send one", "lesson.passes-idle"},
		{"That is all.", "### Afterwards\n[none](<expect group g committed scans-0 is ->)", "[none]", "lesson.when-slow"},
	} {
		source := f.apply(t)
		f.expect(t, source, Check(mustParse(t, source), 1, sampleTerms))
	}
}

func TestCheckTriesSeveralSeeds(t *testing.T) {
	// One keyless record lands in either partition, so each of these holds for about half of the seeds.
	lucky := ticks("# T\n## S\n### Setup\n´´´\ncluster --brokers 1\nkafka-topics.sh --create --topic t --partitions 2\n" +
		"producer start p --topic t --client kafka-python\n´´´\n### Show\n- clock: paused\n" +
		"### Goals\n- G ´expect partition t-0 records is 1´\n### Solution\n´´´\nproducer send p\n´´´\n")
	for seed := uint64(1); seed <= 20; seed++ {
		if err := Check(mustParse(t, lucky), seed, nil); err != nil && strings.Contains(err.Error(), "With seed") {
			return
		}
	}
	t.Error("no check got past its first seed and failed on a later one")
}

func TestAJobPausesEndsLikeAStraightRunAndCanBeCancelled(t *testing.T) {
	read := mustParse(t, fault{old: "scans:0:2", edited: "scans:0:3"}.apply(t))
	var worker Worker
	var got error
	job := func() { got = worker.Check(read, 1, sampleTerms, func(int, int) {}) }
	pauses := 0
	for worker.Begin(job); !worker.Continue(slice); {
		pauses++
	}
	if want := Check(read, 1, sampleTerms); pauses == 0 || got == nil || got.Error() != want.Error() {
		t.Errorf("after %d pauses: %v, want %v", pauses, got, want)
	}

	read, got = mustParse(t, "# T\n## S\n### Setup\n```\nproducer start p --topic t\nproducer send p --rate 1000\nsleep 7d\n```"), nil
	if worker.Begin(job); worker.Continue(10 * slice) {
		t.Fatalf("a week's stream ended at once: %v", got)
	}
	if worker.Cancel(); worker.Busy() || got != nil {
		t.Errorf("a cancelled job went on to %v", got)
	}
}

func TestATranslationMustFitItsOriginal(t *testing.T) {
	_, example, translation := documented(t)
	original := mustParse(t, example)
	for _, f := range []fault{
		{"from 0868bc10", "from 00000000", "<!--", "lesson.stale"},
		{"2. Дождитесь, пока она успокоится\n", "", "## Один", "lesson.shape-differs"},
		{"´orders´ 2", "´orders´ 3", "В топике", "lesson.figure-missing"},
		{"[партиции](#partition)", "партиции", "В топике", "lesson.terms-differ"},
		{"(участников)", "(участников) ´expect cluster groups is 1´", "1. Увеличьте", "lesson.only-words"},
		{"´´´\n´´´", "", "Утилита", "lesson.blocks-differ"},
	} {
		source := strings.Replace(translation, ticks(f.old), ticks(f.edited), 1)
		_, err := original.Translate("x.md", source)
		f.expect(t, source, err)
	}
}

func TestAComparisonPausesAJobLikeAnyOtherWork(t *testing.T) {
	var worker Worker
	worker.Begin(func() { worker.run(engine.New(engine.DefaultSeed), "", "compare acks 1 all --sending sync") })
	defer worker.Cancel()
	// Its 6,000 records are sent one by one, with a request and a reply each.
	if worker.Continue(slice) {
		t.Error("it ran to its end in one slice")
	}
}
