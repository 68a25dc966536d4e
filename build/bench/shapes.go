package main

import (
	"fmt"
	"strings"

	"kafkasandbox/build/browser"
)

const keyed = "--key 'user-{n%1000}' --value 'order {n}' --size 100"

// shapes are loads that nothing was tuned to.
var shapes = []workload{
	through("1,000,000 values of 100 real bytes", 12, 4, 1_000_000, "--key 'user-{n%1000}' --value 'order {n} "+strings.Repeat("x", 87)+"'"),
	through("1,000,000 records, one partition", 1, 1, 1_000_000, keyed),
	through("100,000 records, 1,000 partitions", 1000, 4, 100_000, keyed),
	through("1,000,000 records, 200 consumers", 200, 200, 1_000_000, keyed),
	through("400 values of 900 kB", 3, 2, 400, "--key 'k{n}' --value '"+strings.Repeat("x", 900_000)+"{n}'"),
	through("3,000 unbatched sends", 12, 4, 3000, keyed+" --sync"),
	through("30,000 unbatched sends", 12, 4, 30_000, keyed+" --sync"),
	onStored("100,000 records, --sum and --dedupe", `consumer start c --topic events --group sums --sum amount --dedupe id --config auto.offset.reset=earliest
wait group sums total is 4950000`),
	onStored("100,000 records, the console consumer", "kafka-console-consumer --topic events --from-beginning > all"),
	onStored("100,000 records, compacted", `kafka-configs --topic events --alter --add-config cleanup.policy=compact,segment.ms=1000
sleep 2s; producer send app --count 1000 --key 'user-{n}'; wait topic events records is 2000`),
	onStored("100,000 records, a broker crashes and returns", `broker crash 1; sleep 1m; broker start 1
wait topic events under-replicated is 0`),
	{name: "compare acks 0 1 all", setup: "cluster\n", script: "compare acks 0 1 all\n"},
	{name: "compare sending sync async linger", setup: "cluster\n", script: "compare sending sync async linger\n"},
	{name: "1 hour behind a cut link", setup: "cluster\n" + topic(12) + consumers(4) + "sleep 1m\n", script: "network cut c1 broker-1; sleep 1h\n"},
}

// through sends records to a group that has already joined.
func through(name string, partitions, members, count int, options string) workload {
	return workload{
		name:   name,
		setup:  "cluster\n" + topic(partitions) + consumers(members) + "producer start app --topic events\nwait group readers state is Stable\n",
		script: fmt.Sprintf("producer send app --count %[1]d %[2]s\nwait group readers processed is %[1]d\n", count, options),
	}
}

func onStored(name, script string) workload {
	return workload{name: name, setup: stored(100_000), script: script + "\n"}
}

// panels times the clicks that open the heavier views, on the usual number of records and on a hundred times that.
func (b bench) panels() {
	for _, count := range []int{3000, 300_000} {
		for _, view := range []struct{ name, button string }{
			{"Replicas", "topic.show-replicas:events"}, {"Keys", "topic.keys:events"}, {"Charts", "tab:charts"},
			{"Records", "tab:records"}, {"Lessons", "mode.lessons"},
		} {
			if name := fmt.Sprintf("Opening %s, %d records", view.name, count); b.wants(name) {
				row(name, b.median(func() float64 { return opening(b.t, stored(count), view.button) }), "", "", "")
			}
		}
	}
}

func opening(t browser.T, setup, button string) (millis float64) {
	page := openPage(t)
	defer page.Close()
	page.Run(setup)
	page.Locate(button)
	return browser.Eval[float64](page, "("+clickAndPaint+")(document.querySelector("+browser.Quote("[data-testid='"+button+"']")+"))")
}
