package browser

import (
	_ "embed"
	"net/url"
	"strings"
)

// SampleLesson is a teacher's own lesson of two steps: a question, and then a goal that one click meets.
//
//go:embed sample-lesson.md
var SampleLesson string

// SampleTitle is the title of SampleLesson.
const SampleTitle = "Ёж & <b>parcels</b>"

// SampleFragment opens SampleLesson.
var SampleFragment = "markdown=" + strings.ReplaceAll(url.QueryEscape(SampleLesson), "+", "%20")

// AnswerSample does the first step of SampleLesson, and goes on to the second.
func (p *Page) AnswerSample() {
	p.t.Helper()
	p.Click("choice:1")
	p.Click("player.next")
}

// FinishSample does the second step of SampleLesson.
func (p *Page) FinishSample() {
	p.t.Helper()
	p.Click("producer.send:gate")
	p.Text("lesson-finished")
}

// Pack ticks the lesson whose title is given in the dialog that packs, and gives the file that it saves.
func (p *Page) Pack(title, format, file string) []byte {
	p.t.Helper()
	p.Click("page.menu")
	p.Click("pack.open")
	p.Choose("field:format", format)
	if box := "sheet >> " + title; !Eval[bool](p, "probe.find("+Quote(box)+").checked") {
		p.Click(box)
	}
	return p.Download(file, func() { p.Click("pack.submit") })
}

// ListenScript keeps the messages that a page gets in the array heard. Its ask sends a request to a frame, and gives the answer.
const ListenScript = `
	globalThis.heard = [];
	addEventListener("message", ({data}) => heard.push(data));
	globalThis.ask = (frame, request, id = Math.random()) => new Promise((resolve) => {
		addEventListener("message", ({data}) => data.id === id && resolve(data));
		frame.contentWindow.postMessage({kafkaSandbox: 1, id, ...request}, "*");
	});`
