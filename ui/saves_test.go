package ui

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"kafkasandbox/engine"
	"kafkasandbox/engine/link"
	"kafkasandbox/engine/save"
)

// openTab opens the page on a host that change has prepared.
func openTab(t *testing.T, change func(*Headless)) *screen {
	t.Helper()
	s := &screen{test: t, headless: NewHeadless()}
	change(s.headless)
	s.App = NewApp(s.headless)
	s.render()
	return s
}

// openAgain opens the page again with the same address, and with what is stored for these spans.
func (s *screen) openAgain(change func(*Headless), spans ...Span) *screen {
	return openTab(s.test.(*testing.T), func(h *Headless) {
		h.URL, h.Hash, h.Framed, h.Site, h.Path = s.headless.URL, s.headless.Hash, s.headless.Framed, s.headless.Site, s.headless.Path
		for _, span := range spans {
			h.Storages[span] = s.headless.Storages[span]
		}
		if change != nil {
			change(h)
		}
	})
}

func (s *screen) reload() *screen {
	s.headless.Leave(true)
	return s.openAgain(nil, TabSpan, LastingSpan)
}

func (s *screen) enter(line string) {
	s.sandbox.Enter(engine.FirstTerminal, line)
	s.play(time.Second)
}

// wantTopics checks which of the topics a, b and c there are.
func (s *screen) wantTopics(want string) {
	s.test.Helper()
	got := ""
	for _, name := range []string{"a", "b", "c"} {
		got += when(s.find("topic:"+name) != nil, name)
	}
	if got != want {
		s.test.Errorf("the topics are %q, want %q", got, want)
	}
}

func (s *screen) createTopic(name string) { s.enter("kafka-topics.sh --create --topic " + name) }

func linkTo(script string) string {
	sandbox := engine.New(7)
	sandbox.Run("script", script)
	return "save=" + link.Encode(save.Of(sandbox).String())
}

func TestWorkSurvivesAReloadWithItsFutureAndBranches(t *testing.T) {
	s := openScreen(t, "")
	s.createTopic("a")
	s.click("time.undo")
	s.createTopic("b")
	s.createTopic("c")
	s.click("time.undo")
	digest := s.sandbox.Digest()
	if s = s.reload(); s.sandbox.Digest() != digest || !s.clock.paused {
		t.Error("the reload gives another state")
	}
	s.click("time.redo")
	s.wantTopics("bc")
	s.click("time.branches", "time.branch:1")
	s.wantTopics("a")
}

func TestTwoTabsNeverOverwriteEachOther(t *testing.T) {
	first := openScreen(t, "")
	first.createTopic("a")
	for name, second := range map[string]*screen{
		"b": first.openAgain(nil, LastingSpan),
		"ab": first.openAgain(func(h *Headless) { // A duplicated tab.
			h.Storages[TabSpan] = &HeadlessStorage{Values: maps.Clone(first.headless.Storages[TabSpan].Values)}
		}, LastingSpan),
	} {
		second.createTopic("b")
		first = first.reload()
		first.wantTopics("a")
		second.reload().wantTopics(name)
	}
}

func TestANewTabOffersTheLatestWork(t *testing.T) {
	s := openScreen(t, "")
	if s.play(5 * time.Second); len(s.headless.Storages[LastingSpan].Values) != 0 {
		t.Error("the untouched example was stored")
	}
	s.createTopic("a")
	s = s.openAgain(nil, LastingSpan)
	s.wantTopics("")
	s.click("work.continue")
	s.reload().wantTopics("a")
}

func TestOpeningSomethingElseKeepsTheWork(t *testing.T) {
	for _, capacity := range []int{0, 1} {
		s := openTab(t, func(h *Headless) { h.Storage(LastingSpan).(*HeadlessStorage).Capacity = capacity })
		s.createTopic("a")
		s.click("examples.open", "example.keys")
		s.createTopic("b")
		s.headless.Hash = linkTo("kafka-topics --create --topic c")
		s.render()
		s.wantTopics("c")
		s.click("work.back")
		s.wantTopics("b")
		s.click("page.menu", "save.open")
		s.expect("sheet", "--topic a")
		s.click("work.open:" + s.earlierWork()[0].ID)
		s.wantTopics("a")
	}
}

func TestAReloadKeepsWhatWasDoneInALink(t *testing.T) {
	s := openTab(t, func(h *Headless) { h.Hash = linkTo("kafka-topics --create --topic a") })
	s.createTopic("b")
	s = s.reload()
	s.wantTopics("ab")
	s.headless.Hash = linkTo("kafka-topics --create --topic c")
	s.reload().wantTopics("c")
}

func TestAnEmbedGetsOnlyItsOwnWork(t *testing.T) {
	own := openScreen(t, "")
	own.createTopic("a")
	embed := own.openAgain(func(h *Headless) { h.Framed, h.Site, h.Path = true, "https://course.example/", "0/" }, TabSpan, LastingSpan)
	embed.createTopic("b")
	embed.wantTopics("b")
	for _, change := range []func(*Headless){
		func(h *Headless) { h.Site = "https://other.example/" },
		func(h *Headless) { h.Path = "1/" },
		func(h *Headless) { h.Hash = "theme=dark" },
	} {
		other := embed.openAgain(change, TabSpan, LastingSpan)
		if other.wantTopics(""); len(other.earlierWork()) > 0 {
			t.Errorf("another embed is offered %v", other.earlierWork())
		}
	}
	embed.reload().wantTopics("b")
	own.reload().wantTopics("a")
}

