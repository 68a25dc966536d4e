package settings

import (
	"math"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/sim"
)

// values answers what each setting of a scope comes to, asked by the Java client's name. Every value in it has been
// checked, so reading one cannot fail.
type values struct {
	client   Client
	scope    Scope
	given    Overrides // what the user set
	fallback Overrides // defaults that stand before the table's
}

func read(client Client, scope Scope, overrides Overrides) (*values, error) {
	v := &values{client: client, scope: scope}
	for _, override := range overrides {
		override.Value = strings.TrimSpace(override.Value)
		setting := client.find(scope, override.Name)
		if setting == nil {
			if err := v.outsideTable(override); err != nil {
				return nil, err
			}
			continue
		}
		if err := v.check(setting, override); err != nil {
			return nil, err
		}
		v.given = v.given.Set(setting.Means, override.Value)
	}
	return v, nil
}

func (v *values) isSet(name string) bool {
	_, set := v.given.Get(name)
	return set
}

// text returns a value as it was written. What a client has no setting for takes Java's default.
func (v *values) text(name string) string {
	if value, set := v.given.Get(name); set {
		return value
	}
	if value, set := v.fallback.Get(name); set {
		return value
	}
	if setting := v.client.meaning(v.scope, name); setting != nil {
		return setting.Default
	}
	return Java.meaning(v.scope, name).Default
}

func (v *values) flag(name string) bool { return strings.EqualFold(v.text(name), "true") }

func (v *values) list(name string) []string { return splitList(v.text(name)) }

func (v *values) long(name string) int64 {
	number, _ := strconv.ParseInt(v.text(name), 10, 64)
	return number
}

func (v *values) number(name string) int { return int(v.long(name)) }

// scaled reads a fraction as a whole number of smaller units.
func (v *values) scaled(name string, units int64) int64 {
	number, _ := strconv.ParseFloat(v.text(name), 64)
	return int64(math.Round(number * float64(units)))
}

// duration reads a time in the unit that the name ends in.
func (v *values) duration(name string) sim.Duration { return sim.Millis(v.millis(name)) }

// millis is like duration. Every negative time means "no limit" and becomes -1.
func (v *values) millis(name string) int64 {
	unit := sim.Millisecond
	switch name[strings.LastIndexByte(name, '.')+1:] {
	case "seconds":
		unit = sim.Second
	case "minutes":
		unit = sim.Minute
	case "hours":
		unit = sim.Hour
	}
	count := v.long(name)
	if count < 0 {
		return -1
	}
	return min(count, math.MaxInt64/unit.Millis()) * unit.Millis()
}
