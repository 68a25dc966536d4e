package ui

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
)

const (
	snippetID     = "embed.snippet"
	snippetHeight = 720
	// longestAddress is what Firefox opens. Chromium takes twice as much.
	longestAddress = 1 << 20
)

// Embedding is the preview and the snippet of an embed, below its form's fields.
type Embedding struct {
	*App
	what, language, theme, autoplay, page *Field
	// offers are what an embed can open, and what's value is an index into them.
	offers []parameter
	// panels is nil until one is left out.
	panels []Part
	copied string
}

func (a *App) openEmbed() {
	c := &Embedding{App: a}
	var choices []Choice
	offer := func(label string, opens parameter) {
		choices, c.offers = append(choices, Choice{decimal(len(c.offers)), label}), append(c.offers, opens)
	}
	offer(a.t("embed.what."+cmp.Or(when(a.lessons.session != nil, "this-lesson"), "this-sandbox")), a.shownSource())
	for _, name := range examples {
		offer(a.named("embed.what.example", a.t("example."+name)), parameter{exampleParameter, name})
	}
	for _, entry := range a.knownLessons() {
		offer(a.named("embed.what.lesson", a.lessonOf(entry).Title.String()), sourceOf(entry))
	}
	c.what = a.field("embed.what", "what", "").among(choices...)
	c.language = a.field("page.language", languageParameter, a.catalog.Language).
		among(append(a.wordedChoices("embed.language", ""), languageChoices()...)...)
	c.theme = a.field("embed.theme", themeParameter, "").among(a.wordedChoices("embed.theme", "", "light", "dark")...)
	c.autoplay = a.field("embed.autoplay", autoplayParameter, "").among(a.wordedChoices("embed.autoplay", "", "0")...)
	c.page = a.field("embed.page", "page", a.publicAddress()).suggesting(offlineName + ".html")
	fields := []*Field{c.what, c.language, c.theme, c.autoplay, c.page}
	a.openForm("", &Form{id: "embed", fields: fields, line: func() string { return "" }, foot: c})
}

func (c *Embedding) opens() parameter {
	return c.offers[slices.IndexFunc(c.what.Choices, func(choice Choice) bool { return choice.Value == c.what.Value })]
}

func (c *Embedding) fragment() string {
	return address{
		language: c.language.Value, theme: c.theme.Value, panels: c.panels, paused: c.autoplay.Value != "", opens: c.opens(),
	}.String()
}

func (c *Embedding) link() string {
	page, _, _ := strings.Cut(c.page.effective(), "#")
	return page + "#" + c.fragment()
}

func (c *Embedding) snippet() string {
	return fmt.Sprintf(`<iframe src="%s" title="%s" width="100%%" height="%d" loading="lazy" allow="clipboard-write" style="border:0"></iframe>`,
		html.EscapeString(c.link()), html.EscapeString(c.pageTitle()), snippetHeight)
}

func (c *Embedding) tooLong() bool { return c.opens().value == "" || len(c.link()) > longestAddress }

func (c *Embedding) problem() vugu.Builder {
	return &Problem{App: c.App, Message: text.M("embed.too-long")}
}

func (c *Embedding) panelChecks() vugu.Builder {
	checks := &Checks{Legend: c.t("embed.panels"), Class: "row"}
	all := slices.DeleteFunc(slices.Clone(allPanels), func(panel Part) bool { return panel == headerPanel })
	shown := func(panel Part) bool { return c.panels == nil || slices.Contains(c.panels, panel) }
	for _, panel := range all {
		checks.add("embed.panel:"+string(panel), c.t("panel."+string(panel)), shown(panel), func(on bool) {
			kept := slices.DeleteFunc(slices.Clone(all), func(other Part) bool { return other == panel && !on || other != panel && !shown(other) })
			c.panels = when(len(kept) < len(all), kept)
		})
	}
	return checks
}

func (c *Embedding) copyButtons() vugu.Builder {
	copying := func(id, content string) Action {
		return c.action(id, "", "", func() { c.copyText(content, func() { c.copied = content }) }).withIcon(when(c.copied == content, "tick"))
	}
	return c.buttons(copying("embed.copy", c.snippet()).as("primary"), copying("embed.copy-address", c.link()))
}
