package ui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

const formPlace = "form"

// Form asks for a few values, shows the command line that they make, and runs it.
type Form struct {
	*App
	// id is the stem of its words in the catalogue: id.title, id.submit and, if there is one, id.intro.
	id     string
	fields []*Field
	// line gives "" while there is nothing to run.
	line func() string
	// then is called once the line has succeeded, and changed after each edit. Either may be nil.
	then, changed func()
	// extra is shown above the fields, and below under them. A form that runs no line has a foot of its own.
	extra, below, foot vugu.Builder
	showingMore        bool
}

// Field is one value of a form.
type Field struct {
	// Name is a flag without its dashes, or a setting.
	Name        string
	Label, Help string
	// Default is what applies while the field is empty.
	Default        string
	Value, initial string
	Choices        []Choice
	Setting, More  bool
}

// Choice is one option of a select.
type Choice struct{ Value, Label string }

// Select is a drop-down list.
type Select struct {
	ID, Label, Value string
	Choices          []Choice
	Choose           func(value string)
}

// field takes its label from the catalogue's id, and its help from id.hint if there is one.
func (a *App) field(id, name, value string) *Field {
	field := &Field{Name: name, Label: a.t(id), Value: value, initial: value}
	if a.catalog.Has(id + ".hint") {
		field.Help = a.t(id + ".hint")
	}
	return field
}

func (f *Field) among(choices ...Choice) *Field {
	f.Choices = choices
	if len(choices) > 0 && !slices.ContainsFunc(choices, func(choice Choice) bool { return choice.Value == f.Value }) {
		f.Value = choices[0].Value
	}
	return f
}

// suggesting shows a value that applies until the learner types another.
func (f *Field) suggesting(value string) *Field {
	f.Default = value
	return f
}

func (f *Field) behindMore() *Field {
	f.More = f.Value == ""
	return f
}

func plainChoices(values ...string) []Choice {
	choices := make([]Choice, len(values))
	for i, value := range values {
		choices[i] = Choice{value, value}
	}
	return choices
}

// wordedChoices takes each value's label from the catalogue's id.VALUE, and that of "" from id.none.
func (a *App) wordedChoices(id string, values ...string) []Choice {
	choices := make([]Choice, len(values))
	for i, value := range values {
		choices[i] = Choice{value, a.t(id + "." + value + when(value == "", "none"))}
	}
	return choices
}

func (f *Field) trimmed() string { return strings.TrimSpace(f.Value) }

func (f *Field) effective() string { return cmp.Or(f.trimmed(), f.Default) }

// option is the field as a flag, or nothing while it is empty.
func (f *Field) option() string {
	return when(f.effective() != "", engine.Option(f.Name, f.effective()))
}

// exactOption is option for a key or a value, whose spaces count.
func (f *Field) exactOption() string { return when(f.Value != "", engine.Option(f.Name, f.Value)) }

func (f *Field) edited() bool { return f.trimmed() != f.initial }

// settingFields are the common settings and those that are set, and behind "more" all the others.
func (a *App) settingFields(scope view.Scope, library string, current []view.Override, common ...string) (fields []*Field) {
	for _, setting := range a.sandbox.Settings(scope, library) {
		value := valueOf(current, setting.Name)
		field := &Field{
			Name: setting.Name, Label: setting.Name, Help: a.catalog.String(setting.Help), Default: setting.Default,
			Value: value, initial: value, Setting: true, More: value == "" && !slices.Contains(common, setting.Name),
		}
		if len(setting.Choices) > 0 {
			field.Choices = append([]Choice{{"", a.named("form.default", setting.Default)}}, plainChoices(setting.Choices...)...)
			if value != "" && !slices.Contains(setting.Choices, value) {
				field.Choices = append(field.Choices, Choice{value, value})
			}
		}
		fields = append(fields, field)
	}
	return fields
}

// configOptions spells the edited settings as --config flags. One that was emptied goes back to its default.
func configOptions(fields []*Field) (options string) {
	for _, field := range fields {
		if field.Setting && field.edited() {
			options = spaced(options, engine.Option("config", field.Name+"="+field.effective()))
		}
	}
	return options
}

func (a *App) openForm(name string, form *Form) {
	form.App = a
	delete(a.problems, formPlace)
	a.openSheet(text.M(form.id+".title", text.S("name", name)), form)
	if len(form.fields) > 0 {
		a.later(func() { a.host.Focus(form.fields[0].id()) })
	}
}

func (f *Field) id() string { return "field:" + f.Name }

// shownFields puts those behind "more" last, so that opening it moves nothing.
func (c *Form) shownFields() (fields []*Field) {
	for _, more := range []bool{false, true} {
		for _, field := range c.fields {
			if field.More == more && (!more || c.showingMore) {
				fields = append(fields, field)
			}
		}
	}
	return fields
}

func (c *Form) set(field *Field, value string) {
	field.Value = value
	delete(c.problems, formPlace)
	if c.changed != nil {
		c.changed()
	}
}

func (c *Form) selectOf(field *Field) vugu.Builder {
	return &Select{ID: field.id(), Value: field.Value, Choices: field.Choices, Choose: func(value string) { c.set(field, value) }}
}

// help ends with a setting's milliseconds in words, because nobody reads 604800000 as a week.
func (c *Form) help(field *Field) string {
	millis, err := strconv.ParseInt(field.effective(), 10, 64)
	const century = 100 * 365 * 24 * time.Hour
	if err != nil || !strings.HasSuffix(field.Name, ".ms") || millis < time.Second.Milliseconds() || millis > century.Milliseconds() {
		return field.Help
	}
	return field.Help + " " + c.t("form.in-words", text.D("length", millis*1000))
}

func (c *Form) moreButton() vugu.Builder {
	hasMore := slices.ContainsFunc(c.fields, func(field *Field) bool { return field.More })
	return c.buttons(c.action("form.more", "", "", func() { c.showingMore = true }).as("link").onlyIf(hasMore && !c.showingMore))
}

func (c *Form) submit() {
	if _, busy := c.running(formPlace); busy || c.line() == "" {
		return
	}
	opened := c.overlay.open
	c.press(formPlace, c.line(), func() {
		if c.overlay.open == opened {
			c.closeOverlay()
		}
		if c.then != nil {
			c.then()
		}
	})
}

func (c *Form) onKey(event Event) {
	if event.Key() == "Enter" {
		event.PreventDefault()
		c.submit()
	}
}

func (c *Form) footButtons() vugu.Builder {
	submit := Action{ID: "form.submit", Label: c.t(c.id + ".submit"), Class: "primary", Do: c.submit}
	run, busy := c.running(formPlace)
	submit.Disabled = c.line() == ""
	cancel := c.action("form.cancel", "", "", func() {
		if busy {
			c.cancel(run)
		}
		c.closeOverlay()
	})
	return c.buttons(submit, cancel)
}
