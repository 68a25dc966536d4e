package compare

import (
	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/query"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// measure adds up the figures of all the producers and groups that a run leaves.
func measure(w *world.World, value string) view.Variant {
	variant := view.Variant{Value: value, Figures: map[view.Figure]int64{}}
	measureProducers(w, &variant)
	measureGroups(w, variant.Figures)
	return variant
}

func measureProducers(w *world.World, variant *view.Variant) {
	all := producer.Stats{FirstSend: sim.Never}
	for i := range w.Clients {
		process := w.Clients[i].Producer()
		if process == nil || process.Stats.Handed == 0 {
			continue
		}
		stats := &process.Stats
		all.Acked, all.LatencySum = all.Acked+stats.Acked, all.LatencySum+stats.LatencySum
		all.FirstSend, all.LastAck = min(all.FirstSend, stats.FirstSend), max(all.LastAck, stats.LastAck)
		variant.Figures[view.Requests] += stats.Requests
		variant.Figures[view.LostRecords] += w.Env.Observer.Lost(w.Clients[i].Name)
		variant.Figures[view.Duplicates] += w.Env.Observer.Doubled(w.Clients[i].Name)
		if stats.Failed > 0 {
			variant.Failed, variant.Error = variant.Failed+stats.Failed, process.Error.Name
		}
	}
	if all.Acked > 0 {
		variant.Figures[view.Latency] = int64(all.LatencyMean())
	}
	if all.Acked > 0 && all.Throughput() > 0 {
		variant.Figures[view.Throughput] = all.Throughput()
	}
}

func measureGroups(w *world.World, figures map[view.Figure]int64) {
	var ageSum, ageMax, aged int64
	for _, name := range sim.Keys(w.Env.Observer.Groups) {
		group := w.Env.Observer.Groups[name]
		figures[view.Duplicates] += group.Duplicates()
		figures[view.MissedRecords] += w.Env.Observer.Missed(group)
		figures[view.StoodStill] += int64(group.Stillness.Total)
		ageSum, ageMax, aged = ageSum+group.AgeSum, max(ageMax, group.AgeMax), aged+group.Aged
	}
	if aged > 0 {
		figures[view.AgeMean], figures[view.AgeMax] = int64(sim.Millis(ageSum/aged)), int64(sim.Millis(ageMax))
	}
}

func printTable(ctx *command.Context, result *view.Comparison) {
	header := []string{result.Setting}
	for _, figure := range view.Figures {
		header = append(header, string(figure))
	}
	rows := [][]string{header}
	for i := range result.Variants {
		row := []string{result.Variants[i].Value}
		for _, figure := range view.Figures {
			row = append(row, query.FigureOf(&result.Variants[i], figure).String())
		}
		rows = append(rows, row)
	}
	ctx.PrintTable(rows)
	ctx.Say(text.M("compare.simulated"))
	for _, variant := range result.Variants {
		if variant.Failed > 0 {
			ctx.Say(text.M("compare.sends-failed", text.S("value", variant.Value), text.N("n", variant.Failed), text.S("error", variant.Error)))
		}
	}
}
