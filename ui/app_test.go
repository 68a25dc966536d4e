package ui

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/view"
)

const shop = `kafka-topics.sh --create --topic orders --partitions 3 --replication-factor 3
producer start shop --topic orders
`

func TestTheExampleShowsRetentionWithinAMinute(t *testing.T) {
	s := openScreen(t, "")
	s.expect("group:accounting", "Stable")
	for partition := range 3 {
		if s.answer(fmt.Sprintf("partition parcels-%d records", partition)) == "0" {
			t.Errorf("partition %d of the example is empty", partition)
		}
	}
	before := s.answer("partition parcels-0 start")
	s.play(time.Minute)
	if s.answer("partition parcels-0 start") == before {
		t.Error("retention deleted nothing in the first minute")
	}
	s.expect("record:parcels-0:gone", "0")
}

func TestARebalanceShowsEveryPhase(t *testing.T) {
	s := openScreen(t, "")
	s.click("consumer.add:accounting")
	var phases []int
	for range 100 {
		s.play(redrawEvery)
		phases = append(phases, s.groups["accounting"].phase)
	}
	if phases = slices.Compact(phases); !slices.Equal(phases, []int{firstPhase, secondPhase, stablePhase, noPhase}) {
		t.Errorf("the phases shown were %v", phases)
	}
	s.expect("consumer:clerk-3", "reads partition")
}

func TestTypedTextReachesTheLogAsItIs(t *testing.T) {
	s := openScreen(t, shop)
	for _, typed := range []string{"it's", `"; cluster #`, "--key", "$(x) `y` \\", " <b>ключ</b> ", "{n}"} {
		s.fill("key:shop", typed)
		s.fill("value:shop", typed)
		promised := s.sandbox.KeyPartition("shop", typed).Partition
		s.expect("placement", fmt.Sprint("partition ", promised))
		at := view.Place{TopicPartition: view.TopicPartition{Topic: "orders", Partition: promised}, Broker: view.None}
		at.Offset = s.sandbox.Partitions("orders", int(promised), 1)[0].End
		s.click("producer.send:shop")
		s.play(time.Second)
		if record, _ := s.sandbox.Record(at); record.Key != typed || record.Value != typed {
			t.Errorf("%q arrived as %q and %q", typed, record.Key, record.Value)
		}
	}
}

func TestTopicSettingsSetAndDelete(t *testing.T) {
	s := openScreen(t, "kafka-topics.sh --create --topic orders --config retention.ms=5000")
	s.click("topic.settings:orders")
	s.fill("field:retention.ms", "")
	s.fill("field:cleanup.policy", "compact,delete")
	s.click("form.submit")
	s.play(time.Second)
	s.expect("topic:orders", "compacted · kept 7 days")
}

// Every line that a menu or an untouched form builds must be one that the sandbox accepts.
func TestEveryActionRunsAndHasWords(t *testing.T) {
	const script = shop + "consumer start c1 --topic orders --group billing --commit after --work 1ms\nproducer send shop --count 9 --key {n}\nsleep 10"
	// Kafka refuses these while the group has a member.
	refused := []string{"group.delete:billing", "group.reset:billing"}
	unworded := regexp.MustCompile(`\b(field|form|legend|life|timer|consumer|producer|topic|group|broker)\.[a-z-]+( |$)`)
	start := openScreen(t, script)
	var paths [][]string
	for _, id := range start.buttonsIn("") {
		start.click(id)
		if menu, isMenu := start.overlay.open.(*Menu); isMenu {
			for _, action := range menu.Actions {
				paths = append(paths, []string{id, action.ID})
			}
		} else {
			paths = append(paths, []string{id})
		}
		start = openScreen(t, script)
	}
	for _, path := range paths {
		s := openScreen(t, script)
		s.click(path...)
		if s.find("form.submit") != nil {
			s.walk(s.need("sheet"), func(node *vugu.VGNode) {
				if node.InnerHTML != nil && !strings.Contains(*node.InnerHTML, " ") && node.Data != "label" && unworded.MatchString(*node.InnerHTML) {
					t.Errorf("%v shows the id %s", path, *node.InnerHTML)
				}
			})
			s.click("form.submit")
		}
		s.hurry()
		s.play(time.Second)
		if failed := s.find("problem") != nil; failed != slices.Contains(refused, path[len(path)-1]) {
			t.Errorf("%v: failed is %v; the terminal reads %s", path, failed, s.read("terminal"))
		}
	}
}

// buttonsIn lists the test ids of the buttons inside an element.
func (s *screen) buttonsIn(id string) (ids []string) {
	s.walk(s.need(id), func(node *vugu.VGNode) {
		if id := attribute(node, "data-testid"); node.Data == "button" && id != "" && attribute(node, "disabled") == "" {
			ids = append(ids, id)
		}
	})
	return ids
}

