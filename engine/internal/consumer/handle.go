package consumer

import (
	"encoding/json"
	"strings"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/database"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// This file is the application's own code: what it does with one record. Anything else that looks inside records
// belongs in readsRecords and handle.

// failure is the application's code throwing on a record, which ends the process.
type failure struct {
	cause       fact.Cause
	exception   protocol.Exception
	explanation text.Message
}

func unusable(explanation text.Message) *failure {
	return &failure{cause: fact.RecordUnusable, exception: protocol.Exception{Name: "BadRecordException", Message: explanation.Error()}, explanation: explanation}
}

// readsRecords is false when batches can be processed without unpacking them.
func (c *Consumer) readsRecords() bool {
	return c.Options.Sum != "" || c.Options.Dedupe != "" || c.Options.ForwardTo != "" || c.Options.hasHandler()
}

func (c *Consumer) handle(ctx node.Context, from protocol.TopicPartition, r *record.Record) *failure {
	if (c.Options.Sum != "" || c.Options.Dedupe != "") && !r.IsTombstone() {
		if fresh, problem := c.store(ctx.Databases.Of(c.Group()), r.Value.Text); !fresh {
			return problem
		}
	}
	if c.Options.hasHandler() {
		if problem := c.runHandler(ctx, from, r); problem != nil {
			return problem
		}
	}
	if c.Options.ForwardTo != "" {
		c.forwarder.add(c.Options.ForwardTo, r)
	}
	return nil
}

// store changes the database in one step or not at all, and reports whether the record was new to it.
func (c *Consumer) store(db *database.Database, value string) (fresh bool, problem *failure) {
	var object fields
	if json.Unmarshal([]byte(value), &object) != nil {
		object = nil
	}
	id, problem := object.text(c.Options.Dedupe)
	if problem != nil {
		return false, problem
	}
	number, problem := object.text(c.Options.Sum)
	if problem != nil {
		return false, problem
	}
	amount, numeric := database.ParseDecimal(number)
	switch {
	case c.Options.Sum != "" && !numeric:
		shown := string([]rune(number)[:min(len([]rune(number)), database.MaxDigits)])
		return false, unusable(text.M("consumer.record.not-number", text.S("field", c.Options.Sum), text.S("value", shown)))
	case c.Options.Dedupe != "" && !db.FirstSight(id):
		return false, nil
	case c.Options.Sum != "":
		db.Add(amount)
	}
	return true, nil
}

// fields are those of a JSON object, or nil when the value is not one.
type fields map[string]json.RawMessage

// text is a string field's content, or any other field as it is written. The empty name asks for nothing.
func (f fields) text(name string) (string, *failure) {
	raw, found := f[name]
	if !found && name != "" { // As with a file's columns, another letter case will do.
		for _, other := range sim.Keys(f) {
			if strings.EqualFold(other, name) {
				raw, found = f[other], true
			}
		}
	}
	switch {
	case name == "":
		return "", nil
	case f == nil:
		return "", unusable(text.M("consumer.record.not-json", text.S("field", name)))
	case !found || string(raw) == "null":
		return "", unusable(text.Suggest(text.M("consumer.record.no-field", text.S("field", name)), name, sim.Keys(f)))
	}
	var content string
	if raw[0] != '"' || json.Unmarshal(raw, &content) != nil {
		return string(raw), nil
	}
	return content, nil
}
