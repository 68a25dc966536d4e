package ui

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"kafkasandbox/ui/pack"
)

const tinyLesson = "# Tiny\n\n## Ask\n\n### Question\n\nWell?\n\n- [x] Yes\n  > So it is.\n- [ ] No\n  > It is.\n\n## End\n\n" +
	"### Question\n\nAgain?\n\n- [x] Yes\n  > So it is.\n- [ ] No\n  > It is.\n"

// openOn opens the page on a host that prepare has set up.
func openOn(t *testing.T, prepare func(*Headless)) *screen {
	t.Helper()
	s := &screen{test: t, headless: NewHeadless()}
	prepare(s.headless)
	s.App = NewApp(s.headless)
	s.render()
	return s
}

func embedded(t *testing.T, site string, opens parameter, stored map[string]string) *screen {
	t.Helper()
	return openOn(t, func(h *Headless) { h.Framed, h.Site, h.Hash, h.Stored = true, site, opens.String(), stored })
}

func (s *screen) send(request string) string {
	s.headless.Posted = nil
	s.headless.Receive(`{"kafkaSandbox":1,` + request + `}`)
	s.render()
	return strings.Join(s.headless.Posted, "\n")
}

func TestAnEmbedKeepsItsProgressToItself(t *testing.T) {
	stored, tiny := map[string]string{}, parameter{markdownParameter, tinyLesson}
	openOn(t, func(h *Headless) { h.Hash, h.Stored = tiny.String(), stored }).click("choice:1", "player.next")
	own := maps.Clone(stored)

	first := embedded(t, "https://one.example/", tiny, stored)
	first.expect("step-position", "1 of 2")
	first.click("choice:1", "player.next")
	if first.headless.Hash != tiny.String() || stored[progressKey] != own[progressKey] {
		t.Error("the embed changed its address, or the learner's own progress")
	}
	embedded(t, "https://one.example/", tiny, stored).expect("step-position", "2 of 2")
	for _, site := range []string{"https://two.example/", ""} {
		if state := embedded(t, site, tiny, stored).send(`"type":"get-state"`); !strings.Contains(state, `:0:uu"`) {
			t.Errorf("%q was given %s", site, state)
		}
	}
}

func TestAStateResumesALessonOrChangesNothing(t *testing.T) {
	s := embedded(t, "", parameter{markdownParameter, tinyLesson}, map[string]string{})
	id := s.lessons.entry.ID
	for _, state := range []string{`"lesson":"nope"`, `"lesson":"` + id + `","save":"x"`, `"save":"x"`} {
		if answer := s.send(`"type":"set-state","state":{"progress":"1 ` + id + `:1:s1u",` + state + `}`); !strings.Contains(answer, "bad-state") {
			t.Errorf("%s was answered with %s", state, answer)
		}
		if finished, _, _ := s.courseScore(); finished > 0 || !s.inLesson() {
			t.Errorf("%s changed the lesson", state)
		}
	}
	s.send(`"type":"set-state","state":{"lesson":"` + id + `","progress":"1 ` + id + `:1:s1u"}`)
	s.expect("step-position", "2 of 2")
}

func TestAFailingScriptIsReportedToTheReaderAndTheEmbedder(t *testing.T) {
	s := embedded(t, "", parameter{scriptParameter, "kafka-topics.sh --create --topic a\nnonsense"}, map[string]string{})
	s.expect("address-problems", "stopped at line 2")
	if ready := s.headless.Posted[0]; !strings.Contains(ready, `"ready"`) || !strings.Contains(ready, "line 2") {
		t.Errorf("the embedder was told %s", ready)
	}
}

func TestOpenFullSizeCarriesTheSandbox(t *testing.T) {
	s := embedded(t, "", parameter{scriptParameter, "kafka-topics.sh --create --topic first"}, map[string]string{})
	s.send(`"type":"run","script":"kafka-topics.sh --create --topic second"`)
	s.click("frame.full-size")
	full := openOn(t, func(h *Headless) { _, h.Hash, _ = strings.Cut(s.headless.Opened[0], "#") })
	if full.play(time.Second); !slices.Equal(full.topicNames(), []string{"first", "second"}) {
		t.Errorf("the new tab has the topics %v", full.topicNames())
	}
}

func TestADownloadInAFrameIsAlsoShown(t *testing.T) {
	s := embedded(t, "", parameter{}, map[string]string{})
	s.download("a.csv", "text/csv", []byte("key,value"))
	if s.render(); attribute(s.need(handoverID), "value") != "key,value" || s.headless.Downloads["a.csv"] == nil {
		t.Error("the file was not both offered and shown")
	}
}

func packedText(t *testing.T, page []byte) map[string]string {
	t.Helper()
	_, content, _ := strings.Cut(string(page), ">")
	return map[string]string{pack.ElementID: strings.TrimSuffix(content, "</script>")}
}

func TestAPackCarriesItsTitleLessonsAndData(t *testing.T) {
	s := openScreen(t, "echo key,value > mine.csv")
	s.headless.Page = `<script type="application/json" id="pack"></script>`
	s.click("page.menu", "pack.open", "pack.submit")
	s.expect("problem", "Choose at least one lesson")
	s.fill("field:title", "Week 1: logs")
	for _, box := range []string{"pack.lesson:not-a-queue", "pack.lesson:keys", "pack.sandbox"} {
		s.fire(box, "change", nil)
	}
	s.click("pack.submit")

	learner := openOn(t, func(h *Headless) { h.Texts = packedText(t, s.headless.Downloads["week-1-logs.html"]) })
	if len(learner.courseEntries()) != 2 || !learner.stageCovered() || learner.headless.Title != "Week 1: logs" {
		t.Errorf("the page %q reads: %s", learner.headless.Title, learner.read(""))
	}
	learner.click("mode.sandbox")
	if _, output := learner.RunScript("cat mine.csv"); output != "key,value\n" {
		t.Errorf("the data file holds %q", output)
	}
}

func TestASCORMPackageWithoutAPlatformSaysSo(t *testing.T) {
	s := openOn(t, func(h *Headless) {
		h.Texts = map[string]string{pack.ElementID: `{"version":1,"scorm":true,"lessons":[{"name":"keys"}]}`}
	})
	s.expect("address-problems", "score is not reported")
	s.need("lesson")
}

func TestThePictureAsTextHasTheThreeMarks(t *testing.T) {
	s := openScreen(t, `cluster --brokers 1
		kafka-topics.sh --create --topic t --partitions 1
		producer start p --topic t
		producer send p --key k --value 1
		producer send p --value 2
		consumer start c --topic t --group g --config auto.offset.reset=earliest --config enable.auto.commit=false
		wait group g processed is 2`)
	s.click("picture.skip")
	s.expect("picture-text", "The cluster has 1 broker, 1 producer, 1 topic and 1 consumer group. The topics hold 2 records.")
	s.expect("picture-text", "0 broker 1: leader, ends at 2 0 2 2 0: k 1: no key g: committed none, position 2")
	s.expect("picture-text", "c running t-0 2")
	s.play(time.Second)
	s.expect("summary", "The groups have processed 2")
}

func TestTheThemeSwitchComesBackToTheSystems(t *testing.T) {
	s := openScreen(t, "")
	if s.click("page.menu", "theme.dark"); s.headless.Theme != "dark" || s.headless.Stored[themeKey] != "dark" {
		t.Errorf("the theme is %q", s.headless.Theme)
	}
	if s.click("page.menu", "theme.light"); s.headless.Theme != "" || s.headless.Stored[themeKey] != "" {
		t.Errorf("the theme is %q", s.headless.Theme)
	}
}
