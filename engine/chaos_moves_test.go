package engine

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"
)

// The topics of a random session. Each is there for one promise, but "loose", which promises nothing.
const (
	safeTopic    = "safe"
	compactTopic = "latest"
	ledgerTopic  = "ledger"
	copyTopic    = "copy"
	looseTopic   = "loose"
)

var (
	chaosTopics    = []string{safeTopic, compactTopic, ledgerTopic, copyTopic, looseTopic}
	chaosProducers = []string{"idem", "kv", "tx", "wild"}
	chaosConsumers = []string{"c1", "c2", "c3", "e1", "e2", "exact", "copier", "drifter", "coder"}
)

// tallyHandler counts each value once, however often it comes, and sends it on.
const tallyHandler = `def handle(record, state):
    seen = state.setdefault("seen", {}).setdefault(record.key, set())
    if record.value not in seen:
        seen.add(record.value)
        state["total"] = state.get("total", 0) + 1
        send("` + looseTopic + `", record.key, record.value)`

type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0))} }

func (d dice) oneOf(choices ...string) string { return choices[d.IntN(len(choices))] }

func stack() []byte { return debug.Stack() }

// plan is what the session has asked for, which the checkers hold against what happened.
type plan struct {
	brokers int
	// assignor is that of group "classic". static says that it has a static member, and grown that its topic may have grown.
	assignor      string
	static, grown bool
	// orders numbers the sends. A value is "PROCESS/THREAD/ORDER/N", and must be stored in that order within a thread.
	orders int
	// process numbers each producer's restarts, and ordered lists the values that its present process was given.
	process map[string]int
	ordered map[string][]string
}

func newPlan() plan { return plan{process: map[string]int{}, ordered: map[string][]string{}} }

func (c *chaos) setUp() {
	c.brokers = 3 + c.IntN(2)
	c.must("cluster --brokers %d --config offsets.topic.num.partitions=3 --config transaction.state.log.num.partitions=2"+
		" --config replica.fetch.wait.max.ms=%s", c.brokers, c.oneOf("500", "2000", "2000"))
	create := func(topic string, replicas int, config string) {
		c.must("kafka-topics --create --topic %s --partitions %d --replication-factor %d %s", topic, 1+c.IntN(3), replicas, config)
	}
	const careful = "--config min.insync.replicas=2"
	create(safeTopic, 3, careful)
	create(compactTopic, 3, careful+" --config cleanup.policy=compact --config segment.ms=5000 --config delete.retention.ms=20000")
	create(ledgerTopic, 3, careful+c.oneOf("", " --config cleanup.policy=compact --config segment.ms=5000"))
	create(copyTopic, 3, careful)
	create(looseTopic, 2, "--config segment.ms=5000 --config retention.ms=20000 --config unclean.leader.election.enable="+c.oneOf("true", "false"))

	// Shorter timeouts than Kafka's keep a seed quick.
	const fresh = "--config metadata.max.age.ms=40000"
	batching := func() string {
		return fmt.Sprintf("%s --config linger.ms=%s --config batch.size=%s --config delivery.timeout.ms=60000", fresh, c.oneOf("0", "5", "500"), c.oneOf("100", "16384"))
	}
	c.must("producer start idem --topic %s %s", safeTopic, batching())
	c.must("producer start kv --topic %s %s", compactTopic, batching())
	c.must("producer start tx --topic %s %s --config transactional.id=tx", ledgerTopic, batching())
	c.must("producer start wild --topic %s --client %s --config acks=%s", looseTopic, c.oneOf("java", "librdkafka"), c.oneOf("0", "1"))

	start := func(name, topic, group, options string) {
		c.must("consumer start %s --topic %s --group %s --config auto.offset.reset=earliest --work %s %s %s",
			name, topic, group, c.oneOf("0s", "0s", "20ms"), fresh+" --config fetch.max.wait.ms=2000", options)
	}
	c.assignor = c.oneOf("range", "roundrobin", "sticky", "cooperative-sticky")
	for _, name := range []string{"c1", "c2", "c3"} {
		commit, instance := c.oneOf("auto", "after"), c.oneOf("", "", "--config group.instance.id="+name)
		c.static = c.static || instance != ""
		start(name, safeTopic, "classic", fmt.Sprintf("--commit %s --config partition.assignment.strategy=%s %s", commit, c.assignor, instance))
	}
	for _, name := range []string{"e1", "e2"} {
		start(name, safeTopic, "epochs", "--config group.protocol=consumer --commit "+c.oneOf("auto", "after"))
	}
	start("exact", ledgerTopic, "exact", "--config isolation.level=read_committed")
	start("copier", safeTopic, "copier", "--forward-to "+copyTopic+" --transactional-id copier")
	c.must("cat > tally.py <<'END'\n%s\nEND", tallyHandler)
	start("coder", safeTopic, "coder", "--handler tally.py --commit after")
	start("drifter", looseTopic, "drifter", "--client "+c.oneOf("java", "kafka-python"))
}

func (c *chaos) move() {
	switch roll := c.IntN(100); {
	case roll < 35:
		c.send(c.oneOf(chaosProducers...))
	case roll < 55:
		c.upsetBroker()
	case roll < 68:
		c.upsetNetwork()
	case roll < 78:
		c.try("consumer %s %s", c.oneOf("stop", "crash", "hang", "resume", "restart", "restart"), c.oneOf(chaosConsumers...))
	case roll < 84:
		name := c.oneOf(chaosProducers...)
		c.try("producer crash %s", name)
		c.restartProducer(name)
	case roll < 92:
		c.endTransaction(c.oneOf("commit", "commit", "abort"))
	default:
		c.administer()
	}
	if c.IntN(50) == 0 {
		c.must("sleep 6m")
	} else if pause := c.oneOf("", "1ms", "2ms", "7ms", "100ms", "1s", "4s", "10s", "50s"); pause != "" {
		c.must("sleep %s", pause)
	}
}

