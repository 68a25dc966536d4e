package export

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/datafile"
	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

// MaxDataBytes is how much of data files one export reads.
const MaxDataBytes = 32 << 20

func (e *exporter) producerProgram(client *world.Client) string {
	p, name := client.Producer(), text.S("name", client.Name)
	e.noteUnknown(client.Name, p.Options.Client, settings.ScopeProducer, p.Options.Config)
	var out lines
	out.add("from kafka import KafkaProducer", "", "import support", "")
	out.call("producer", "KafkaProducer", e.producerSettings(client.Name, p.Settings))
	out.add("send = support.Sender(producer)")
	if p.Transactional() {
		out.add("producer.init_transactions()")
		e.note("export.transactions", name)
	}
	if p.Options.ClockSkew != 0 {
		e.note("export.setting", name, text.S("setting", "--clock-skew"))
	}
	for _, send := range e.sendsOf(client) {
		out.add("")
		e.writeSend(&out, client, &send)
		out.depth = 0
	}
	out.add("", "send.finish()")
	return out.String()
}

// sendsOf puts a stream that never ends last, where it holds nothing up.
func (e *exporter) sendsOf(client *world.Client) []world.Send {
	name, endless := text.S("name", client.Name), func(send world.Send) bool { return send.Order.Count == producer.Endless }
	if client.Ordered > len(client.Sends) {
		e.note("export.many-sends", name, text.N("limit", world.KeptSends))
	}
	if client.Ordered == 0 {
		e.note("export.no-sends", name)
		return []world.Send{{Topic: client.Producer().Options.Topic, Order: producer.Order{Count: 1, Value: producer.Literal("hello")}}}
	}
	sends := slices.DeleteFunc(slices.Clone(client.Sends), endless)
	if streams := len(client.Sends) - len(sends); streams > 1 {
		e.note("export.streams", name)
	}
	for _, send := range slices.Backward(client.Sends) {
		if endless(send) {
			return append(sends, send)
		}
	}
	return sends
}

func (e *exporter) writeSend(out *lines, client *world.Client, send *world.Send) {
	order, p := &send.Order, client.Producer()
	numbers, variables := "range("+number(order.Count)+")", "n"
	switch {
	case send.File != "":
		rows := e.rowsFile(send)
		if rows == "" {
			return
		}
		numbers, variables = "enumerate(support.rows("+python(rows)+", "+number(order.Count)+"))", "n, row"
	case order.Count == producer.Endless:
		numbers = "support.for_ever()"
	}
	const transaction = "with support.transaction(producer):"
	if order.Rate > 0 {
		numbers = "support.paced(" + numbers + ", per_second=" + fraction(order.Rate, 1000) + ")"
	} else if p.Transactional() {
		out.open(transaction)
	}
	call := "send(" + strings.Join(e.sendArguments(client, send), ", ") + ")"
	if order.Count != 1 || send.File != "" || strings.Contains(call, "str(n") {
		out.open("for " + variables + " in " + numbers + ":")
	}
	if order.Rate > 0 && p.Transactional() {
		out.open(transaction)
	}
	if out.add(call); order.Sync {
		out.add("producer.flush()")
	}
}

func (e *exporter) sendArguments(client *world.Client, send *world.Send) []string {
	order, arguments := &send.Order, []string{python(send.Topic)}
	switch {
	case order.HasKey:
		arguments = append(arguments, "key="+e.expression(&order.Key))
	case send.Reading.KeyColumn != "":
		arguments = append(arguments, `key=row["key"]`)
	case !order.HasPartition && client.Producer().Settings.Keyless != settings.Random && client.Producer().Settings.Keyless != settings.RoundRobin:
		e.note("export.keyless", text.S("name", client.Name))
	}
	value := e.expression(&order.Value)
	switch {
	case order.Tombstone:
		value = "None"
	case send.File != "":
		value = `row["value"]`
	}
	if order.Size > 0 {
		value = "support.padded(" + value + ", " + number(order.Size) + ")"
	}
	arguments = append(arguments, "value="+value)
	if order.HasPartition {
		arguments = append(arguments, "partition="+number(order.Partition))
	}
	if order.HasTimestamp || send.Reading.TimestampColumn != "" {
		e.note("export.timestamps")
		stamp := `row["timestamp"]`
		if order.HasTimestamp {
			stamp = number(order.Timestamp)
		}
		arguments = append(arguments, "timestamp_ms="+stamp)
	}
	var headers []string
	for i := range order.Headers {
		headers = append(headers, "("+python(order.Headers[i].Key)+", "+e.expression(&order.Headers[i].Value)+")")
	}
	if headers != nil {
		arguments = append(arguments, "headers=["+strings.Join(headers, ", ")+"]")
	}
	return arguments
}

// expression writes a template in Python, where n counts the records.
func (e *exporter) expression(template *producer.Template) string {
	var terms []string
	pieces := template.Pieces()
	for _, piece := range pieces {
		if piece.Text != "" || len(pieces) == 1 {
			terms = append(terms, python(piece.Text))
		}
		switch modulus := strconv.FormatUint(piece.Modulus, 10); {
		case piece.Random:
			e.note("export.random")
			terms = append(terms, "str(support.randrange("+modulus+"))")
		case piece.Counter && piece.Modulus > 0:
			terms = append(terms, "str(n % "+modulus+")")
		case piece.Counter:
			terms = append(terms, "str(n)")
		}
	}
	return strings.Join(terms, " + ")
}

// rowsFile adds a data file as it is, and as the records that the sandbox makes of it, so that Python need not guess
// its separators, encoding and dates. It gives "" for a file that is left out.
func (e *exporter) rowsFile(send *world.Send) string {
	return e.once(origin{"rows", send.File, fmt.Sprint(send.Reading)}, func() string {
		content, err := e.readFile(send.File)
		if err == nil && e.dataBytes+len(content) > MaxDataBytes {
			e.note("export.large-file", text.S("file", send.File), text.N("limit", MaxDataBytes>>20))
			return ""
		}
		var table *datafile.Table
		if e.dataBytes += len(content); err == nil {
			table, err = datafile.NewReading(send.File, content, send.Reading).Table()
		}
		if err != nil {
			e.note("export.bad-file", text.S("file", send.File), text.Sub("problem", text.Of(err)))
			return ""
		}
		stem, ending := splitName(send.File)
		e.once(origin{kind: "data", name: send.File}, func() string { return e.add("data/", stem, ending, content) })
		return e.add("data/", stem, ".records.jsonl", recordLines(table))
	})
}

// splitName keeps an ending only if it is one that data has.
func splitName(file string) (stem, ending string) {
	name := path.Base(file)
	if ending = strings.ToLower(path.Ext(name)); !slices.Contains([]string{".csv", ".tsv", ".jsonl", ".json"}, ending) {
		ending = ".txt"
	}
	return strings.TrimSuffix(name, path.Ext(name)), ending
}

func recordLines(table *datafile.Table) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for i := range table.Len() {
		r := table.Row(i)
		row := struct {
			Key       *string `json:"key"`
			Value     string  `json:"value"`
			Timestamp *int64  `json:"timestamp"`
		}{Value: r.Value.Text}
		if r.Key.Present {
			row.Key = &r.Key.Text
		}
		if r.Timestamp != producer.NoTimestamp {
			row.Timestamp = &r.Timestamp
		}
		_ = encoder.Encode(row) // It is plain data, written to memory.
	}
	return out.String()
}
