package datafile

import "strings"

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// PlainText undoes what editors do to a text file: byte-order marks, UTF-16 and other line ends.
func PlainText(content string) (string, error) {
	decoded, err := decode(content, "")
	return lineEnds.Replace(decoded), err
}
