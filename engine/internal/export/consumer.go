package export

import (
	"strings"

	"kafkasandbox/engine/internal/consumer"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

func (e *exporter) consumerProgram(client *world.Client) string {
	c := client.Consumer()
	options := &c.Options
	e.noteUnknown(client.Name, options.Client, settings.ScopeConsumer, options.Config)
	if options.ManualPoll {
		e.note("export.manual", text.S("name", client.Name))
	}
	if options.Takes > 0 {
		e.note("export.setting", text.S("name", client.Name), text.S("setting", "--takes"))
	}

	var out lines
	imports := "from kafka import KafkaConsumer"
	if c.Forwarder() != nil {
		imports += ", KafkaProducer"
	}
	out.add(imports, "", "import support", "")
	out.call("consumer", "KafkaConsumer", e.consumerSettings(client.Name, c.Settings))
	out.add(reading(options))
	if forwarder := c.Forwarder(); forwarder != nil {
		out.call("producer", "KafkaProducer", e.producerSettings(client.Name, forwarder.Settings))
		if out.add("send = support.Sender(producer)"); forwarder.Transactional() {
			out.add("producer.init_transactions()")
		}
	}
	if keepsState(options) {
		out.add("database = support.Database(" + python(c.Group()) + ")")
		e.writeHandle(&out, c)
	}
	out.add("")
	writeLoop(&out, c)
	if out.add("", "consumer.close()"); c.Forwarder() != nil {
		out.add("send.finish()")
	}
	if keepsState(options) {
		out.add("database.show()")
	}
	return out.String()
}

func keepsState(options *consumer.Options) bool {
	return options.Handler.Name != "" || options.Sum != "" || options.Dedupe != ""
}

func reading(options *consumer.Options) string {
	var names []string
	for _, topic := range options.Topics {
		names = append(names, python(topic))
	}
	if names != nil {
		return "consumer.subscribe([" + strings.Join(names, ", ") + "])"
	}
	for _, tp := range options.Assign {
		names = append(names, "support.TopicPartition("+python(tp.Topic)+", "+number(tp.Partition)+")")
	}
	return "consumer.assign([" + strings.Join(names, ", ") + "])"
}

func forwarding(options *consumer.Options) string {
	return "send(" + python(options.ForwardTo) + ", record.key, record.value, headers=record.headers)"
}

// writeHandle loads the learner's handler, or writes the one that --sum and --dedupe stand for.
func (e *exporter) writeHandle(out *lines, c *consumer.Consumer) {
	options := &c.Options
	if code := options.Handler; code.Name != "" {
		file := e.once(origin{"handler", code.Name, code.Text}, func() string {
			stem, _ := splitName(code.Name)
			return e.add("handlers/", stem, ".py", code.Text)
		})
		sender := ""
		if c.Forwarder() != nil {
			sender = ", send"
		}
		out.add("handle = support.load_handler(" + python(file) + sender + ")")
		return
	}
	out.add("", "")
	out.open("def handle(record, state):")
	out.open("if record.value is not None:")
	out.add("event = support.exact_json(record.value)")
	if options.Dedupe != "" {
		id := "event[" + python(options.Dedupe) + "]"
		out.add(`seen = state.setdefault("seen", set())`, "if "+id+" in seen:", "    return", "seen.add("+id+")")
	}
	if options.Sum != "" {
		out.add(`state["total"] = state.get("total", 0) + support.number(event[` + python(options.Sum) + `])`)
	}
	if out.depth--; options.ForwardTo != "" {
		out.add(forwarding(options))
	}
	out.depth--
	out.add("")
}

func writeLoop(out *lines, c *consumer.Consumer) {
	options, transactional := &c.Options, c.Options.TransactionalID != ""
	schedule := ""
	if options.Every > 0 {
		schedule = ", every=" + seconds(options.Every)
	}
	out.open("for records in support.polls(consumer" + schedule + "):")
	if c.CommitMode == consumer.CommitBefore {
		out.add("consumer.commit()")
	}
	if transactional {
		out.open("with support.transaction(producer, consumer):")
	}
	writeWork(out, options)
	out.depth = 1
	if c.Forwarder() != nil && !transactional {
		out.add("producer.flush()")
	}
	if c.CommitMode == consumer.CommitAfter {
		out.add("consumer.commit()")
	}
	out.depth = 0
}

// writeWork saves the state once a poll, or, where work takes time, once a record, so that others need not wait for it.
func writeWork(out *lines, options *consumer.Options) {
	const withState = "with database.state() as state:"
	if keepsState(options) && options.Work == 0 {
		out.open(withState)
	}
	out.open("for record in records:")
	if options.Work > 0 {
		if out.add("support.sleep(" + seconds(options.Work) + ")  # stands for the work"); keepsState(options) {
			out.open(withState)
		}
	}
	if keepsState(options) {
		out.add("handle(record, state)")
	} else {
		out.add("print(record.topic, record.partition, record.offset, record.key, record.value)")
	}
	if options.ForwardTo != "" && options.Sum == "" && options.Dedupe == "" {
		out.add(forwarding(options))
	}
}
