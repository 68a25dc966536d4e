package query

import (
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

const defaultTimeout = 10 * sim.Minute

// Commands lists show, expect and wait.
func Commands() []command.Command {
	return []command.Command{
		{
			Name: "show", Kind: command.Question, Help: "help.show", Example: "show group billing lag", Start: show,
			Operands: []command.Operand{{Name: "QUERY", Completes: command.Queries, Repeats: true}}, Terms: fieldTerms(),
		},
		{
			Name: "expect", Kind: command.Question, Help: "help.expect", Example: "expect topic orders partitions is 3", Start: expect,
			Operands: []command.Operand{{Name: "QUERY TEST", Completes: command.Conditions, Repeats: true}}, Terms: testTerms,
		},
		{
			Name: "wait", Kind: command.Question, Help: "help.wait", Example: "wait group billing lag is 0", Start: wait, RunsClock: true,
			Operands: []command.Operand{{Name: "QUERY TEST", Completes: command.Conditions, Optional: true, Repeats: true}},
			Flags:    []command.Flag{{Name: "timeout", Value: "DURATION", Help: "help.wait.timeout"}},
		},
	}
}

func fieldTerms() (terms []command.Term) {
	for _, subject := range subjects {
		for _, field := range subject.fields {
			usage := Query{Subject: subject.word, Name: subject.placeholder, Field: field.word}
			switch field.argument {
			case command.Nothing:
			case command.Partitions:
				usage.Argument = "T-P"
			case command.StateKeys:
				usage.Argument = "KEY"
			default:
				usage.Argument = strings.ToUpper(field.word)
			}
			terms = append(terms, command.Term{Usage: usage.String(), Help: field.help})
		}
	}
	return append(terms, command.Term{Usage: newest, Help: "help.name.newest"})
}

func show(ctx *command.Context, args *command.Args) (command.Running, error) {
	query, err := Parse(args.Operands)
	if err != nil {
		return nil, err
	}
	value, err := query.Ask(ctx.World, &Cache{})
	if err == nil {
		ctx.Println(value.String())
	}
	return nil, err
}

func expect(ctx *command.Context, args *command.Args) (command.Running, error) {
	condition, err := ParseCondition(args.Operands)
	if err != nil {
		return nil, err
	}
	verdict := condition.Check(ctx.World, &Cache{})
	if verdict.Missing == nil && !verdict.Holds {
		return nil, verdict.Mismatch()
	}
	return nil, verdict.Missing
}

func wait(ctx *command.Context, args *command.Args) (command.Running, error) {
	if len(args.Operands) == 0 && !args.Has("timeout") {
		return &awaitingJobs{}, nil
	}
	timeout := args.Duration("timeout", defaultTimeout)
	condition, err := ParseCondition(args.Operands)
	if args.Fail(err); args.Err() != nil {
		return nil, args.Err()
	}
	return &awaitingCondition{condition: condition, timeout: timeout, deadline: ctx.World.Now().Add(timeout)}, nil
}

type awaitingJobs struct{ command.NothingToTidy }

func (*awaitingJobs) Step(ctx *command.Context) (bool, error) {
	count, openEnded := ctx.BackgroundJobs()
	ctx.Waiting.OpenEnded = openEnded
	return count == 0, nil
}

type awaitingCondition struct {
	command.NothingToTidy
	condition Condition
	timeout   sim.Duration
	deadline  sim.Time
	cache     Cache `sim:"transient"`
}

func (a *awaitingCondition) Step(ctx *command.Context) (bool, error) {
	verdict := a.condition.Check(ctx.World, &a.cache)
	if verdict.Holds || ctx.World.Now() < a.deadline {
		ctx.WakeAt(a.deadline)
		return verdict.Holds, nil
	}
	problem := verdict.Mismatch()
	if verdict.Missing != nil {
		problem = text.Of(verdict.Missing)
	}
	return true, text.M("query.timed-out", text.D("timeout", a.timeout), text.Sub("problem", problem))
}
