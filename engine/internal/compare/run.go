package compare

import (
	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// mostEvents is what one variant may simulate. All of them together count towards the limit of the line that compares them.
const mostEvents = 8_000_000

// comparing runs the variants one after another. The result reaches the world only when all have ended.
type comparing struct {
	command.Slices
	values, scripts []string
	result          view.Comparison

	// session is that of the variant that is running, or nil.
	session *shell.State
	run     shell.RunID
	events  int
}

func (c *comparing) Step(ctx *command.Context) (bool, error) {
	if c.scripts == nil {
		script, whole := ctx.Stdin.ReadAll()
		if ctx.Waiting.OpenEnded = !whole; !whole {
			return false, nil
		}
		if err := c.fillIn(script); err != nil {
			return true, err
		}
	}
	if c.Due(ctx) {
		if err := c.slice(ctx); err != nil {
			return true, err
		}
	}
	if len(c.result.Variants) < len(c.values) {
		ctx.Waiting.Progress = c.progress()
		return false, nil
	}
	ctx.World.Comparison = c.result
	printTable(ctx, &c.result)
	return true, nil
}

// progress counts the lines that the scripts have reached.
func (c *comparing) progress() command.Progress {
	const share = 100
	progress := command.Progress{Done: int64(len(c.result.Variants)) * share, Total: int64(len(c.values)) * share}
	if c.session != nil {
		run := c.session.Run(c.run)
		progress.Done += int64(len(run.Results) * share / (len(run.Program.Statements) + 1))
	}
	return progress
}

func (c *comparing) slice(ctx *command.Context) error {
	index := len(c.result.Variants)
	if c.session == nil {
		fresh, err := world.New(ctx.World.Env.Seed, world.Options{Brokers: world.DefaultBrokers, Start: world.DefaultStart})
		if err != nil {
			return err
		}
		c.session, c.events = shell.NewState(fresh), 0
		c.run = shell.Within(ctx, c.session).StartScript("scenario", c.scripts[index])
	}
	c.advance(shell.Within(ctx, c.session))
	switch run := c.session.Run(c.run); {
	case !run.Done:
	case run.Cause.IsZero():
		c.result.Variants, c.session = append(c.result.Variants, measure(c.session.World, c.values[index])), nil
	case c.result.Scenario == "":
		return text.M("compare.script-failed", c.failure(index, run)...)
	default:
		return text.M("compare.failed", c.failure(index, run)...)
	}
	return nil
}

func (c *comparing) failure(index int, run *shell.Run) []text.Arg {
	return []text.Arg{
		text.S("setting", c.result.Setting), text.S("value", c.values[index]), text.N("line", run.Line), text.Sub("problem", run.Cause),
	}
}

func (c *comparing) advance(inner *shell.Shell) {
	budget := command.SliceWork
	for run := inner.Run(c.run); !run.Done && budget > 0; {
		switch {
		case inner.Stuck(c.run):
			inner.Cancel(c.run, text.M("script.waits-for-user"))
		case c.events > mostEvents:
			inner.Cancel(c.run, text.M("compare.too-much-work", text.N("limit", mostEvents/1_000_000)))
		default:
			if _, err := inner.World.Run(inner.NextWake(), &budget); err != nil {
				inner.Cancel(c.run, text.Of(err))
			}
			inner.Settle()
			inner.CheckLimits()
			budget -= inner.TakeWork()
		}
	}
	c.events += command.SliceWork - budget
}