func TestFullStorageIsSaidOnceAndKeepsWhatItHad(t *testing.T) {
	s := openTab(t, func(h *Headless) { h.Storage(LastingSpan).(*HeadlessStorage).Capacity = 20_000 })
	s.createTopic("a")
	s.enter("echo " + strings.Repeat("x", 30_000) + " > big")
	s.click("work.download", "problem.dismiss:"+storageNotice)
	s.createTopic("b")
	if s.play(2 * retryEvery); s.find(storageNotice) != nil {
		t.Error("it was said again")
	}
	file := s.headless.Downloads[saveFile]
	s = s.reload()
	s.wantTopics("a")
	if s.takeDrop([]File{{Name: saveFile, Data: file}}); len(s.sandbox.Files()) != 2 {
		t.Errorf("the download holds the files %v", s.sandbox.Files())
	}
}

func TestAutosaveWritesNoMoreAsTheWorkGrows(t *testing.T) {
	s := openScreen(t, "")
	storage := s.headless.Storages[LastingSpan]
	writtenFor := func(inputs int) int {
		before := storage.Written
		for n := range inputs {
			s.sandbox.Enter(engine.FirstTerminal, fmt.Sprintf("# %1000d", n))
			s.autosave()
		}
		return storage.Written - before
	}
	early := writtenFor(100)
	writtenFor(300)
	if late := writtenFor(100); late > early*5/4 {
		t.Errorf("100 inputs wrote %d bytes at first, and %d later", early, late)
	}
}

func TestWhatCannotOpenChangesNothing(t *testing.T) {
	s := openScreen(t, "")
	s.createTopic("a")
	whole, before := s.saveText(), s.sandbox
	for content, cause := range map[string]string{
		whole[:len(whole)/2]: "cut off", strings.Replace(whole, "save 1", "save 2", 1): "newer",
		strings.Replace(whole, "clerk", "clerq", 1): "damaged", "key,value\n": "not a save",
	} {
		s.openSaveFile([]File{{Data: []byte(content)}})
		s.render()
		if s.expect(saveNotice, cause); s.sandbox != before {
			t.Errorf("a save that is %s took the stage", cause)
		}
	}
}

func TestASaveThatPlaysDifferentlyOpensAndSaysWhere(t *testing.T) {
	s := openScreen(t, "")
	s.createTopic("a")
	edited := strings.Replace(s.saveText(), "--rate 0.25", "--rate 0.5", 1)
	s.openSave(edited[:strings.LastIndex(edited, " ")], nil)
	s.render()
	s.expect(saveNotice, "before input 9: kafka-topics.sh --create --topic a")
	s.wantTopics("a")
}

func TestALongSaveShowsProgressAndCanBeCancelled(t *testing.T) {
	s := openScreen(t, "")
	before := s.sandbox
	endless := "kafka-sandbox save 1\nmodel 1\nseed 1\n+0s - press 1: producer start p --topic t && producer send p --rate 100\n+9000000s - stop\nend\n"
	s.openSave(endless, nil)
	s.play(2 * redrawEvery)
	s.expect("waiting", "%")
	if s.click("sheet.close"); s.opening != nil || s.sandbox != before {
		t.Error("closing the sheet did not give up")
	}
}

func TestALinkIsOfferedOnlyWhereItWouldWork(t *testing.T) {
	for address, public := range map[string]bool{
		"file:///home/a/index.html": false, "http://localhost:8080/": false, "http://127.0.0.2/": false, "http://[::1]:80/": false,
		"http://app.localhost/": false, "http://0.0.0.0:8000/": false, "about:srcdoc": false, "https://school.example/k/?v=1": true, "http://192.168.1.5/": true,
	} {
		if got := reachable(address) != ""; got != public {
			t.Errorf("%s is public: %t", address, got)
		}
	}
	s := openTab(t, func(h *Headless) { h.URL = "file:///home/a/index.html" })
	s.createTopic("a")
	s.click("share.open")
	s.expect("share", "would work for nobody else")
	s.fill(publicAddressID, "https://school.example/k/#lang=ru")
	s.click("share.copy")
	base, fragment, _ := strings.Cut(s.headless.Clipboard, "#")
	if other := openTab(t, func(h *Headless) { h.Hash = fragment }); base != "https://school.example/k/" || other.sandbox.Digest() != s.sandbox.Digest() {
		t.Errorf("the link is %s", s.headless.Clipboard)
	}

	noise := make([]byte, link.MaxLength)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // It never fails.
	if err := s.sandbox.AddFile("noise", noise); err != nil {
		t.Fatal(err)
	}
	s.click("sheet.close", "share.open", "share.file")
	if s.expect("share", "too long for a link"); !save.Is(string(s.headless.Downloads[saveFile])) {
		t.Error("no file was offered")
	}
}
