package report

import (
	"strings"
	"time"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/query"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/viewer"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

func chartKinds() (names []string) {
	for _, kind := range view.ChartKinds {
		names = append(names, string(kind))
	}
	return names
}

func chartCommand() command.Command {
	return command.Command{
		Name: "chart", Help: "help.chart", Example: "chart lag --last 10s", Start: printChart,
		Operands: []command.Operand{{Name: "KIND", Choices: chartKinds()}},
		Flags: []command.Flag{
			{Name: "group", Value: "GROUP", Help: "help.chart.group", Completes: command.Groups},
			{Name: "topic", Value: "TOPIC", Help: "help.chart.topic", Completes: command.Topics},
			{Name: "last", Value: "DURATION", Help: "help.chart.last"},
		},
	}
}

func printChart(ctx *command.Context, args *command.Args) (command.Running, error) {
	kind, spans := view.ChartKind(args.Operands[0]), viewer.ChartSpans()
	args.Fail(command.CheckChoice(string(kind), chartKinds()))
	span, subject := args.Duration("last", spans[0]), args.Text("group", args.Text("topic", ""))
	switch longest := spans[len(spans)-1]; {
	case span > longest:
		args.Fail(text.M("value.too-long", text.S("value", args.Text("last", "")), text.D("limit", longest)))
	case args.Has("group") && kind != view.LagChart, args.Has("topic") != (kind == view.KeysChart):
		args.Fail(text.M("chart.subject"))
	case args.Has("group"):
		args.Fail(query.FindGroup(ctx.World, subject))
	case args.Has("topic"):
		args.Fail(query.FindTopic(ctx.World, subject))
	}
	if args.Err() != nil {
		return nil, args.Err()
	}
	chart := viewer.Chart(ctx.World, kind, subject, span)
	ctx.PrintTable(chartRows(&chart, kind, ctx.World.Now().Add(-span)))
	if chart.Omitted > 0 {
		ctx.Say(text.M("chart.omitted", text.N("n", chart.Omitted)))
	}
	return nil, nil
}

func chartRows(chart *view.Chart, kind view.ChartKind, since sim.Time) [][]string {
	header := []string{"time"}
	for _, line := range chart.Lines {
		header = append(header, strings.TrimPrefix(line.Role+":"+line.Name, ":"))
	}
	rows := [][]string{header}
	for i, at := range chart.Times {
		if sim.Time(at) < since {
			continue
		}
		row := []string{time.UnixMicro(at).UTC().Format(isoMillis)}
		for _, line := range chart.Lines {
			value := line.Values[i]
			if kind == view.AgeChart && value != view.None {
				value = sim.Duration(value).Millis()
			}
			row = append(row, figure(value))
		}
		rows = append(rows, row)
	}
	return rows
}
