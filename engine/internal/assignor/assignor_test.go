package assignor

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"kafkasandbox/engine/internal/protocol"
)

// group is a random group that lives through rebalances.
type group struct {
	random  *rand.Rand
	topics  []Topic
	members []Member
	uneven  bool // members follow different topics
	joined  int
}

func newGroup(seed uint64, topics, partitions int, uneven bool) *group {
	g := &group{random: rand.New(rand.NewPCG(seed, 0)), uneven: uneven}
	for i := range topics {
		g.topics = append(g.topics, Topic{fmt.Sprint("t", i), partitions/2 + 1 + g.random.IntN(partitions)})
	}
	return g
}

func (g *group) join() {
	g.joined++
	member := Member{ID: fmt.Sprint("c", g.joined), Topics: []string{"missing"}, Generation: -1}
	for _, topic := range g.topics {
		if !g.uneven || g.random.IntN(2) == 0 {
			member.Topics = append(member.Topics, topic.Name)
		}
	}
	g.members = append(g.members, member)
}

func (g *group) change() {
	if len(g.members) > 1 && g.random.IntN(3) == 0 {
		at := g.random.IntN(len(g.members))
		g.members = slices.Delete(g.members, at, at+1)
	} else {
		g.join()
	}
}

func (g *group) adopt(assignment Assignment) {
	for i := range g.members {
		g.members[i].Owned, g.members[i].Generation = assignment[i], 1
	}
}

// followed counts the partitions that somebody should get.
func (g *group) followed() int {
	count := 0
	for _, topic := range g.topics {
		if slices.ContainsFunc(g.members, func(m Member) bool { return slices.Contains(m.Topics, topic.Name) }) {
			count += topic.Partitions
		}
	}
	return count
}

// owners checks that no partition has two owners, or one that does not follow its topic.
func (g *group) owners(t *testing.T, assignment Assignment) map[protocol.TopicPartition]int {
	t.Helper()
	owners := map[protocol.TopicPartition]int{}
	for i, list := range assignment {
		for _, tp := range list {
			if _, taken := owners[tp]; taken || !slices.Contains(g.members[i].Topics, tp.Topic) {
				t.Fatalf("%v wrongly goes to %s", tp, g.members[i].ID)
			}
			owners[tp] = i
		}
	}
	return owners
}

// rebalance runs rounds until every partition is placed, and checks that a cooperative one never has two readers.
func (g *group) rebalance(t *testing.T, strategy Strategy) Assignment {
	t.Helper()
	for round := 1; ; round++ {
		assignment := strategy.Assign(g.members, g.topics)
		owners := g.owners(t, assignment)
		for i, member := range g.members {
			for _, tp := range member.Owned {
				if owner, placed := owners[tp]; strategy == CooperativeSticky && placed && owner != i {
					t.Fatalf("%v goes to %s while %s still owns it", tp, g.members[owner].ID, member.ID)
				}
			}
		}
		g.adopt(assignment)
		if len(owners) == g.followed() {
			return assignment
		}
		if strategy != CooperativeSticky || round == 2 && !g.uneven || round == 10 {
			t.Fatalf("%d of %d partitions are placed after round %d", len(owners), g.followed(), round)
		}
	}
}

// fewestMoves is how many owned partitions must move so that equal subscribers are within one of each other.
func (g *group) fewestMoves() int {
	share, extras := g.followed()/len(g.members), g.followed()%len(g.members)
	moves := 0
	for _, member := range g.members {
		over := max(len(member.Owned)-share, 0)
		if over > 0 && extras > 0 {
			over, extras = over-1, extras-1
		}
		moves += over
	}
	return moves
}

func TestAssignmentsAreValidBalancedAndSticky(t *testing.T) {
	for name, strategy := range strategies {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(60) {
				g := newGroup(seed, 1+int(seed%4), 8, seed%3 == 0)
				for range 12 {
					g.change()
					before, moves := slices.Clone(g.members), g.fewestMoves()
					assignment := g.rebalance(t, strategy)
					if !g.uneven && (strategy != Range && strategy != BrokerRange || len(g.topics) == 1) && spread(assignment) > 1 {
						t.Fatalf("seed %d: unbalanced: %v", seed, assignment)
					}
					if strategy == Sticky || strategy == CooperativeSticky || strategy == BrokerUniform {
						g.checkSticky(t, strategy, before, assignment, moves)
					}
				}
			}
		})
	}
}

func (g *group) checkSticky(t *testing.T, strategy Strategy, before []Member, assignment Assignment, fewestMoves int) {
	t.Helper()
	owned := 0
	for _, member := range before {
		owned += len(member.Owned)
	}
	if moved := owned - kept(before, assignment); !g.uneven && moved != fewestMoves {
		t.Fatalf("moved %d partitions where %d would do: %v to %v", moved, fewestMoves, before, assignment)
	}
	for tp, owner := range g.owners(t, assignment) {
		for other, member := range g.members {
			if slices.Contains(member.Topics, tp.Topic) && len(assignment[owner]) > len(assignment[other])+1 {
				t.Fatalf("%s could take %v: %v", member.ID, tp, assignment)
			}
		}
	}
	if again := strategy.Assign(g.members, g.topics); !reflect.DeepEqual(again, assignment) {
		t.Fatalf("nothing changed, yet %v became %v", assignment, again)
	}
}

func TestOrderOfArgumentsDoesNotMatter(t *testing.T) {
	for name, strategy := range strategies {
		g := newGroup(1, 3, 8, true)
		for range 6 {
			g.join()
		}
		forward := strategy.Assign(g.members, g.topics)
		slices.Reverse(g.members)
		slices.Reverse(g.topics)
		backward := strategy.Assign(g.members, g.topics)
		if slices.Reverse(backward); !reflect.DeepEqual(forward, backward) {
			t.Errorf("%s: %v, but reversed %v", name, forward, backward)
		}
	}
}

func TestRivalClaims(t *testing.T) {
	topics := []Topic{{"a", 2}}
	claim := func(id, owned string, generation int32) Member {
		return Member{ID: id, Topics: []string{"a"}, Owned: partitions(owned), Generation: generation}
	}
	for _, test := range []struct {
		name     string
		strategy Strategy
		members  []Member
		want     Assignment
	}{
		{"the newer generation wins", Sticky, []Member{claim("c1", "a-0", 1), claim("c2", "a-0", 2)}, Assignment{partitions("a-1"), partitions("a-0")}},
		{"a tie is withheld", CooperativeSticky, []Member{claim("c1", "a-0", 2), claim("c2", "a-0 a-1", 2)}, Assignment{nil, partitions("a-1")}},
		{"what no longer exists is dropped", Sticky, []Member{claim("c1", "a-7 b-0 a-1", 1)}, Assignment{partitions("a-0 a-1")}},
	} {
		if got := test.strategy.Assign(test.members, topics); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

// BenchmarkLargeGroup has a group of 100 double in size, on about 2,000 partitions.
func BenchmarkLargeGroup(b *testing.B) {
	for name, strategy := range strategies {
		for _, uneven := range []bool{false, true} {
			g := newGroup(1, 10, 200, uneven)
			for range 100 {
				g.join()
			}
			g.adopt(strategy.Assign(g.members, g.topics))
			for range 100 {
				g.join()
			}
			b.Run(fmt.Sprintf("%s/uneven=%t", name, uneven), func(b *testing.B) {
				for b.Loop() {
					strategy.Assign(g.members, g.topics)
				}
			})
		}
	}
}
