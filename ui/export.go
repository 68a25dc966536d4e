package ui

import (
	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
)

const exportPlace = "export"

// ExportSheet offers the set-up as files for real Kafka, and says what they leave out.
type ExportSheet struct {
	*App
	engine.SetUp
}

func (a *App) openExport() { a.openSheet(text.M("export.title"), &ExportSheet{a, a.sandbox.Export()}) }

func (c *ExportSheet) downloadButton() vugu.Builder {
	return c.buttons(c.action("export.download", "", "", func() {
		if packed, err := c.Zip(); err != nil {
			c.problems[exportPlace] = &Problem{Message: text.Of(err)}
		} else {
			c.download(engine.SetUpName+".zip", "application/zip", packed)
		}
	}).as("primary"))
}
