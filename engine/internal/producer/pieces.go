package producer

// Piece is a part of a template: fixed text, and after it perhaps a number.
type Piece struct {
	Text            string
	Counter, Random bool
	// Modulus is 0 for a counter that only grows.
	Modulus uint64
}

// Pieces takes the template apart, for writing it in another language.
func (t *Template) Pieces() (pieces []Piece) {
	if t.parts == nil {
		return []Piece{{Text: t.Source}}
	}
	for _, part := range t.parts {
		pieces = append(pieces, Piece{Text: part.text, Counter: part.number == counter, Random: part.number == random, Modulus: part.modulus})
	}
	return pieces
}
