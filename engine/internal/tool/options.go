package tool

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/text"
)

// usageError is a mistake after which Kafka's tool prints its table of options and exits with status 1.
type usageError string

func (e usageError) Error() string { return string(e) }

// options reads a command line with the checks and complaints of Kafka's tools. Like Args, it keeps the first error.
type options struct{ *command.Args }

// refuseIf notes a usage error.
func (o options) refuseIf(mistaken bool, format string, values ...any) {
	if mistaken {
		o.Fail(usageError(fmt.Sprintf(format, values...)))
	}
}

// among lists those of the flags that were given.
func (o options) among(names ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !o.Has(name) })
}

func (o options) hasAny(names ...string) bool { return slices.ContainsFunc(names, o.Has) }

// action is the one of the flags that was given, or "" for none or several.
func (o options) action(names ...string) string {
	if given := o.among(names...); len(given) == 1 {
		return given[0]
	}
	return ""
}

func (o options) require(names ...string) {
	for _, name := range names {
		o.refuseIf(!o.Has(name), `Missing required argument "[%s]"`, name)
	}
}

func (o options) exclude(name string, others ...string) {
	for _, other := range others {
		o.refuseIf(name != other && o.Has(name) && o.Has(other), `Option "[%s]" can't be used with option "[%s]"`, name, other)
	}
}

// number reads a Java int (32 bits) or long (64).
func (o options) number(name string, bits int, fallback int64) int64 {
	value, given := o.Lookup(name)
	if !given {
		return fallback
	}
	number, err := strconv.ParseInt(value, 10, bits)
	if err != nil {
		o.Fail(unparsable(name, value))
	}
	return number
}

func unparsable(name, value string) error {
	return thrown("OptionArgumentConversionException", "Cannot parse argument '%s' of option %s", value, name)
}

func repeatedOption(name string) protocol.Exception {
	return thrown("MultipleArgumentsForOptionException", "Found multiple arguments for option %s, but you asked for only one", name)
}

// renamed pairs a flag with its deprecated spelling.
type renamed struct{ current, deprecated string }

// spelling is the one of the two under which to look for values.
func (o options) spelling(flag renamed) string {
	if o.Has(flag.deprecated) {
		return flag.deprecated
	}
	return flag.current
}

// refuseUsage prints a usage error, with a pointer to --help in place of Kafka's table. Other errors pass unchanged.
func refuseUsage(ctx *command.Context, tool string, err error) error {
	usage, isUsage := errors.AsType[usageError](err)
	if !isUsage {
		return err
	}
	ctx.Errorln(string(usage))
	ctx.Warn(text.M("tool.see-help", text.S("command", tool)))
	return command.Failed(usage)
}

// split cuts text as Java does, which drops empty pieces from the end.
func split(whole, separator string) []string {
	pieces := strings.Split(whole, separator)
	for whole != "" && len(pieces) > 0 && pieces[len(pieces)-1] == "" {
		pieces = pieces[:len(pieces)-1]
	}
	return pieces
}

// parseInts reads a list of Java ints.
func parseInts(list, separator string) ([]int32, error) {
	var numbers []int32
	for _, piece := range split(list, separator) {
		piece = strings.TrimSpace(piece)
		number, err := strconv.ParseInt(piece, 10, 32)
		if err != nil {
			return nil, thrown("NumberFormatException", `For input string: "%s"`, piece)
		}
		numbers = append(numbers, int32(number))
	}
	return numbers, nil
}

// duplicates lists, once each, the items that occur more than once.
func duplicates[T comparable](items []T) []T {
	var repeated []T
	seen := map[T]int{}
	for _, item := range items {
		if seen[item]++; seen[item] == 2 {
			repeated = append(repeated, item)
		}
	}
	return repeated
}

// distinct keeps the first of equal items.
func distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
