package handler

import (
	"strings"

	"go.starlark.net/starlark"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/text"
)

// All that code can take from the sandbox or do to it: read its record, print, send and fail.

var recordFields = strings.Fields("topic partition offset key value headers timestamp")

type recordValue struct {
	topic     string
	partition int32
	record    record.Record
}

func (*recordValue) Type() string         { return "record" }
func (*recordValue) Freeze()              {}
func (*recordValue) Truth() starlark.Bool { return true }
func (*recordValue) Hash() (uint32, error) {
	return 0, text.M("handler.not-plain", text.S("type", "record"))
}
func (*recordValue) String() string { return "<record>" }

func textOrNone(bytes record.Bytes) starlark.Value {
	if !bytes.Present {
		return starlark.None
	}
	return starlark.String(bytes.Text)
}

func (r *recordValue) field(name string) starlark.Value {
	switch name {
	case "value":
		return textOrNone(r.record.PaddedValue())
	case "key":
		return textOrNone(r.record.Key)
	case "topic":
		return starlark.String(r.topic)
	case "partition":
		return starlark.MakeInt(int(r.partition))
	case "offset":
		return starlark.MakeInt64(r.record.Offset)
	case "timestamp":
		return starlark.MakeInt64(r.record.Timestamp)
	case "headers":
		var pairs []starlark.Value
		for header := range r.record.Headers.All() {
			pairs = append(pairs, starlark.Tuple{starlark.String(header.Key), textOrNone(header.Value)})
		}
		return starlark.NewList(pairs)
	default:
		return nil
	}
}

// KeptLines is how many printed lines are kept, and longestLine how much of each.
const (
	KeptLines   = 200
	longestLine = 1000
)

func (p *Program) line(name string, args starlark.Tuple, named []starlark.Tuple) (string, error) {
	separator, end := " ", ""
	if err := starlark.UnpackArgs(name, nil, named, "sep??", &separator, "end??", &end); err != nil {
		return "", err
	}
	w := writer{room: longestLine}
	for i, value := range args {
		if i > 0 {
			w.write(separator)
		}
		w.value(value, false, 0)
	}
	return w.shortened(), p.spend(len(args)+w.out.Len()/8, w.out.Len())
}

func (p *Program) print(args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	line, err := p.line("print", args, named)
	p.effects.Printed = Keep(p.effects.Printed, line)
	return starlark.None, err
}

// Keep adds printed lines to others, and drops the oldest past KeptLines.
func Keep(lines []string, more ...string) []string {
	lines = append(lines, more...)
	return lines[max(len(lines)-KeptLines, 0):]
}

func (p *Program) fail(args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	line, err := p.line("fail", args, named)
	if err != nil {
		return nil, err
	}
	return nil, text.M("handler.failed", text.S("words", line))
}

func (p *Program) send(args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var topic string
	var key, value starlark.Value = starlark.None, starlark.None
	if err := starlark.UnpackArgs("send", args, named, "topic", &topic, "key?", &key, "value?", &value); err != nil {
		return nil, err
	}
	switch {
	case p.state == nil:
		return nil, text.M("handler.send-outside")
	case len(p.effects.Sent) == MaxSends:
		return nil, text.M("handler.sends", text.N("limit", MaxSends))
	case len(topic) > longestLine || protocol.TopicNameProblem(topic) != "":
		return nil, text.M("handler.bad-topic", text.S("topic", brief(starlark.String(topic), true)))
	}
	topic = strings.Clone(topic)
	if err := p.admit(topic); err != nil {
		return nil, err
	}
	var fields [2]record.Bytes
	for i, given := range []starlark.Value{key, value} {
		if s, isText := given.(starlark.String); isText {
			if err := p.spend(len(s)/bytesPerStep, len(s)); err != nil {
				return nil, err
			}
			fields[i] = record.Of(strings.Clone(string(s)))
		} else if given != starlark.None {
			return nil, text.M("handler.send-text", text.S("type", typeName(given)))
		}
	}
	p.effects.Sent = append(p.effects.Sent, Outgoing{Topic: topic, Record: record.Record{Key: fields[0], Value: fields[1]}})
	return starlark.None, p.spend(32, 0)
}
