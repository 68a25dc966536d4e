package diff

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/staticrender"

	"kafkasandbox/wasm/diff/randomtree"
)

func TestRandomTreesMatchStaticRender(t *testing.T) {
	s := newStage()
	var builder vugu.BuildEnv
	for seed := range uint64(2000) {
		results := builder.RunBuild(randomtree.New(seed))
		var want strings.Builder
		if err := staticrender.New(&want).Render(results); err != nil {
			t.Fatal(err)
		}
		s.Render(results)
		if got := s.body.innerHTML(); got != want.String() {
			t.Fatalf("seed %d after seed %d:\n got %s\nwant %s", seed, seed-1, got, &want)
		}
		if handlers, live := len(s.marked), countMarks(s.body); handlers != live {
			t.Fatalf("seed %d: %d elements are remembered for events, and %d are in the document", seed, handlers, live)
		}
		s.document.calls = 0
		if s.Render(builder.RunBuild(randomtree.New(seed))); s.document.calls != 0 {
			t.Fatalf("seed %d: the same tree again took %d calls", seed, s.document.calls)
		}
	}
}

func countMarks(n *fakeNode) int {
	count := min(n.mark, 1)
	for _, child := range n.children {
		count += countMarks(child)
	}
	return count
}

// list has a row for each letter of keys.
func list(keys string) *vugu.VGNode {
	ul := element("ul")
	for _, key := range keys {
		ul.AppendChild(element("li data-key=" + string(key)))
	}
	return ul
}

func TestListsChangeInTheFewestCalls(t *testing.T) {
	const newRow = 3 // create, set the key, insert
	for _, c := range []struct {
		from, to string
		calls    int
	}{
		{"abc", "", 3},
		{"abcdef", "xabcdef", newRow},
		{"abcdef", "abdef", 1},
		{"abcdef", "bcdefx", 1 + newRow},
		{"abcdef", "fabcde", 1},
		{"abcdef", "bcdefa", 1},
		{"abcdef", "aecdbf", 2},
		{"abcdef", "fedcba", 5},
	} {
		s, fresh := newStage(), newStage()
		s.show(list(c.from))
		_, calls := s.show(list(c.to))
		fresh.show(list(c.to))
		if got, want := s.body.innerHTML(), fresh.body.innerHTML(); got != want || calls != c.calls {
			t.Errorf("%q to %q took %d calls, want %d, and gave %s", c.from, c.to, calls, c.calls, got)
		}
	}
}

func TestKeyedRowsKeepTheirNodes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	s := newStage()
	previous := map[string]*fakeNode{}
	for range 500 {
		ul := element("ul")
		for _, key := range random.Perm(12)[:random.IntN(13)] {
			ul.AppendChild(text(" "))
			ul.AppendChild(element("li data-key=" + strconv.Itoa(key)))
		}
		shown, _ := s.show(ul)
		rows := map[string]*fakeNode{}
		for _, row := range shown.children {
			if key := row.attributes["data-key"]; key != "" {
				if rows[key] = row; previous[key] != nil && previous[key] != row {
					t.Fatalf("row %s got a new node", key)
				}
			}
		}
		previous = rows
	}
}

func TestUnkeyedSiblingsKeepTheirNodes(t *testing.T) {
	s := newStage()
	shown, _ := s.show(element("main", text(" "), text(" "), element("div class=form"), text(" "), element("button class=off")))
	form, button := shown.children[2], shown.children[4]

	_, calls := s.show(element("main", text(" "), element("div class=error"), text(" "), element("div class=form"), text(" "), element("button class=on")))
	if shown.children[3] != form {
		t.Error("the form lost its node to the message that appeared above it")
	}
	if shown.children[5] != button {
		t.Error("the button lost its node to a change of class")
	}
	if calls > 7 {
		t.Errorf("took %d calls", calls)
	}
}

func TestNamespacesFollowTheSurroundings(t *testing.T) {
	svg, _ := newStage().show(element("svg", element("g", element("a")), element("foreignObject", element("a"))))
	group, foreign := svg.children[0], svg.children[1]
	if !svg.svg || !group.svg || !group.children[0].svg || !foreign.svg {
		t.Error("an element of the drawing is not in SVG's namespace")
	}
	if foreign.children[0].svg {
		t.Error("the link inside foreignObject is not HTML")
	}
}

func TestTheFirstOfTwoAttributesCounts(t *testing.T) {
	if shown, _ := newStage().show(element("p class=a class=b")); shown.attributes["class"] != "a" {
		t.Errorf("class is %q", shown.attributes["class"])
	}
}

func BenchmarkRender2000NodesWithOneChange(b *testing.B) {
	var builder vugu.BuildEnv
	var results [2]*vugu.BuildResults
	for i := range results {
		ul := element("ul title=" + strconv.Itoa(i))
		for row := range 1000 {
			ul.AppendChild(element("li class=row data-key="+strconv.Itoa(row), text("row")))
		}
		results[i] = builder.RunBuild(builderOf(ul))
	}
	s := newStage()
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		s.Render(results[i%2])
	}
}
