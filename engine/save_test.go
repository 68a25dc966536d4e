package engine_test

import (
	"kafkasandbox/engine"
	"kafkasandbox/engine/link"
	"kafkasandbox/engine/save"
)

func init() {
	engine.ThroughSave = func(sandbox *engine.Sandbox) (engine.History, error) {
		content, err := link.Decode(link.Encode(save.Of(sandbox).String()))
		if err != nil {
			return engine.History{}, err
		}
		read, err := save.Parse(content)
		return read.History, err
	}
}
