package ui

import (
	"net/url"
	"slices"
	"strings"

	"kafkasandbox/engine/text"
)

// The parameters that say how the page looks. Those that say what it opens are listed by App.sources.
const (
	languageParameter = "lang"
	themeParameter    = "theme"
	panelsParameter   = "panels"
	controlsParameter = "controls"
	autoplayParameter = "autoplay"
	layoutParameter   = "layout"
	presentParameter  = "present"
	progressParameter = "progress"

	compactLayout = "compact"
	fullLayout    = "full"

	// mostProblems keeps a mangled address from filling the screen.
	mostProblems = 5
)

var (
	lookParameters = []string{
		languageParameter, themeParameter, panelsParameter, controlsParameter, autoplayParameter, layoutParameter,
		presentParameter, progressParameter,
	}
	themes       = []string{"light", "dark", "auto"}
	switchValues = []string{"1", "true", "0", "false"}
)

// address is what the fragment asks for, as in #lesson=keys&lang=ru&theme=dark. An empty field was not asked for.
type address struct {
	language, theme, layout string
	// panels and controls are nil when all are wanted.
	panels, controls []Part
	paused, present  bool
	// progress is in the compact form of package lesson.
	progress string
	opens    parameter
	problems []text.Message
}

// parameter is one name=value of a fragment, decoded.
type parameter struct{ name, value string }

func (p parameter) String() string {
	return when(p.name != "", p.name+"="+strings.NewReplacer("+", "%20", "%2C", ",").Replace(url.QueryEscape(p.value)))
}

// parseAddress reads a fragment. A parameter that is wrong is left out and reported, and the others still count.
func parseAddress(fragment string, sources []string) (read address) {
	var seen []string
	// A snippet that was escaped twice, or copied from a page's source, has &amp; between its parameters.
	for pair := range strings.SplitSeq(strings.ReplaceAll(fragment, "&amp;", "&"), "&") {
		name, encoded, _ := strings.Cut(pair, "=")
		value, err := url.PathUnescape(encoded)
		named := text.S("name", shortened(name, 40))
		switch known := slices.Concat(sources, lookParameters); {
		case pair == "":
		case !slices.Contains(known, name):
			read.report(text.Suggest(text.M("address.unknown", named, text.S("known", strings.Join(known, ", "))), name, known))
		case slices.Contains(seen, name):
			read.report(text.M("address.twice", named))
		case err != nil:
			read.report(text.M("address.escape", named))
		case value == "":
			read.report(text.M("address.empty", named))
		default:
			read.set(parameter{name, value})
			seen = append(seen, name)
		}
	}
	return read
}

func (d *address) set(given parameter) {
	switch given.name {
	case languageParameter:
		given.value, _, _ = strings.Cut(given.value, "-")
		d.language = d.oneOf(given, text.Languages())
	case themeParameter:
		d.theme = d.oneOf(given, themes)
	case layoutParameter:
		d.layout = d.oneOf(given, []string{compactLayout, fullLayout})
	case autoplayParameter:
		d.paused = slices.Contains(switchValues[2:], d.oneOf(given, switchValues))
	case presentParameter:
		d.present = slices.Contains(switchValues[:2], d.oneOf(given, switchValues))
	case progressParameter:
		d.progress = given.value
	case panelsParameter:
		d.panels = d.partsOf(given, allPanels)
	case controlsParameter:
		d.controls = d.partsOf(given, allControls)
	default:
		if d.opens.name != "" {
			d.report(text.M("address.two-sources", text.S("name", given.name), text.S("first", d.opens.name)))
			return
		}
		d.opens = given
	}
}

func (d *address) oneOf(given parameter, valid []string) string {
	if value := strings.ToLower(strings.TrimSpace(given.value)); slices.Contains(valid, value) {
		return value
	}
	problem := text.M("address.wrong-value",
		text.S("name", given.name), text.S("value", shortened(given.value, 40)), text.S("known", strings.Join(valid, ", ")))
	d.report(text.Suggest(problem, given.value, valid))
	return ""
}

// partsOf reads a list with commas. If no name in it is right, all parts stay.
func (d *address) partsOf(given parameter, all []Part) (parts []Part) {
	switch given.value {
	case "all":
		return nil
	case "none":
		return []Part{}
	}
	for word := range strings.SplitSeq(given.value, ",") {
		if name := Part(d.oneOf(parameter{given.name, word}, partNames(all))); name != "" && !slices.Contains(parts, name) {
			parts = append(parts, name)
		}
	}
	return parts
}

func partNames(parts []Part) (names []string) {
	for _, part := range parts {
		names = append(names, string(part))
	}
	return names
}

func (d *address) report(problem text.Message) {
	if len(d.problems) < mostProblems {
		d.problems = append(d.problems, problem)
	}
}

// String writes the fragment that parseAddress reads, with the part that can be long at the end.
func (d address) String() string {
	var pairs []string
	for _, given := range []parameter{
		{languageParameter, d.language}, {themeParameter, d.theme}, {layoutParameter, d.layout},
		{panelsParameter, listOf(d.panels)}, {controlsParameter, listOf(d.controls)},
		{autoplayParameter, when(d.paused, "0")}, {presentParameter, when(d.present, "1")}, {progressParameter, d.progress},
		d.opens,
	} {
		pairs = append(pairs, when(given.value != "", given.String()))
	}
	return joined("&", pairs)
}

func listOf(parts []Part) string {
	if parts != nil && len(parts) == 0 {
		return "none"
	}
	return strings.Join(partNames(parts), ",")
}

// refuse reports an error, if there is one.
func (d *address) refuse(err error) {
	if err != nil {
		d.report(text.Of(err))
	}
}

func (d address) hides(part Part) bool {
	leftOut := func(wanted, all []Part) bool {
		return wanted != nil && slices.Contains(all, part) && !slices.Contains(wanted, part)
	}
	return leftOut(d.panels, allPanels) || leftOut(d.controls, allControls)
}
