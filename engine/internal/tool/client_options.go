package tool

import (
	"errors"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/text"
)

// clientOptions reads the command line of a tool that runs a producer or a consumer.
type clientOptions struct {
	options
	ctx *command.Context
}

// file reads the properties file that a flag names, if it was given.
func (o clientOptions) file(flag string) settings.Overrides {
	name, given := o.Lookup(flag)
	if !given {
		return nil
	}
	content, err := o.ctx.ReadFile(name)
	if err != nil {
		o.Fail(withHint(thrown("NoSuchFileException", "%s", name), text.Of(err)))
	}
	return parseProperties(content)
}

// properties lays a flag's name=value words over a file.
func (o clientOptions) properties(fileFlag, wordsFlag string) settings.Overrides {
	return o.file(fileFlag).With(parseKeyValues(o.All(wordsFlag)))
}

// noteDeprecated prints a tool's notice, whose format takes the old name and the new, for each old name in use.
func (o clientOptions) noteDeprecated(format string, flags ...renamed) {
	for _, flag := range flags {
		if o.Err() == nil && o.Has(flag.deprecated) {
			o.ctx.Printf(format+"\n", flag.deprecated, flag.current)
		}
	}
}

// refuse ends a tool that could not start. One of Kafka's exceptions is worded on standard error.
func (o clientOptions) refuse(tool string, err error, words func(protocol.Exception) string) error {
	exception, isKafkas := errors.AsType[protocol.Exception](err)
	if !isKafkas {
		return refuseUsage(o.ctx, tool, err)
	}
	o.ctx.Errorln(words(exception))
	if hint := hintOf(err); !hint.IsZero() {
		o.ctx.Warn(hint)
	}
	return command.Failed(err)
}

// warnUnknown points out the properties of a reader or formatter that Kafka would pass over in silence.
func (o clientOptions) warnUnknown(properties settings.Overrides, known []string) {
	for _, property := range properties {
		if command.CheckChoice(property.Name, known) != nil {
			o.ctx.Warn(text.Suggest(text.M("tool.property-ignored", text.S("name", property.Name)), property.Name, known))
		}
	}
}

// withDefault sets what the user has not.
func withDefault(config settings.Overrides, name, value string) settings.Overrides {
	return config.Set(name, valueOr(config, name, value))
}
