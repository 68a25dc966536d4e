package main

import (
	"fmt"
	"strings"
)

// workload is a script to time. Its expect lines keep a wrong answer from counting as a quick one.
type workload struct {
	name     string
	target   string
	setup    string // not timed; it starts with cluster, since the page opens on an example
	script   string
	baseline baseline
}

// baseline is JavaScript that does comparable work in the same browser.
type baseline struct{ name, script string }

var workloads = []workload{
	{
		name:   "3,000-row exercise",
		target: "100 ms",
		setup:  "cluster\n",
		script: `kafka-topics --create --topic events --partitions 3 --replication-factor 3
producer start app --topic events
producer send app --file sample.csv --key-column key
producer flush app
consumer start c1 --topic events --group readers --config auto.offset.reset=earliest
wait group readers processed is 3000
expect group readers distinct is 3000
`,
	},
	{
		name:   "1,000,000 records, 12 partitions, group of 4",
		target: "1000 ms",
		setup:  "cluster\n" + topic(12) + consumers(4) + "producer start app --topic events\nwait group readers state is Stable\n",
		script: `producer send app --count 1000000 --key 'user-{n%1000}' --value 'order {n}' --size 100
producer flush app
wait group readers processed is 1000000
expect producer app acked is 1000000
`,
		baseline: baseline{
			name: "JSON.stringify and JSON.parse of as many",
			script: `let bytes = 0;
for (let n = 0; n < 1e6; n++) {
  bytes += JSON.parse(JSON.stringify({key: "user-" + n % 1000, value: ("order " + n).padEnd(100)})).value.length;
}
if (bytes !== 1e8) throw new Error("lost some")`,
		},
	},
	handling("adds up a JSON field", `
    state["total"] = state.get("total", 0) + json.loads(record.value)["amount"]`),
	handling("also drops repeats by id", `
    event = json.loads(record.value)
    seen = state.setdefault("seen", set())
    if event["id"] not in seen:
        seen.add(event["id"])
        state["total"] = state.get("total", 0) + event["amount"]`),
	{
		name:   "7 idle days with live consumers",
		target: "100 ms",
		setup: "cluster\n" + topic(12) + consumers(4) + `producer start app --topic events
producer send app --count 1000 --key 'user-{n}' --value 'order {n}'
wait group readers processed is 1000
`,
		script: "sleep 7d\nexpect group readers members is 4\nexpect group readers lag is 0\n",
	},
}

// handling is 100,000 stored records going through a handler with this body.
func handling(what, body string) workload {
	return workload{
		name:   "100,000 records, a handler that " + what,
		target: "1000 ms",
		setup: stored(100_000) + `cat > total.py <<'END'
def handle(record, state):` + body + "\nEND\n",
		script: `consumer start c1 --topic events --group readers --handler total.py --config auto.offset.reset=earliest
wait group readers processed is 100000
expect group readers total is 4950000
`,
	}
}

// stored is a cluster that holds this many small JSON records.
func stored(count int) string {
	return "cluster\n" + topic(12) + fmt.Sprintf(`producer start app --topic events
producer send app --count %d --key 'user-{n%%1000}' --value '{"id": "event-{n}", "amount": {n%%100}}'
producer flush app
`, count)
}

func topic(partitions int) string {
	return fmt.Sprintf("kafka-topics --create --topic events --partitions %d --replication-factor 3\n", partitions)
}

func consumers(count int) string {
	return each(count, "consumer start c%d --topic events --group readers --config auto.offset.reset=earliest\n")
}

func each(count int, format string) string {
	var lines strings.Builder
	for n := range count {
		fmt.Fprintf(&lines, format, n+1)
	}
	return lines.String()
}
