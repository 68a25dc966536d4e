package command

import (
	"slices"
	"strings"

	"kafkasandbox/engine/text"
)

// Misuse is a command line that does not fit the command's entry.
type Misuse struct {
	Kind MisuseKind
	// Word is the flag's name without hyphens, the stray word, or the missing operand's placeholder.
	Word    string
	Message text.Message
}

// MisuseKind says what is wrong.
type MisuseKind uint8

// The kinds of misuse.
const (
	UnknownFlag MisuseKind = iota
	MissingValue
	UnwantedValue
	RepeatedFlag
	UnmodelledFlag
	MissingOperand
	ExtraOperand
)

// Parse reads the words after the command's name. A flag is --name, --name VALUE or --name=VALUE, with one hyphen
// or two; after a lone -- every word is an operand. Every command takes --help.
func (c *Command) Parse(words []string) (*Args, *Misuse) {
	args := &Args{command: c}
	flagsEnded := c.Raw
	for i := 0; i < len(words); i++ {
		switch word := words[i]; {
		case flagsEnded || word != "--" && !IsFlag(word):
			args.Operands = append(args.Operands, word)
		case word == "--":
			flagsEnded = true
		case word == "--help":
			args.WantsHelp = true
			return args, nil
		default:
			took, misuse := c.parseFlag(args, word, words[i+1:])
			if misuse != nil {
				return nil, misuse
			}
			i += took
		}
	}
	return args, c.checkOperands(args.Operands)
}

// IsFlag tells a flag from a value such as -5m or -.
func IsFlag(word string) bool {
	name := strings.TrimPrefix(strings.TrimPrefix(word, "-"), "-")
	return name != word && name != "" && (name[0]|0x20 >= 'a' && name[0]|0x20 <= 'z' || name[0] >= 0x80)
}

// Flag finds a flag by any of its spellings.
func (c *Command) Flag(name string) *Flag {
	for i := range c.Flags {
		if flag := &c.Flags[i]; flag.Name == name || slices.Contains(flag.Aliases, name) {
			return flag
		}
	}
	return nil
}

// parseFlag returns how many of the following words it took.
func (c *Command) parseFlag(args *Args, word string, following []string) (int, *Misuse) {
	name, value, joined := strings.Cut(strings.TrimLeft(word, "-"), "=")
	flag := c.Flag(name)
	about := []text.Arg{text.S("command", c.Name), text.S("flag", "--"+name)}
	took := 0
	switch {
	case flag == nil:
		return 0, &Misuse{UnknownFlag, name, c.unknownFlag(name, about)}
	case flag.NotModelled:
		return 0, &Misuse{UnmodelledFlag, name, text.M("flag.not-modelled", about...)}
	case !flag.Repeats && flag.Value != "" && args.Has(flag.Name):
		return 0, &Misuse{RepeatedFlag, name, text.M("flag.repeated", about...)}
	case flag.Value == "" && joined:
		return 0, &Misuse{UnwantedValue, name, text.M("flag.takes-no-value", about...)}
	case flag.Value == "" || joined:
	case len(following) > 0 && !c.endsValue(flag, following[0]):
		value, took = following[0], 1
	case !flag.OptionalValue:
		return 0, &Misuse{MissingValue, name, text.M("flag.needs-value", append(about, text.S("value", flag.Value))...)}
	}
	args.Given = append(args.Given, Given{Name: flag.Name, Spelling: name, Value: value})
	return took, nil
}

// endsValue reports whether the word after a flag is not its value. Kafka's tools take whatever follows; a verb
// suspects a forgotten value when one of its own flags does.
func (c *Command) endsValue(flag *Flag, word string) bool {
	if flag.OptionalValue {
		return IsFlag(word)
	}
	name, isLong := strings.CutPrefix(word, "--")
	return c.Kind != Tool && isLong && c.Flag(name) != nil
}

func (c *Command) unknownFlag(name string, about []text.Arg) text.Message {
	if name == "zookeeper" {
		return text.M("flag.zookeeper")
	}
	problem, names := text.M("flag.unknown", about...), c.FlagNames()
	// An abbreviation is likelier than a typo of some other flag.
	if longer := slices.IndexFunc(names, func(flag string) bool { return strings.HasPrefix(flag, "--"+name) }); longer >= 0 {
		return text.M("did-you-mean", text.Sub("problem", problem), text.S("nearest", names[longer]))
	}
	return text.Suggest(problem, "--"+name, names)
}

// FlagNames lists the flags that help shows, with their hyphens.
func (c *Command) FlagNames() []string {
	var names []string
	for i := range c.Flags {
		if flag := &c.Flags[i]; flag.Shown() {
			names = append(names, "--"+flag.Name)
		}
	}
	return names
}

// Shown reports whether help and completion offer the flag.
func (f *Flag) Shown() bool { return !f.Hidden && !f.NotModelled }

// Usage is the flag with the placeholder of its value.
func (f *Flag) Usage() string {
	usage := "--" + f.Name
	if f.OptionalValue {
		usage += " [" + f.Value + "]"
	} else if f.Value != "" {
		usage += " " + f.Value
	}
	if f.Repeats {
		usage += "..."
	}
	return usage
}

func (c *Command) checkOperands(given []string) *Misuse {
	usage := text.S("usage", c.Usage())
	for i, operand := range c.Operands {
		if i >= len(given) && !operand.Optional {
			return &Misuse{MissingOperand, operand.Name, text.M("operand.missing", text.S("operand", operand.Name), usage)}
		}
		if operand.Repeats {
			return nil
		}
	}
	if len(given) > len(c.Operands) {
		extra := given[len(c.Operands)]
		problem := text.Suggest(text.M("operand.extra", text.S("word", extra), usage), extra, c.FlagNames())
		return &Misuse{ExtraOperand, extra, problem}
	}
	return nil
}

// Usage is the command's name and operands.
func (c *Command) Usage() string {
	words := []string{c.Name}
	for _, operand := range c.Operands {
		word := operand.Name
		if operand.Repeats {
			word += "..."
		}
		if operand.Optional {
			word = "[" + word + "]"
		}
		words = append(words, word)
	}
	if len(c.FlagNames()) > 0 {
		words = append(words, "[OPTIONS]")
	}
	return strings.Join(words, " ")
}
