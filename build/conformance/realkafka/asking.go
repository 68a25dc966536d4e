package realkafka

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"mvdan.cc/sh/v3/interp"
)

const (
	// waitLimit is shorter than the sandbox's default, since real minutes pass.
	waitLimit = 2 * time.Minute
	// askLimit lets show and expect ride out a broker that is still loading or has just gone.
	askLimit = 20 * time.Second
)

// query is such as "group billing committed orders-0".
type query struct{ kind, name, field, partition string }

func parseQuery(words []string) (query, error) {
	switch len(words) {
	case 3:
		return query{words[0], words[1], words[2], ""}, nil
	case 4:
		return query{words[0], words[1], words[2], words[3]}, nil
	}
	return query{}, fmt.Errorf("%q is not a query", words)
}

func (r *Referee) showVerb(ctx context.Context, args []string) error {
	value, err := r.askPatiently(ctx, args)
	if err == nil {
		_, err = fmt.Fprintln(interp.HandlerCtx(ctx).Stdout, value)
	}
	return err
}

func (r *Referee) askPatiently(ctx context.Context, words []string) (value string, err error) {
	q, err := parseQuery(words)
	if err != nil {
		return "", err
	}
	err = eventually(ctx, askLimit, func() error {
		value, err = r.ask(ctx, q)
		return err
	})
	return value, err
}

func (r *Referee) expectVerb(ctx context.Context, args []string) error {
	testAt := max(0, len(args)-2)
	value, err := r.askPatiently(ctx, args[:testAt])
	if err != nil {
		return err
	}
	return check(value, args[testAt], args[testAt+1])
}

func (r *Referee) waitVerb(ctx context.Context, args []string) error {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	limit := flags.Duration("timeout", waitLimit, "")
	if err := flags.Parse(args); err != nil {
		return err
	}
	args = flags.Args()
	testAt := max(0, len(args)-2)
	q, err := parseQuery(args[:testAt])
	if err != nil {
		return err
	}
	return eventually(ctx, *limit, func() error {
		value, err := r.ask(ctx, q)
		if err != nil {
			return err
		}
		return check(value, args[testAt], args[testAt+1])
	})
}

func check(value, test, operand string) error {
	number, valueErr := strconv.Atoi(value)
	bound, operandErr := strconv.Atoi(operand)
	numeric := valueErr == nil && operandErr == nil
	holds := map[string]bool{
		"is":       value == operand,
		"not":      value != operand,
		"contains": slices.Contains(strings.Split(value, ","), operand),
		"above":    numeric && number > bound,
		"below":    numeric && number < bound,
		"at-least": numeric && number >= bound,
		"at-most":  numeric && number <= bound,
	}
	if !holds[test] {
		return fmt.Errorf("real Kafka gives %s, which fails \"%s %s\"", value, test, operand)
	}
	return nil
}
