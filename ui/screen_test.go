package ui

import (
	"html"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
)

const frameBudget = 6 * time.Millisecond

// screen drives an App natively, through the tree that it builds.
type screen struct {
	*App
	test     testing.TB
	headless *Headless
	env      vugu.BuildEnv
	results  *vugu.BuildResults
}

// openScreen opens the page on the world that a script makes or, with no script, on the example.
func openScreen(t testing.TB, script string) *screen {
	t.Helper()
	s := &screen{test: t, headless: NewHeadless()}
	s.App = NewApp(s.headless)
	if script != "" {
		s.setSandbox(engine.New(engine.DefaultSeed))
		if ok, output := s.RunScript(script); !ok {
			t.Fatal(output)
		}
	}
	s.render()
	return s
}

// RunScript is kafkaSandbox.run.
func (s *screen) RunScript(script string) (ok bool, output string) {
	s.QueueScript(script, func(gaveOK bool, gave string) { ok, output = gaveOK, gave })
	return ok, output
}

func (s *screen) render() {
	s.Frame(0, frameBudget)
	s.results = s.env.RunBuild(s.Root())
	s.AfterRender()
}

// play lets real time pass.
func (s *screen) play(length time.Duration) {
	for ; length > 0; length -= redrawEvery {
		s.Frame(redrawEvery, frameBudget)
	}
	s.render()
}

func (s *screen) walk(node *vugu.VGNode, visit func(*vugu.VGNode)) {
	if node.IsComponent() {
		node = s.results.ResultFor(node.Component).Out[0]
	}
	visit(node)
	for child := node.FirstChild; child != nil; child = child.NextSibling {
		s.walk(child, visit)
	}
}

func attribute(node *vugu.VGNode, name string) string {
	for _, attribute := range node.Attr {
		if attribute.Key == name {
			return attribute.Val
		}
	}
	return ""
}

// find gives the element with this test id, the whole page for "", or nil.
func (s *screen) find(id string) (found *vugu.VGNode) {
	s.walk(s.results.Out.Out[0], func(node *vugu.VGNode) {
		if found == nil && attribute(node, "data-testid") == id {
			found = node
		}
	})
	return found
}

func (s *screen) need(id string) *vugu.VGNode {
	s.test.Helper()
	node := s.find(id)
	if node == nil {
		s.test.Fatalf("no %s on the page, which reads: %s", id, s.read(""))
	}
	return node
}

// read gives an element's text with its white space collapsed.
func (s *screen) read(id string) string {
	var words strings.Builder
	s.walk(s.need(id), func(node *vugu.VGNode) {
		if !slices.Contains([]string{"", "span", "strong", "code"}, node.Data) && node.Type == vugu.ElementNode {
			words.WriteString(" ")
		}
		if node.InnerHTML != nil {
			words.WriteString(html.UnescapeString(*node.InnerHTML))
		} else if node.Type == vugu.TextNode {
			words.WriteString(node.Data)
		}
	})
	return strings.Join(strings.Fields(words.String()), " ")
}

func (s *screen) expect(id, words string) {
	s.test.Helper()
	if got := s.read(id); !strings.Contains(got, words) {
		s.test.Errorf("%s reads %q, want %q in it", id, got, words)
	}
}

func (s *screen) fire(id, eventType string, properties props) {
	s.test.Helper()
	for _, handler := range s.need(id).DOMEventHandlerSpecList {
		if handler.EventType == eventType {
			handler.Func(newFakeEvent(properties))
		}
	}
	s.render()
}

func (s *screen) click(ids ...string) {
	s.test.Helper()
	for _, id := range ids {
		s.fire(id, "click", nil)
	}
}

// fill types into a field, or picks from a select.
func (s *screen) fill(id, value string) {
	s.test.Helper()
	s.fire(id, "input", props{"target": props{"value": value}})
	s.fire(id, "change", props{"target": props{"value": value}})
}

func (s *screen) answer(query string) string {
	s.test.Helper()
	value, err := s.sandbox.Ask(query)
	if err != nil {
		s.test.Fatal(err)
	}
	return value
}
