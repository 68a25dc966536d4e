package browser_test

import (
	"strings"
	"testing"

	"kafkasandbox/build/browser"
)

// manySlices takes far longer than one slice, and prints what a page's clock between the slices would change.
const manySlices = `cluster
producer start p --topic t
producer send p --rate 100 --key 'k{random:50}'
sleep 2m
show producer p acked
kafka-get-offsets.sh --topic t
`

func TestALongScriptLeavesThePageAliveAndCanBeCancelled(t *testing.T) {
	p := browser.Open(t, browser.Options{})
	p.Exec(`void (globalThis.answers = Promise.all([` + browser.Quote(manySlices+"sleep 365d\n") + `, "show cluster producers"].map(kafkaSandbox.run)))`)
	p.WaitForTextIn("notice-script", "at line 7 of 7")
	p.Click("script.cancel")
	answers, want := browser.Eval[[]browser.Result](p, "answers"), browser.TryNative(t, manySlices).Output
	if answers[0].OK || answers[0].Output != want+"script:7: The command was interrupted.\n" || answers[1].Output != "1\n" {
		t.Errorf("the answers are %+v, and the first should begin with\n%s", answers, want)
	}
	p.WaitFor(`!probe.find("notice-script")`)
}

func TestAHiddenFrameRunsALongScriptAndAnswersInOrder(t *testing.T) {
	page := openCourse(t, sandboxed(publish(t), "hidden"))
	page.WaitFor(`heard.some((message) => message.type === "ready")`)
	page.Exec(`Promise.all([{type: "run", script: ` + browser.Quote(manySlices) + `}, {type: "run"}, {type: "get-state"}].map((request) => ask(` + firstFrame + `, request)))`)
	answers := browser.Eval[[]string](page, `heard.filter((message) => message.id).map((message) => message.output ?? message.type)`)
	if got, want := strings.Join(answers, " "), browser.TryNative(t, manySlices).Output+" error state"; got != want {
		t.Errorf("the answers are\n%s\nwant\n%s", got, want)
	}
}
