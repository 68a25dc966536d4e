package tool

import (
	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// payloads makes the records of a performance test. The value is random letters, one of the choices, or else the
// record's number.
type payloads struct {
	sim.Frozen
	seed    uint64
	choices []string
	// Each value is a stretch of the letters, padded to size.
	letters       string
	stretch, size int64
	// keyRange is 0 for no keys.
	keyRange   int64
	randomKeys bool
	// first is the number of the order's first record.
	first int64
}

const (
	letterStarts = 4096
	// letterBudget bounds the memory of a test. Past it, a value is a few letters and padding, which is free.
	letterBudget = 32 << 20
	fewLetters   = 8
)

func (p *payloads) useLetters(count, size int64) {
	p.size, p.stretch = size, size
	if size > letterBudget/max(count, 1) {
		p.stretch = min(size, fewLetters)
	}
	letters := make([]byte, letterStarts+p.stretch)
	for i := range letters {
		letters[i] = 'A' + byte(sim.Draw(p.seed, "letter", int64(i))%26)
	}
	p.letters = string(letters)
}

// Row implements producer.Rows.
func (p *payloads) Row(index int) record.Record {
	number := p.first + int64(index)
	draw := sim.Draw(p.seed, "", number)
	made := record.Record{Timestamp: producer.NoTimestamp}
	switch {
	case p.size > 0:
		start := int64(draw % letterStarts)
		made.Value, made.Padding = record.Of(p.letters[start:start+p.stretch]), int32(p.size-p.stretch)
	case p.choices != nil:
		made.Value = record.Of(p.choices[draw%uint64(len(p.choices))])
	default:
		made.Value = record.Of(decimal(number))
	}
	if p.randomKeys {
		number = int64(draw >> 32)
	}
	if p.keyRange > 0 {
		made.Key = record.Of(decimal(number % p.keyRange))
	}
	return made
}

// meanSize is the mean length of count values, from an even sample.
func (p *payloads) meanSize(count int64) float64 {
	const samples = 1000
	var bytes, taken int64
	for index := int64(0); index < count; index += max(count/samples, 1) {
		made := p.Row(int(index))
		bytes, taken = bytes+int64(len(made.Value.Text))+int64(made.Padding), taken+1
	}
	return float64(bytes) / float64(taken)
}
