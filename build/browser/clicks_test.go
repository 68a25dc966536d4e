package browser_test

import (
	"github.com/chromedp/chromedp/kb"

	"kafkasandbox/build/browser"
)

// The steps that the click-driven tests share. None of them runs a script.

// submit fills in the open form, field by field as name and value, and waits until its command has run.
func submit(p *browser.Page, fields ...string) {
	p.Locate("form.cancel")
	for i := 0; i < len(fields); i += 2 {
		field := "field:" + fields[i]
		if p.Count(field) == 0 {
			p.Click("form.more")
		}
		if browser.Eval[bool](p, "probe.find("+browser.Quote(field)+").matches('select')") {
			p.Choose(field, fields[i+1])
		} else {
			p.Type(field, fields[i+1])
		}
	}
	p.Click("form.submit")
	p.WaitFor(`!probe.find("sheet")`)
}

// create opens a form with the button of this name, and submits it.
func create(p *browser.Page, button string, fields ...string) {
	p.Click(button)
	submit(p, fields...)
}

// choose picks an action from a client's menu.
func choose(p *browser.Page, client, action string) {
	p.Click("client.menu:" + client)
	p.Click(action + ":" + client)
}

// startAfresh clears away the opening example, and speeds up the waits for a rebalance.
func startAfresh(p *browser.Page) {
	p.Click("cluster.menu")
	create(p, "cluster.new")
	p.Choose("time.speed", "Speed 5×")
}

// skip jumps ahead by the length on one of the time bar's buttons.
func skip(p *browser.Page, length string) {
	p.Click("css=.timebar >> " + length)
	p.Locate("css=.timebar >> " + length)
}

func send(p *browser.Page, producer, key string) {
	p.Type("key:"+producer, key)
	p.Click("producer.send:" + producer)
}

func enter(p *browser.Page, line string) {
	p.Type("terminal-input", line)
	p.Press(kb.Enter)
}
