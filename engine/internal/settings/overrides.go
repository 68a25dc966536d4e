package settings

import (
	"slices"
	"strings"

	"kafkasandbox/engine/text"
)

// Override is one setting as a user gave it.
type Override struct{ Name, Value string }

func (o Override) String() string { return o.Name + "=" + o.Value }

// Overrides lists what a user set, oldest first, each name once. Its methods return copies, so a list can be shared.
type Overrides []Override

// ParseOverride reads NAME=VALUE.
func ParseOverride(pair string) (Override, error) {
	name, value, found := strings.Cut(pair, "=")
	name = strings.TrimSpace(name)
	if !found || name == "" {
		return Override{}, text.M("settings.not-a-pair", text.S("pair", pair))
	}
	return Override{name, strings.TrimSpace(value)}, nil
}

// ParseOverrides reads a list of NAME=VALUE. Of two with one name, the later wins.
func ParseOverrides(pairs []string) (Overrides, error) {
	var overrides Overrides
	for _, pair := range pairs {
		override, err := ParseOverride(pair)
		if err != nil {
			return nil, err
		}
		overrides = overrides.Set(override.Name, override.Value)
	}
	return overrides, nil
}

// Get returns the value set for a name.
func (o Overrides) Get(name string) (string, bool) {
	for _, override := range o {
		if override.Name == name {
			return override.Value, true
		}
	}
	return "", false
}

// Set returns the list with one setting added or replaced.
func (o Overrides) Set(name, value string) Overrides {
	return append(o.Without(name), Override{name, value})
}

// Without returns the list less one setting.
func (o Overrides) Without(name string) Overrides {
	return slices.DeleteFunc(slices.Clone(o), func(override Override) bool { return override.Name == name })
}

// With returns the list with newer laid over it.
func (o Overrides) With(newer Overrides) Overrides {
	for _, override := range newer {
		o = o.Set(override.Name, override.Value)
	}
	return o
}
