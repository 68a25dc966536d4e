package report

import (
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

const (
	defaultListed = 20
	mostListed    = 10_000
)

// Commands lists records find, summary and export, and chart.
func Commands() []command.Command {
	records := func(action, example string, flags ...command.Flag) command.Command {
		return command.Command{
			Name: "records " + action, Help: "help.records." + action, Example: "records " + action + " orders" + example,
			Operands: []command.Operand{{Name: "TOPIC", Completes: command.Topics}},
			Flags: append([]command.Flag{
				{Name: "key", Value: "KEY", Help: "help.records.key"}, {Name: "text", Value: "TEXT", Help: "help.records.text"},
			}, flags...),
			Start: func(ctx *command.Context, args *command.Args) (command.Running, error) {
				return startScan(ctx, args, action)
			},
		}
	}
	return []command.Command{
		records("find", " --key user-7", command.Flag{Name: "limit", Value: "N", Help: "help.records.limit"}),
		records("summary", ""),
		records("export", " > orders.csv", command.Flag{Name: "format", Value: "FORMAT", Help: "help.records.format", Choices: view.ExportFormats}),
		chartCommand(),
	}
}

type scanning struct {
	command.Slices
	scan   *Scan
	action string
}

func startScan(ctx *command.Context, args *command.Args, action string) (command.Running, error) {
	search := view.Search{Topic: args.Operands[0], Key: args.Text("key", ""), HasKey: args.Has("key"), Text: args.Text("text", "")}
	switch action {
	case "find":
		search.Limit = int(args.Int("limit", defaultListed, 0, mostListed))
	case "export":
		search.Format = args.Choice("format", view.ExportFormats[0])
	}
	if args.Err() != nil {
		return nil, args.Err()
	}
	scan, err := NewScan(ctx.World, search)
	if err != nil {
		return nil, err
	}
	return &scanning{scan: scan, action: action}, nil
}

func (s *scanning) Step(ctx *command.Context) (done bool, err error) {
	if s.Due(ctx) {
		var part []byte
		part, done, err = s.scan.Step(command.SliceWork)
		ctx.Print(string(part))
	}
	ctx.Waiting.Progress = s.scan.Progress
	switch {
	case !done || err != nil:
	case s.action == "find":
		printFound(ctx, &s.scan.Found)
	case s.action == "summary":
		printSummary(ctx, &s.scan.Found)
	}
	return done, err
}

func figure(n int64) string {
	if n == view.None {
		return "-"
	}
	return strconv.FormatInt(n, 10)
}

var oneLine = strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`)

func cell(words string, present bool) string {
	if !present {
		return "null"
	}
	return oneLine.Replace(words)
}

func printFound(ctx *command.Context, found *view.Found) {
	rows := [][]string{{"partition", "offset", "key", "value"}}
	for _, r := range found.Records {
		rows = append(rows, []string{figure(int64(r.Partition)), figure(r.Offset), cell(r.Key, r.HasKey), cell(r.Value, r.HasValue)})
	}
	ctx.PrintTable(rows)
	ctx.Say(text.M("records.found", text.N("n", found.Count), text.N("listed", len(found.Records))))
}

func printSummary(ctx *command.Context, found *view.Found) {
	rows := [][]string{{"partition", "records", "first", "last", "keys"}}
	for _, p := range found.Partitions {
		rows = append(rows, []string{figure(int64(p.Partition)), figure(p.Records), figure(p.First), figure(p.Last), figure(p.Keys)})
	}
	ctx.PrintTable(rows)
}
