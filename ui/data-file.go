package ui

import (
	"path"
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

const sampleFile = "sample.csv"

var dataEndings = []string{".csv", ".tsv", ".jsonl", ".ndjson"}

// encodings are what spreadsheets save when they do not save Unicode.
var encodings = []string{"windows-1251", "windows-1252", "koi8-r", "ibm866"}

// DataFile is the part of the CSV form that takes the learner's own file and shows its first rows.
type DataFile struct {
	*App
	file, key, timestamp, encoding *Field
	// previewed is the file and the encoding that preview and failure are for.
	previewed [2]string
	preview   view.Preview
	failure   error
}

func (a *App) openDataFile(producer *view.Producer) {
	data := &DataFile{
		App:       a,
		file:      a.field("field.file", "file", a.likeliestDataFile()),
		key:       a.field("field.key-column", "key-column", ""),
		timestamp: a.field("field.timestamp-column", "timestamp-column", ""),
		encoding:  a.field("field.encoding", "encoding", "").behindMore(),
	}
	data.encoding.among(append([]Choice{{"", "Unicode"}}, plainChoices(encodings...)...)...)
	count, rate := a.field("field.row-count", "count", "").behindMore(), a.field("field.rate", "rate", "").behindMore()
	dateOrder := a.field("field.date-order", "date-order", "").among(a.wordedChoices("field.date-order", "", "dmy", "mdy")...).behindMore()
	fields := []*Field{data.file, data.key, data.timestamp, dateOrder, data.encoding, count, rate}
	data.read()
	a.openForm(producer.Name, &Form{id: "data-file", fields: fields, extra: data, changed: data.read, line: func() string {
		return when(data.failure == nil, spaced(engine.Line("producer", "send", producer.Name), data.file.exactOption(),
			data.key.exactOption(), data.timestamp.exactOption(), dateOrder.option(), data.encoding.option(), count.option(), rate.option()))
	}})
}

// likeliestDataFile prefers a file that the learner or the lesson has made to the sample.
func (a *App) likeliestDataFile() string {
	for _, file := range a.sandbox.Files() {
		if file.Name != sampleFile && slices.Contains(dataEndings, strings.ToLower(path.Ext(file.Name))) {
			return file.Name
		}
	}
	return sampleFile
}

// read previews the chosen file, if it is another than before, and offers its columns.
func (c *DataFile) read() {
	chosen := [2]string{c.file.Value, c.encoding.Value}
	if chosen == c.previewed {
		return
	}
	names := namesOf(c.sandbox.Files(), func(file engine.FileInfo) string { return file.Name })
	code := c.codeNames()
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(code, name) })
	c.file.among(plainChoices(slices.Compact(slices.Sorted(slices.Values(append(names, sampleFile))))...)...)
	c.previewed = chosen
	c.preview, c.failure = c.sandbox.Preview(c.file.Value, c.encoding.Value)
	c.encoding.More = c.encoding.More && c.failure == nil

	columns := plainChoices(c.preview.Columns...)
	if slices.Contains(c.preview.Columns, "key") && c.key.Value == "" {
		c.key.Value = "key"
	}
	c.key.among(append([]Choice{{"", c.t("record.no-key")}}, columns...)...)
	c.timestamp.among(append([]Choice{{"", c.t("field.timestamp-column.none")}}, columns...)...)
}

func (c *DataFile) pickButton() vugu.Builder {
	return &FileButton{App: c.App, ID: "data-file.pick", Accept: strings.Join(dataEndings, ",") + ",.txt,.json", Limit: engine.MaxFileBytes, Take: c.take}
}

// paste takes copied files, or copied cells as a file of their own.
func (c *DataFile) paste(event Event) {
	// A spreadsheet also puts a picture of the cells on the clipboard, so text comes first.
	pasted := event.PastedText()
	if !strings.Contains(pasted, "\n") && c.takeFilesOf(event) {
		return
	}
	event.PreventDefault()
	taken := namesOf(c.sandbox.Files(), func(file engine.FileInfo) string { return file.Name })
	c.take([]File{{Name: freshName("pasted-", taken), Size: len(pasted), Data: []byte(pasted)}})
}

// take stores files, and previews the last.
func (c *DataFile) take(files []File) {
	delete(c.problems, formPlace)
	for _, file := range files {
		if c.failure = c.addFile(file); c.failure != nil {
			c.preview, c.previewed = view.Preview{}, [2]string{}
			return
		}
		c.file.Value, c.encoding.Value, c.previewed = file.Name, "", [2]string{}
	}
	c.read()
}

func (c *DataFile) size() string {
	if c.preview.Total == view.None {
		return c.count("data-file.large", int64(c.preview.Bytes>>20))
	}
	return c.count("data-file.rows", int64(c.preview.Total))
}

// addFile puts a file from the learner's disk into the sandbox's memory.
func (a *App) addFile(file File) error {
	switch {
	case file.Err != nil:
		return text.M("data-file.unreadable", text.S("name", file.Name))
	case file.Size > engine.MaxFileBytes:
		return text.M("file.too-large", text.S("name", file.Name), text.N("limit", engine.MaxFileBytes>>20))
	}
	return a.sandbox.AddFile(file.Name, file.Data)
}

func (c *DataFile) problem() *Problem { return &Problem{App: c.App, Message: text.Of(c.failure)} }
