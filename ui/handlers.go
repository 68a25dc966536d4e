package ui

import (
	"slices"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/view"
)

// Where handlers show on the stage and in a consumer's forms.

// handlerField offers the sandbox's files of code, and a new one.
func (a *App) handlerField(current string) *Field {
	fresh := a.newCodeName("handler")
	choices := append([]Choice{{"", a.t("field.handler.none")}, {fresh, a.named("field.handler.new", fresh)}}, plainChoices(a.codeNames()...)...)
	if current != "" && !slices.Contains(a.codeNames(), current) {
		choices = append(choices, Choice{current, current})
	}
	return a.field("field.handler", "handler", current).among(choices...)
}

// withHandler shows an editor in a consumer's form while a handler is chosen, and saves it with the form's line.
func (a *App) withHandler(form *Form) *Form {
	at := slices.IndexFunc(form.fields, func(field *Field) bool { return field.Name == "handler" })
	if at < 0 {
		return form
	}
	field, line, then, changed := form.fields[at], form.line, form.then, form.changed
	file := func() codeFile { return codeFile{App: a, name: field.Value} }
	show := func() { form.below = when[vugu.Builder](field.Value != "", &formEditor{file(), form}) }
	form.changed = func() {
		if changed != nil {
			changed()
		}
		if field.Value != "" && form.below == nil {
			a.later(func() { a.host.Reveal(editorID) })
		}
		show()
	}
	show()
	form.line = func() string {
		if field.Value == "" {
			return line()
		}
		return file().savingBefore(line())
	}
	form.then = func() {
		if field.Value != "" {
			file().settle()
		}
		if then != nil {
			then()
		}
	}
	return form
}

// formEditor is the editor in a form, made anew for each render.
type formEditor struct {
	file codeFile
	form *Form
}

// Build implements vugu.Builder.
func (e *formEditor) Build(in *vugu.BuildIn) *vugu.BuildOut {
	return e.file.editor(formPlace, 0, e.form.submit).Build(in)
}

// handlerButton names a consumer's handler on its row.
func (c *MemberRow) handlerButton() vugu.Builder {
	file := valueOf(c.Consumer.Options, "handler")
	open := c.handlerAction().labelled(file).as("link").onlyIf(file != "")
	open.ID = "code.file:" + c.Consumer.Name
	return c.button(open)
}

func (c *MemberRow) handlerAction() Action {
	group, consumer := c.Group, c.Consumer
	return c.action("code.open", consumer.Name, codeControl, func() { c.openHandler(group, consumer) }).onlyIf(group.Name != "")
}

// StateTable shows what a group's handlers have stored.
type StateTable struct {
	*App
	Group string
	view.State
}

func (a *App) stateTable(group *view.Group) vugu.Builder {
	state := a.sandbox.State(group.Name)
	if state.Keys == 0 {
		return nil
	}
	return &StateTable{a, group.Name, state}
}
