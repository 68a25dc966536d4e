package settings

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/text"
)

// check judges one value by its setting's type and range, in Kafka's words.
func (v *values) check(setting *Setting, override Override) error {
	var err error
	switch value := override.Value; setting.Type {
	case Boolean:
		if !strings.EqualFold(value, "true") && !strings.EqualFold(value, "false") {
			err = v.invalid(setting.Name, value, "Expected value to be either true or false")
		}
	case Short, Int, Long:
		err = v.checkWhole(setting, value)
	case Double:
		err = v.checkFraction(setting, value)
	case List:
		err = v.checkList(setting, value)
	case String, Class:
		err = v.checkChoice(setting, value)
	}
	switch {
	case err != nil:
		return err
	case override == Override{"compression.type", "uncompressed"}: // true of every batch here, and set on __transaction_state
	case setting.Use == Listed && !strings.EqualFold(override.Value, setting.Default):
		return notModelled(override, setting.Default)
	case setting.Use == Harmless && setting.Choices != nil && !slices.Contains(setting.Choices, override.Value):
		return text.M("settings.text-only", text.S("name", setting.Name), text.S("valid", setting.Choices[0]))
	}
	return nil
}

func (v *values) checkWhole(setting *Setting, value string) error {
	bits := 64
	switch setting.Type {
	case Short:
		bits = 16
	case Int:
		bits = 32
	}
	number, err := strconv.ParseInt(value, 10, bits)
	switch {
	case err != nil:
		return explain(v.invalid(setting.Name, value, "Not a number of type "+string(setting.Type)), unitHint(setting, value))
	case number < setting.Min || number > setting.Max:
		return v.outOfRange(setting, strconv.FormatInt(number, 10), number < setting.Min)
	case number < setting.floor:
		return text.M("settings.below-floor", text.S("name", setting.Name), text.N("floor", setting.floor))
	}
	return nil
}

// unitHint answers a number that was given a unit, such as 7d or 16k.
func unitHint(setting *Setting, value string) text.Message {
	unit := strings.TrimLeft(value, "0123456789")
	switch {
	case unit == "" || unit == value:
		return text.Message{}
	case strings.HasSuffix(setting.Means, ".ms"):
		return text.M("settings.in-milliseconds")
	default:
		return text.M("settings.digits-only")
	}
}

func (v *values) checkFraction(setting *Setting, value string) error {
	number, err := strconv.ParseFloat(value, 64)
	if err != nil || math.IsNaN(number) {
		return v.invalid(setting.Name, value, "Not a number of type DOUBLE")
	}
	if low := number < float64(setting.Min); low || number > float64(setting.Max) {
		return v.outOfRange(setting, javaDouble(number), low)
	}
	return nil
}

// javaDouble prints a number as Java does.
func javaDouble(number float64) string {
	format := byte('f')
	if size := math.Abs(number); size != 0 && (size < 1e-3 || size >= 1e7) {
		format = 'e'
	}
	digits, exponent, scientific := strings.Cut(strconv.FormatFloat(number, format, -1, 64), "e")
	if !strings.Contains(digits, ".") {
		digits += ".0"
	}
	if power, err := strconv.Atoi(exponent); scientific && err == nil {
		digits += "E" + strconv.Itoa(power)
	}
	return digits
}

func (v *values) outOfRange(setting *Setting, value string, low bool) error {
	least, most := strconv.FormatInt(setting.Min, 10), strconv.FormatInt(setting.Max, 10)
	switch {
	case v.client == Librdkafka:
		return v.refusal(`Configuration property "` + setting.Name + `" value ` + value +
			" is outside allowed range " + least + ".." + most)
	case low:
		return v.invalid(setting.Name, value, "Value must be at least "+least)
	default:
		return v.invalid(setting.Name, value, "Value must be no more than "+most)
	}
}

func (v *values) checkList(setting *Setting, value string) error {
	items := splitList(value)
	if setting.nonEmpty && len(items) == 0 {
		return v.refusal("Configuration '" + setting.Name + "' must not be empty. Valid values include: any non-empty value")
	}
	for _, item := range items {
		if item == "" {
			return v.refusal("Configuration '" + setting.Name + "' values must not be empty.")
		}
		if err := v.checkChoice(setting, item); err != nil {
			return err
		}
	}
	return nil
}

func (v *values) checkChoice(setting *Setting, value string) error {
	valid := strings.Join(setting.Choices, ", ")
	switch {
	case setting.nonEmpty && value == "":
		return v.invalid(setting.Name, value, "String must be non-empty")
	case setting.Open || setting.Choices == nil || slices.Contains(setting.Choices, value),
		setting.anyCase && slices.Contains(setting.Choices, strings.ToLower(value)):
		return nil
	case v.client == Librdkafka:
		message := `Invalid value "` + value + `" for configuration property "` + setting.Name + `"`
		return explain(v.refusal(message), choices(setting.Choices))
	case setting.anyCase:
		return v.invalid(setting.Name, value, "String must be one of (case insensitive): "+strings.ToUpper(valid))
	default:
		return v.invalid(setting.Name, value, "String must be one of: "+valid)
	}
}

func splitList(value string) []string {
	if value == "" {
		return nil
	}
	items := strings.Split(value, ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}
