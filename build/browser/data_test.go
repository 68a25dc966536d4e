package browser_test

import (
	"encoding/csv"
	"encoding/json"
	"strings"
	"testing"

	"kafkasandbox/build/browser"
)

func TestMarkupAndFormulasStayText(t *testing.T) {
	const markup, formula = `<img src=x onerror="window.ran=true">`, `=HYPERLINK("x","<s>go</s>")`
	p := browser.Open(t, browser.Options{})
	staysText := func(target string, texts ...string) {
		t.Helper()
		for _, words := range texts {
			p.WaitForTextIn(target, words)
		}
		if browser.Eval[bool](p, `Boolean(window.ran || document.querySelector("#page img, #page s"))`) {
			t.Fatalf("markup became elements in %s", target)
		}
	}
	p.Run("cluster; kafka-topics.sh --create --topic scans; producer start scanner --topic scans")
	for _, pair := range [][2]string{{markup, formula}, {formula, markup}} {
		p.Type("value:scanner", pair[1])
		send(p, "scanner", pair[0])
	}
	p.WaitForTextIn("producer:scanner", "2 acknowledged")
	staysText("css=.terminal", markup, formula)
	p.Click("topic.keys:scans")
	staysText("keys", markup, formula)
	p.Click("sheet.close")
	p.Click("tab:records")
	staysText("records.rows", markup+" "+formula, formula+" "+markup)
	p.Click("partition 0, offset 0")
	staysText("sheet", markup, formula)
	p.Click("sheet.close")

	export := func(format string) string {
		return string(p.Download("scans."+format, func() {
			p.Click("records.export")
			p.Click("records.export." + format)
		}))
	}
	file, marked := strings.CutPrefix(export("csv"), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(file)).ReadAll()
	if !marked || err != nil || len(rows) != 3 || rows[1][3] != markup || rows[1][4] != "'"+formula || rows[2][3] != "'"+formula {
		t.Errorf("the CSV reads %q (%v)", rows, err)
	}
	var first struct{ Key, Value string }
	if err := json.NewDecoder(strings.NewReader(export("jsonl"))).Decode(&first); err != nil || first.Key != markup || first.Value != formula {
		t.Errorf("the first line of JSON reads %q (%v)", first, err)
	}

	// Cells that are dropped as a file, and then pasted.
	cells := browser.Quote("key\t<s>name</s>\n" + markup + "\t" + formula + "\n")
	p.Exec(`{
		const dataTransfer = new DataTransfer()
		dataTransfer.items.add(new File([` + cells + `], "<s>.tsv"))
		const fire = (type) => probe.find("topic:scans").dispatchEvent(new DragEvent(type, {dataTransfer, bubbles: true, cancelable: true}))
		if (fire("dragover") || fire("drop")) throw new Error("the page did not take the drop")
	}`)
	staysText("preview", "<s>name</s>", markup, formula)
	p.Exec(`{
		const clipboardData = new DataTransfer()
		clipboardData.setData("text/plain", ` + cells + ` + "second\trow\n")
		probe.find("data-file.paste").dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}))
	}`)
	staysText("preview", "2 rows", markup)
	submit(p)
	staysText("records.rows", `"<s>name</s>":"row"`)
}

// predict answers a step's question, does what its text says, and goes on.
func predict(p *browser.Page, choice string, act func()) {
	p.Click("question >> " + choice)
	act()
	p.Locate("outcome")
	if p.Count("lesson-finished") == 0 {
		p.Click("player.next")
	}
}

func TestHowOldIsYourAnswerByClicks(t *testing.T) {
	p := browser.Open(t, browser.Options{Fragment: "lesson=answer-age"})
	predict(p, "64 minutes", func() {
		skip(p, "1 h")
		p.WaitForTextIn("age:hourly", "worst 1 h 4 min")
	})
	predict(p, "About 6 and a half minutes", func() {
		create(p, "+ Group", "every", "5m", "takes", "90s")
		skip(p, "1 h")
		p.WaitForTextIn("schedule:reader-1", "busy 7 h 12 min a day")
	})
	predict(p, "Only the reader with no schedule", func() {
		create(p, "+ Group", "work", "1200ms")
		skip(p, "1 h")
		p.Choose("chart.kind", "Age of answers")
		p.WaitForTextIn("chart.legend", "group-1 1 s 2")
	})
	predict(p, "30 h 12 min", func() {})
	p.Locate("lesson-finished")
}

func TestWaitingCostsByClicks(t *testing.T) {
	p := browser.Open(t, browser.Options{Fragment: "lesson=waiting-costs"})
	predict(p, "About 5", func() { create(p, "Stream", "rate", "100", "count", "20", "sync", "Wait for each reply") })
	for _, step := range [][2]string{
		{"More than 100 times as fast", "Wait for each reply, or not?"}, {"Fewer requests, and slower replies", "How long to linger?"},
		{"all", "What do acks cost?"}, {"0 and 1", "What do acks save?"},
	} {
		predict(p, step[0], func() {
			create(p, "New comparison", "question", step[1])
			p.WaitForTextIn("compare", "Simulated figures")
		})
	}
	p.Locate("lesson-finished")
}
