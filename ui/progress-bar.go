package ui

import (
	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
)

// ProgressBar shows how far long work has come.
type ProgressBar struct {
	Words   string
	Percent int64
	Cancel  vugu.Builder
}

// progressBar is nothing while there is no long work. Without cancel it has no button.
func (a *App) progressBar(progress engine.Progress, cancel func()) vugu.Builder {
	if progress.Total == 0 {
		return nil
	}
	percent := progress.Done * 100 / progress.Total
	return &ProgressBar{a.t("work.progress", text.N("percent", percent)), percent, a.button(a.action("work.cancel", "", "", cancel))}
}
