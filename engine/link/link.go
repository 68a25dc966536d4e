// Package link carries text in the fragment of a URL, which a browser sends to no server. A value is the digit 1,
// for this way of packing, and then the text as zlib data in URL-safe base 64. What the text means is left to others.
package link

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"io"
	"net/url"
	"strings"

	"kafkasandbox/engine/text"
)

const (
	// MaxLength is the longest value worth offering as a link. Longer ones still open.
	MaxLength = 60_000
	// MaxTextBytes is the most that a value may inflate to.
	MaxTextBytes = 16 << 20

	packing = '1'
)

// Encode packs text into letters, digits, - and _.
func Encode(content string) string {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, _ = io.WriteString(writer, content) // A buffer never refuses.
	_ = writer.Close()
	return string(packing) + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// MayFit rules out, without packing it, text that is far too long for a link.
func MayFit(bytes int) bool {
	const bestRatio = 30
	return bytes <= bestRatio*MaxLength
}

// Fit is Encode for a value that is to be offered as a link.
func Fit(content string) (value string, fits bool) {
	if !MayFit(len(content)) {
		return "", false
	}
	if value = Encode(content); len(value) > MaxLength {
		return "", false
	}
	return value, true
}

// Decode unpacks a value. It overlooks what mail and chat programs add: line breaks, and punctuation at the end.
// Its errors are messages for the learner.
func Decode(value string) (string, error) {
	if unescaped, err := url.PathUnescape(value); err == nil {
		value = unescaped
	}
	value = strings.TrimRight(strings.Join(strings.Fields(value), ""), `.,;:!?)]>"'=`)
	switch {
	case value == "":
		return "", text.M("link.cut-off")
	case value[0] > packing && value[0] <= '9':
		return "", text.M("link.newer")
	case value[0] != packing:
		return "", text.M("link.damaged")
	}
	var content strings.Builder
	reader, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(value[1:])))
	if err == nil {
		_, err = io.Copy(&content, io.LimitReader(reader, MaxTextBytes+1))
	}
	switch {
	case content.Len() > MaxTextBytes:
		return "", text.M("link.too-large", text.N("megabytes", MaxTextBytes>>20))
	case errors.Is(err, io.ErrUnexpectedEOF), err != nil && len(value[1:])%4 == 1:
		return "", text.M("link.cut-off")
	case err != nil:
		return "", text.M("link.damaged")
	}
	return content.String(), nil
}