func TestHiddenPartsLeaveOnlyWhatALessonNames(t *testing.T) {
	s := openScreen(t, shop)
	s.showOnly([]Part{producersPanel, topicsPanel}, []Part{sendControl})
	s.render()
	if got, want := s.buttonsIn(""), []string{"time.pause:frame", "frame.full-size", "page.menu", "client.menu:shop", "producer.send:shop"}; !slices.Equal(got, want) {
		t.Errorf("the buttons are %v, want %v", got, want)
	}
}

func TestSkipOffersToStopEndlessStreams(t *testing.T) {
	s := openScreen(t, shop+"producer send shop --rate 100\nsleep 1")
	s.click("time.pause", "time.skip:"+engine.FormatDuration(time.Hour))
	s.expect("sheet", "shop")
	s.click("time.streams.pause")
	s.play(time.Second)
	s.expect("clock", "01:00:01")
	if records := s.stage.Topics[0].Records; records > 110 {
		t.Errorf("the stream wrote %d records", records)
	}
}

func TestAPausedPageDoesNotRedraw(t *testing.T) {
	s := openScreen(t, "")
	s.click("time.pause")
	s.play(time.Second)
	if s.Frame(time.Second, frameBudget) {
		t.Error("nothing changed, yet a render was asked for")
	}
}

// bigCluster has 200 partitions, 40 producers and 40 consumers.
func bigCluster() string {
	script := "kafka-topics.sh --create --topic wide --partitions 200\n"
	for n := range 40 {
		script += fmt.Sprintf("producer start p%d --topic wide\nproducer send p%[1]d --count 100 --key {n}\nconsumer start c%[1]d --topic wide --group g%d\n", n, n%2)
	}
	return script + "sleep 20"
}

func BenchmarkRender(b *testing.B) {
	for name, script := range map[string]string{"example": "", "big": bigCluster()} {
		b.Run(name, func(b *testing.B) {
			s := openScreen(b, script)
			b.ReportAllocs()
			for b.Loop() {
				s.render()
			}
		})
	}
}

func TestABigClusterStaysNearTheElementBudget(t *testing.T) {
	s, elements := openScreen(t, bigCluster()), 0
	s.walk(s.need(""), func(node *vugu.VGNode) { elements += when(node.Type == vugu.ElementNode && !node.IsTemplate(), 1) })
	if elements > 2500 {
		t.Errorf("the page has %d elements", elements)
	}
}

func TestCompletionFillsInWhatTheCandidatesShare(t *testing.T) {
	for _, test := range []struct{ typed, candidates, want string }{
		{"show to| x", "topic", "show topic | x"},
		{"show п|", "поток почта", "show по|"},
		{"show a|", "acks=", "show acks=|"},
		{"show zz|", "", "show zz|"},
	} {
		before, after, _ := strings.Cut(test.typed, "|")
		completion := engine.Completion{From: len("show ")}
		for word := range strings.FieldsSeq(test.candidates) {
			completion.Candidates = append(completion.Candidates, engine.Candidate{Text: word})
		}
		line := &prompt{typed: before + after}
		caret := line.complete(completion, len(before))
		if got := line.typed[:caret] + "|" + line.typed[caret:]; got != test.want {
			t.Errorf("%q completed to %q, want %q", test.typed, got, test.want)
		}
	}
}

func TestEmptyingAFieldUndoesIt(t *testing.T) {
	s := openScreen(t, shop+`producer restart shop --config transactional.id=x --config linger.ms=900
consumer start c1 --topic orders --group billing --sum amount --poll manual --commit after --work 1s --config group.instance.id=one`)
	empty := func(client, action string, fields ...string) {
		s.click("client.menu:"+client, action+":"+client)
		for _, field := range fields {
			s.fill("field:"+field, "")
		}
		s.click("form.submit")
		s.play(5 * time.Second)
		if s.find("sheet") != nil {
			t.Fatal(s.read("problem"))
		}
	}
	empty("shop", "producer.settings", "transactional.id", "linger.ms")
	if producer := s.stage.Producers[0]; producer.Transactional || valueOf(producer.Settings, "linger.ms") == "900" {
		t.Errorf("the producer still has %v", producer.Settings)
	}
	empty("c1", "consumer.settings", "sum", "poll", "work", "commit", "group.instance.id")
	consumer := s.stage.Groups[0].Consumers[0]
	if want := []view.Override{{Name: "topic", Value: "orders"}, {Name: "commit", Value: "auto"}}; !slices.Equal(consumer.Options, want) {
		t.Errorf("the consumer has %v, want %v", consumer.Options, want)
	}
}

func TestACrashedMemberKeepsItsPositionInSight(t *testing.T) {
	s := openScreen(t, shop+`consumer start c1 --topic orders --group billing --commit never --config auto.offset.reset=earliest
producer send shop --count 4 --partition 0
wait group billing processed is 4
consumer crash c1`)
	s.expect("consumer:c1", "evicted in")
	if mark := s.sandbox.Partitions("orders", 0, 1)[0].Marks[0]; mark.Position != 4 || mark.Committed != view.None {
		t.Errorf("the marks are %+v", mark)
	}
}