func (c *chaos) send(name string) {
	process := c.sandbox.world().Client(name).Producer()
	if process.Transactional() && !process.Txn.Begun() {
		c.try("producer begin %s", name)
	}
	c.orders++
	count, thread, options := 1+c.IntN(20), 0, c.oneOf("", "", "--sync")
	if c.IntN(4) == 0 {
		thread, options = c.orders, "--rate "+c.oneOf("2", "200")
	}
	prefix := fmt.Sprintf("%d/%d/%d/", c.process[name], thread, c.orders)
	value := "--value '" + prefix + "{n}'"
	if name == "kv" && c.IntN(5) == 0 {
		count, value = 1, "--tombstone"
	}
	if c.try("producer send %s --count %d --key 'k{random:6}' %s %s", name, count, value, options).OK {
		for n := range count {
			c.ordered[name] = append(c.ordered[name], fmt.Sprint(prefix, n))
		}
	}
}

func (c *chaos) restartProducer(name string) {
	c.must("producer restart %s", name)
	c.process[name]++
	c.ordered[name] = nil
}

// endTransaction waits for nothing: with the coordinator down, a commit in the foreground would never return.
func (c *chaos) endTransaction(verb string) {
	c.try("producer %s tx &", verb)
}

func (c *chaos) broker() int { return 1 + c.IntN(c.brokers) }

func (c *chaos) upsetBroker() {
	switch verb := c.oneOf("crash", "crash", "stop", "start", "start", "start", "restart"); verb {
	case "restart":
		c.try("broker restart %d &", c.broker())
	case "crash":
		c.try("broker crash %s", c.oneOf(fmt.Sprint(c.broker()), "--leader-of safe-0", "--coordinator-of classic"))
	default:
		c.try("broker %s %d", verb, c.broker())
	}
}

func (c *chaos) upsetNetwork() {
	near := fmt.Sprint("broker-", c.broker())
	far := c.oneOf(fmt.Sprint("broker-", c.broker()), "controller", c.oneOf(chaosProducers...), c.oneOf(chaosConsumers...))
	switch c.IntN(6) {
	case 0, 1:
		c.try("network cut %s %s", near, far)
	case 2:
		c.try("network delay %s %s %s", near, far, c.oneOf("50ms", "2s", "20s"))
	case 3:
		c.try("network drop-reply %s", c.oneOf(chaosProducers...))
	default:
		c.must("network heal")
	}
}

func (c *chaos) administer() {
	switch c.IntN(3) {
	case 0:
		c.try("kafka-leader-election --election-type preferred --all-topic-partitions")
	case 1:
		topic := c.oneOf(safeTopic, looseTopic)
		c.grown = c.grown || topic == safeTopic
		c.try("kafka-topics --alter --topic %s --partitions %d", topic, 2+c.IntN(3))
	default:
		replicas := c.Perm(c.brokers)
		c.must(`echo '{"version":1,"partitions":[{"topic":"%s","partition":0,"replicas":[%d,%d,%d]}]}' > move.json`,
			c.oneOf(chaosTopics...), replicas[0]+1, replicas[1]+1, replicas[2]+1)
		c.try("kafka-reassign-partitions --reassignment-json-file move.json --execute --additional")
	}
}

// heal mends everything, and requires the cluster and every client to get back to work.
func (c *chaos) heal() {
	c.must("network heal")
	c.must("sleep 15s")
	for _, each := range c.sandbox.world().Brokers {
		if !each.Running() {
			c.must("broker start %d", each.ID)
		}
	}
	c.must("wait broker @every state is running")
	c.must("wait topic @every under-replicated is 0 --timeout 15m")
	for _, name := range chaosConsumers {
		c.try("consumer resume %s", name)
	}
	c.must("sleep 5s")
	if process := c.sandbox.world().Client("tx").Producer(); process.Running() && process.Txn.Begun() {
		c.try("producer commit tx")
	}
	for _, name := range chaosProducers {
		if !c.sandbox.world().Client(name).Process.Running() {
			c.restartProducer(name)
		}
		c.must("producer flush %s", name)
	}
	c.must("sleep 80s")
	for _, name := range chaosConsumers {
		if !c.sandbox.world().Client(name).Process.Running() {
			c.must("consumer restart %s", name)
		}
	}
	c.must("sleep 100s")
	if c.grown && c.static {
		// As in Kafka, a static leader that restarts before it has heard of new partitions asks for no rebalance.
		c.must("consumer start passer --topic %s --group classic --config auto.offset.reset=earliest"+
			" --config partition.assignment.strategy=%s", safeTopic, c.assignor)
		c.must("sleep 10s; consumer remove passer; sleep 70s")
	}
	for group, members := range map[string]int{"classic": 3, "epochs": 2, "exact": 1, "copier": 1, "coder": 1} {
		c.require("group %s state is Stable and members is %d", group, members)
	}
}

func (c *chaos) require(format string, args ...any) {
	words := fmt.Sprintf(format, args...)
	condition, err := ParseCondition(words)
	if err != nil {
		c.fail("%v", err)
	} else if value, holds := c.sandbox.Check(condition); !holds {
		c.fail("after healing, %s does not hold: found %s", words, value)
	}
}
