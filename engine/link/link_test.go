package link

import (
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"kafkasandbox/engine/text"
)

const sample = "producer send shop --key 'ключ' --value '<b>&\x00\xff'\r\n"

func refusal(value string) string {
	if _, err := Decode(value); err != nil {
		return text.Of(err).ID
	}
	return ""
}

func TestAValueSurvivesWhatCarriesIt(t *testing.T) {
	value := Encode(sample)
	if url.QueryEscape(value) != value {
		t.Errorf("%s needs escaping", value)
	}
	for _, carried := range []string{value, value + ").", value[:20] + "\r\n " + value[20:], value[:20] + "%0A" + value[20:], value + "=="} {
		if got, err := Decode(carried); got != sample || err != nil {
			t.Errorf("%q gave %q, %v", carried, got, err)
		}
	}
}

func TestEveryCutIsCalledACut(t *testing.T) {
	value := Encode(sample)
	for length := range len(value) {
		if got := refusal(value[:length]); got != "link.cut-off" {
			t.Errorf("%d of %d letters: %q", length, len(value), got)
		}
	}
}

func TestAChangedLetterNeverGivesOtherText(t *testing.T) {
	value := Encode(sample)
	for i := range value {
		if got, err := Decode(value[:i] + "Q" + value[i+1:]); err == nil && got != sample {
			t.Errorf("letter %d gave %q", i, got)
		}
	}
	if got := refusal("2" + value[1:]); got != "link.newer" {
		t.Errorf("another packing: %q", got)
	}
}

func TestInflatingStopsAtTheLimit(t *testing.T) {
	if got := refusal(Encode(strings.Repeat("a", MaxTextBytes))); got != "" {
		t.Errorf("at the limit: %s", got)
	}
	if got := refusal(Encode(strings.Repeat("a", MaxTextBytes+1))); got != "link.too-large" {
		t.Errorf("past the limit: %q", got)
	}
}

func TestOnlyShortValuesFit(t *testing.T) {
	noise := make([]byte, MaxLength)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // It never fails.
	// Noise does not compress, and base 64 writes three bytes as four letters.
	for length, want := range map[int]bool{MaxLength*3/4 - 100: true, MaxLength * 3 / 4: false} {
		if _, fits := Fit(string(noise[:length])); fits != want {
			t.Errorf("%d bytes fit: %t", length, fits)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(Encode(sample))
	f.Add(Encode(""))
	f.Fuzz(func(t *testing.T, value string) {
		if content, err := Decode(value); len(content) > MaxTextBytes || err != nil && !text.English().Has(text.Of(err).ID) {
			t.Errorf("got %d bytes, %v", len(content), err)
		}
		if again, err := Decode(Encode(value)); again != value || err != nil {
			t.Errorf("came back as %q, %v", again, err)
		}
	})
}
