package verb

import (
	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/datafile"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

const (
	// atOnceBytes is the largest file that is read without the clock moving.
	atOnceBytes = 1 << 20
	sliceBytes  = 64 << 10
)

// sendingFile reads a file, and then gives the producer its order. Nothing is sent from a file with a mistake.
type sendingFile struct {
	command.Slices
	command.Progress
	reading *datafile.Reading `sim:"transient"`
	name    string
	address node.ID
	send    world.Send
}

func sendFile(ctx *command.Context, args *command.Args, address node.ID, order producer.Order) (command.Running, error) {
	name := args.Text("file", "")
	content, err := ctx.ReadFile(name)
	if err != nil {
		return nil, err
	}
	order.Count = args.Int("count", mostRecords, 0, mostRecords)
	sending := &sendingFile{name: args.Operands[0], address: address, send: world.Send{Order: order, File: name}}
	sending.send.Reading = datafile.Options{
		KeyColumn: args.Text("key-column", ""), TimestampColumn: args.Text("timestamp-column", ""),
		Encoding: args.Text("encoding", ""), DateOrder: args.Text("date-order", ""),
	}
	sending.reading = datafile.NewReading(name, content, sending.send.Reading)
	if len(content) <= atOnceBytes || len(content) > datafile.MaxBytes {
		return nil, sending.handOver(ctx)
	}
	sending.Total = int64(len(content) / sliceBytes)
	return sending, nil
}

func (s *sendingFile) Step(ctx *command.Context) (bool, error) {
	if s.Due(ctx) {
		s.Done++
		s.reading.Reach(s.Done, s.Total)
	}
	if ctx.Waiting.Progress = s.Progress; s.Done < s.Total {
		return false, nil
	}
	return true, s.handOver(ctx)
}

func (s *sendingFile) handOver(ctx *command.Context) error {
	table, err := s.reading.Table()
	if err != nil {
		return err
	}
	if ctx.World.ClientAt(s.address).Producer() == nil {
		return text.M("producer.not-running", text.S("name", s.name))
	}
	s.send.Order.Rows, s.send.Order.Count = table, min(s.send.Order.Count, int64(table.Len()))
	return give(ctx, s.address, s.send)
}
