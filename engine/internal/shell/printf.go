package shell

import (
	"fmt"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/text"
)

// printf uses its format again and again until the values run out.
func printf(ctx *command.Context, args *command.Args) (command.Running, error) {
	operands := args.Operands
	if len(operands) > 1 && operands[0] == "--" {
		operands = operands[1:]
	}
	var out []byte
	for format, values := operands[0], operands[1:]; ; {
		more, rest, err := appendFormatted(out, format, values)
		if err != nil {
			return nil, err
		}
		if out = more; len(rest) == 0 || len(rest) == len(values) || len(out) > MaxOutputBytes {
			ctx.Print(string(out))
			return nil, nil
		}
		values = rest
	}
}

// appendFormatted goes through a format once, and returns the values that it did not use.
func appendFormatted(out []byte, format string, values []string) ([]byte, []string, error) {
	for len(out) <= MaxOutputBytes {
		literal, rest, found := strings.Cut(format, "%")
		if out = append(out, unescape(literal)...); !found {
			break
		}
		length := min(len(rest)-len(strings.TrimLeft(rest, "-+ #.0123456789"))+1, len(rest))
		directive, value := "%"+rest[:length], ""
		if format = rest[length:]; directive == "%%" {
			out = append(out, '%')
			continue
		}
		if len(values) > 0 {
			value, values = values[0], values[1:]
		}
		var err error
		if out, err = appendValue(out, directive, value); err != nil {
			return nil, nil, err
		}
	}
	return out, values, nil
}

// wellFormed checks what stands between % and the letter: flags, a width and a precision. Go prints its complaint in
// place of the value if they are out of order, or have more than six digits.
func wellFormed(options string) bool {
	const mostDigits = 6
	width, precision, _ := strings.Cut(strings.TrimLeft(options, "%-+ #0"), ".")
	return len(width) <= mostDigits && len(precision) <= mostDigits && strings.Trim(width+precision, "0123456789") == ""
}

func appendValue(out []byte, directive, value string) ([]byte, error) {
	options, letter := directive[:len(directive)-1], directive[len(directive)-1:]
	if !wellFormed(options) {
		return nil, text.M("shell.printf-directive", text.S("directive", directive))
	}
	number := value
	if number == "" {
		number = "0"
	}
	notNumber := text.M("shell.printf-number", text.S("value", value), text.S("directive", directive))
	switch letter {
	case "s":
		return fmt.Appendf(out, directive, value), nil
	case "b":
		return fmt.Appendf(out, options+"s", unescape(value)), nil
	case "c":
		return fmt.Appendf(out, options+".1s", value), nil
	case "d", "i", "o", "x", "X":
		whole, err := strconv.ParseInt(number, 10, 64)
		if err != nil {
			return nil, notNumber
		}
		return fmt.Appendf(out, strings.Replace(directive, "i", "d", 1), whole), nil
	case "e", "f", "g":
		fraction, err := strconv.ParseFloat(number, 64)
		if err != nil {
			return nil, notNumber
		}
		if !strings.Contains(options, ".") {
			options += ".6" // C's default precision, which Go's %g does not share.
		}
		return fmt.Appendf(out, options+letter, fraction), nil
	}
	return nil, text.M("shell.printf-directive", text.S("directive", directive))
}
