package settings

import (
	"slices"
	"strings"

	"kafkasandbox/engine/internal/protocol"
)

// FromConfigs reads overrides as messages and metadata carry them.
func FromConfigs(configs []protocol.Config) Overrides {
	var overrides Overrides
	for _, config := range configs {
		overrides = overrides.Set(config.Name, config.Value)
	}
	return overrides
}

// Configs lists the overrides by name, for a message or for metadata.
func (o Overrides) Configs() []protocol.Config {
	var configs []protocol.Config
	for _, override := range o {
		configs = append(configs, protocol.Config(override))
	}
	slices.SortFunc(configs, func(a, b protocol.Config) int { return strings.Compare(a.Name, b.Name) })
	return configs
}
