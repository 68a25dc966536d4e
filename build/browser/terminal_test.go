package browser_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"kafkasandbox/build/browser"
)

func TestKafkasQuickStartInTwoTerminals(t *testing.T) {
	p := browser.Open(t, browser.Options{})
	const topicAndServer = " --topic quickstart-events --bootstrap-server localhost:9092"
	enter(p, "$ bin/kafka-topics.sh --create"+topicAndServer)
	p.WaitForTextIn("terminal", "Created topic quickstart-events.")
	enter(p, "$ bin/kafka-topics.sh --describe"+topicAndServer)
	p.WaitForTextIn("terminal", "PartitionCount: 1 ReplicationFactor: 1")

	enter(p, "$ bin/kafka-console-producer.sh"+topicAndServer)
	p.Locate("terminal.end-input")
	enter(p, "This is my first event")

	p.Click("terminal.open")
	enter(p, "$ bin/kafka-console-consumer.sh --topic quickstart-events --from-beginning --bootstrap-server localhost:9092")
	p.WaitForTextIn("terminal", "This is my first event")

	p.Click("terminal:1")
	enter(p, "This is my second event")
	p.Press("d", chromedp.ModifierCtrl)
	p.Locate("terminal.help")

	p.Click("terminal:2")
	p.WaitForTextIn("terminal", "This is my first event This is my second event")
	p.Press("c", chromedp.ModifierCtrl)
	p.WaitForTextIn("terminal", "Processed a total of 2 messages")
}

func TestTerminalCompletesRecallsAndHurries(t *testing.T) {
	p := browser.Open(t, browser.Options{})
	p.Type("terminal-input", "show topic parc")
	p.Press(kb.Tab)
	p.Press("partitions" + kb.Enter)
	p.WaitForTextIn("terminal", "$ show topic parcels partitions 3")
	p.Press(kb.ArrowUp)
	if recalled := p.Text("terminal-input"); recalled != "show topic parcels partitions" {
		t.Errorf("the up arrow recalled %q", recalled)
	}
	p.Press(kb.Escape + kb.Tab)
	if browser.Eval[bool](p, `document.activeElement.id === "terminal-input"`) {
		t.Error("Escape and Tab did not leave the terminal")
	}

	enter(p, "wait producer scanner acked above 150 && echo finished waiting")
	p.Click("terminal.hurry")
	p.WaitForTextIn("terminal", "echo finished waiting finished waiting")
}

func TestErrorsAppearWhereTheActionWas(t *testing.T) {
	p := browser.Open(t, browser.Options{})
	p.Click("+ Topic")
	p.Type("field:topic", "parcels")
	p.Click("form.submit")
	p.WaitForTextIn("sheet >> problem", "TopicExistsException")
	p.Press(kb.Escape)

	p.Click("group.reset:accounting")
	p.Click("form.submit")
	p.WaitForTextIn("sheet >> problem", "inactive")
}

func TestAPhoneNeverScrollsSideways(t *testing.T) {
	p := browser.Open(t, browser.Options{Width: 360, Height: 740})
	long := strings.Repeat("w", 60)
	p.Run("kafka-topics.sh --create --topic " + long + " --partitions 12\nproducer start p" + long + " --topic " + long +
		"\nconsumer start c" + long + " --topic " + long + " --group g" + long + "\nproducer send p" + long + " --count 5000\nsleep 10")
	for _, step := range []string{"time.pause", "topic.show-replicas:parcels", "client.menu:scanner", "producer.settings:scanner"} {
		p.Click(step)
		if width := browser.Eval[int](p, "document.documentElement.scrollWidth"); width > 360 {
			t.Errorf("after %s the page is %d px wide", step, width)
		}
	}
}
