package ui

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/course"
	"kafkasandbox/engine/text"
)

// Locales holds the page's own words, in the format of [text.Locales].
//
//go:embed locales
var Locales embed.FS

const (
	fallbackLanguage = "en"
	languageKey      = "kafka-sandbox.language"
)

// languageChoices names each language in its own words.
var languageChoices = sync.OnceValue(func() (choices []Choice) {
	for _, language := range text.Languages() {
		choices = append(choices, Choice{language, loadCatalog(language).String(text.M("language.name"))})
	}
	return choices
})

func loadCatalog(language string) *text.Catalog {
	catalog, err := text.Load(language, text.Locales, course.Locales, Locales)
	if err != nil {
		panic(err) // The files are embedded, so a test has already read them.
	}
	return catalog
}

func firstKnown(tags, known []string) string {
	for _, tag := range tags {
		if language, _, _ := strings.Cut(strings.ToLower(tag), "-"); slices.Contains(known, language) {
			return language
		}
	}
	return fallbackLanguage
}

func (a *App) setLanguage(language string) {
	a.catalog = loadCatalog(language)
	a.host.SetDocument(a.pageTitle(), language, a.theme)
	a.stale = true
}

func (a *App) chooseLanguage(language string) {
	a.setLanguage(language)
	_ = a.host.Store(languageKey, language) // Without storage the choice lasts until a reload.
}

// t words a message of the catalogue as plain text.
func (a *App) t(id string, args ...text.Arg) string { return a.catalog.String(text.M(id, args...)) }

// count words a message whose only value is the number n.
func (a *App) count(id string, n int64) string { return a.t(id, text.N("n", n)) }

// named words a message whose only value is a name.
func (a *App) named(id, name string) string { return a.t(id, text.S("name", name)) }

// Words shows a message with its strong and code styles.
type Words struct{ Spans []text.Span }

func (a *App) words(id string, args ...text.Arg) vugu.Builder { return a.styled(text.M(id, args...)) }

func (a *App) styled(message text.Message) vugu.Builder {
	return &Words{Spans: a.catalog.Spans(message)}
}

// left is the time until due, as the value "left". Whole seconds keep a countdown calm.
func (a *App) left(due int64) text.Arg {
	micros, second := max(due-a.stage.Now, 0), time.Second.Microseconds()
	if micros > second || !a.clock.paused {
		micros = max((micros+second-1)/second, 1) * second
	}
	return text.D("left", micros)
}

// clockReading writes the time since the cluster started, such as 05:58 or 8 days 00:05:58.
func (a *App) clockReading(at int64) string {
	const day = 24 * time.Hour
	since := time.Duration(at-a.stage.Start) * time.Microsecond
	reading := fmt.Sprintf("%02d:%02d", since%time.Hour/time.Minute, since%time.Minute/time.Second)
	if since >= time.Hour {
		reading = fmt.Sprintf("%02d:%s", since%day/time.Hour, reading)
	}
	if since >= day {
		reading = a.count("duration.days", int64(since/day)) + " " + reading
	}
	return reading
}

// dotted joins short phrases, leaving out the empty ones.
func dotted(phrases ...string) string { return joined(" · ", phrases) }

// classes joins CSS classes, leaving out the empty ones.
func classes(names ...string) string { return joined(" ", names) }

func joined(separator string, parts []string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// when gives value if the condition holds, and the zero value if not. Templates have no other conditional.
func when[T any](condition bool, value T) (result T) {
	if condition {
		return value
	}
	return result
}

// spaced joins the parts of a command line, leaving out the empty ones.
func spaced(parts ...string) string { return joined(" ", parts) }
