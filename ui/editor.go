package ui

import (
	"strconv"
	"strings"

	"github.com/vugu/vugu"
)

const indentUnit = "    "

// Editor is a text field for code, with line numbers, indentation and a mark on one line. Its owner keeps the text.
type Editor struct {
	*App
	ID, Label, Text string
	Change          func(text string)
	// Submit is called on Ctrl+Enter, if it is set.
	Submit func()
	// ErrorLine counts from 1. With 0 no line is marked.
	ErrorLine int
	// Prose leaves Enter and Tab as they are in any field.
	Prose bool
}

// Editing is the part of a [Host] that changes a text field as typing would, so that Undo still works.
type Editing interface {
	// Selection is where a field's selection starts and ends, in bytes of its value.
	Selection(id string) (from, to int)
	// Edit focuses a field and makes a change in it. The field's input event follows.
	Edit(id string, edit TextEdit)
}

// TextEdit replaces the bytes From to To, and then selects those from Start to End of the result.
type TextEdit struct {
	From, To   int
	With       string
	Start, End int
}

// HeadlessEditing is the [Editing] of a [Headless].
type HeadlessEditing struct {
	From, To int
	Edits    []TextEdit
}

// Selection implements [Editing].
func (h *HeadlessEditing) Selection(string) (from, to int) { return h.From, h.To }

// Edit implements [Editing].
func (h *HeadlessEditing) Edit(_ string, edit TextEdit) { h.Edits = append(h.Edits, edit) }

func (c *Editor) lines() int { return strings.Count(c.Text, "\n") + 1 }

func (c *Editor) numbers() string {
	var numbers []byte
	for line := range c.lines() {
		numbers = append(strconv.AppendInt(numbers, int64(line+1), 10), '\n')
	}
	return string(numbers)
}

func (c *Editor) style() string {
	return "--lines:" + strconv.Itoa(c.lines()) + ";--marked:" + strconv.Itoa(c.ErrorLine)
}

// onInput indents a new line. A phone's keyboard sends no key for Enter, so this cannot wait for one.
func (c *Editor) onInput(event Event) {
	code := event.Value()
	c.Change(code)
	if c.Prose || event.PropString("inputType") != "insertLineBreak" {
		return
	}
	if caret := event.Caret(); indentAfter(code[:caret]) != "" {
		indent := indentAfter(code[:caret])
		c.edit(TextEdit{From: caret, To: caret, With: indent, Start: caret + len(indent), End: caret + len(indent)})
	}
}

func (c *Editor) edit(edit TextEdit) { c.later(func() { c.host.Edit(c.ID, edit) }) }

// indentAfter is the indentation of the line that follows some code and its line break.
func indentAfter(code string) string {
	code = strings.TrimSuffix(code, "\n")
	line := code[strings.LastIndexByte(code, '\n')+1:]
	words := strings.TrimLeft(line, " \t")
	indent := line[:len(line)-len(words)]
	switch first, _, _ := strings.Cut(words, " "); {
	case strings.HasSuffix(strings.TrimSpace(words), ":") && !strings.HasPrefix(words, "#"):
		return indent + indentUnit
	case first == "return" || first == "pass" || first == "break" || first == "continue":
		return strings.TrimSuffix(indent, indentUnit)
	default:
		return indent
	}
}

// onKey lets Tab indent. After Escape it moves the focus, so that the keyboard is never trapped.
func (c *Editor) onKey(event Event) {
	released := c.code.tabReleased
	c.code.tabReleased = released && event.Key() == "Shift"
	switch key := event.Key(); {
	case key == "Enter" && (event.Ctrl() || event.Meta()) && c.Submit != nil:
		c.Submit()
	case c.Prose || released:
		return
	case key == "Escape":
		c.code.tabReleased = true
	case key == "Tab":
		c.shift(!event.Shift())
	default:
		return
	}
	event.PreventDefault()
}

func (c *Editor) shift(right bool) {
	from, to := c.host.Selection(c.ID)
	if edit := shifted(c.Text, min(from, len(c.Text)), min(to, len(c.Text)), right); edit.With != c.Text[edit.From:edit.To] {
		c.edit(edit)
	}
}

// shifted moves the selected lines by one level.
func shifted(code string, from, to int, right bool) TextEdit {
	edit := TextEdit{From: strings.LastIndexByte(code[:from], '\n') + 1, To: to}
	if to > from && code[to-1] == '\n' {
		edit.To--
	}
	edit.To += strings.IndexByte(code[edit.To:]+"\n", '\n')
	lines := strings.Split(code[edit.From:edit.To], "\n")
	for i, line := range lines {
		if right {
			lines[i] = indentUnit + line
		} else if spaces := len(line) - len(strings.TrimLeft(line, " ")); spaces > 0 {
			lines[i] = line[min(spaces, len(indentUnit)):]
		} else {
			lines[i] = strings.TrimPrefix(line, "\t")
		}
	}
	edit.With = strings.Join(lines, "\n")
	edit.Start, edit.End = edit.From, edit.From+len(edit.With)
	if from == to {
		edit.Start = max(from+len(edit.With)-(edit.To-edit.From), edit.From)
		edit.End = edit.Start
	}
	return edit
}

func (c *Editor) shiftButtons() vugu.Builder {
	return c.buttons(
		c.action("editor.outdent", c.ID, "", func() { c.shift(false) }).as("quiet").withIcon("left").onlyIf(!c.Prose),
		c.action("editor.indent", c.ID, "", func() { c.shift(true) }).as("quiet").withIcon("right").onlyIf(!c.Prose),
	)
}
