package viewer

import (
	"kafkasandbox/engine/internal/datafile"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/view"
)

var scopes = map[view.Scope]settings.Scope{
	view.BrokerScope: settings.ScopeBroker, view.TopicScope: settings.ScopeTopic,
	view.ProducerScope: settings.ScopeProducer, view.ConsumerScope: settings.ScopeConsumer,
}

// Settings lists what the sandbox models in a scope, under the names of one client library.
func Settings(scope view.Scope, library string) (shown []view.Setting) {
	client, err := settings.ParseClient(library)
	if err != nil {
		client = settings.Java
	}
	for _, setting := range client.Settings(scopes[scope]) {
		if setting.Use != settings.Modelled {
			continue
		}
		field := view.Setting{Name: setting.Name, Default: setting.Default, Help: setting.Description(), Choices: setting.Choices}
		if setting.Type == settings.Boolean {
			field.Choices = []string{"true", "false"}
		}
		shown = append(shown, field)
	}
	return shown
}

// countedBytes is the largest file that a preview reads to its end.
const countedBytes = 1 << 20

// Preview is the top of a data file.
func Preview(name, content, encoding string) (view.Preview, error) {
	options := datafile.Options{Encoding: encoding}
	top, err := datafile.ReadPreview(name, content, options, view.PreviewRows)
	if err != nil {
		return view.Preview{}, err
	}
	if len(content) > countedBytes {
		return view.Preview{Columns: top.Columns, Rows: top.Rows, Total: view.None, Bytes: len(content)}, nil
	}
	table, err := datafile.Read(name, content, options)
	if err != nil {
		return view.Preview{}, err
	}
	return view.Preview{Columns: top.Columns, Rows: top.Rows, Total: table.Len(), Bytes: len(content)}, nil
}
