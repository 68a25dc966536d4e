package browser_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"kafkasandbox/build/browser"
)

// ordersFile has 3,000 rows: 60 for each of 50 customers.
func ordersFile(t *testing.T) string {
	t.Helper()
	var csv strings.Builder
	csv.WriteString("order,customer,amount\n")
	for n := range 3000 {
		fmt.Fprintf(&csv, "%d,customer-%d,%d\n", n, n%50, n%90)
	}
	path := filepath.Join(t.TempDir(), "my orders.csv")
	if err := os.WriteFile(path, []byte(csv.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheMainStoryByClicksAlone(t *testing.T) {
	p := browser.Open(t, browser.Options{})
	startAfresh(p)

	create(p, "+ Topic", "topic", "orders", "partitions", "3")
	p.WaitForTextIn("topic:orders", "3 partitions")

	create(p, "+ Producer", "name", "shop")
	p.Click("producer.csv:shop")
	p.Upload("data-file.pick", ordersFile(t))
	p.WaitForTextIn("preview", "customer-0")
	submit(p, "key-column", "customer")
	p.WaitForTextIn("producer:shop", "3000 acknowledged")

	p.Click("topic.keys:orders")
	p.WaitForTextIn("keys", "50 keys: each key is in exactly one partition")
	rows := browser.Eval[[][]string](p, `probe.all("keys >> css=tbody tr").map((row) => [...row.cells].map((cell) => cell.innerText))`)
	wrong := func(row []string) bool { return !slices.Contains([]string{"0", "1", "2"}, row[1]) || row[2] != "60" }
	if len(rows) != 50 || slices.ContainsFunc(rows, wrong) {
		t.Fatalf("want 50 keys with 60 records in one partition each, got %q", rows)
	}
	p.Click("sheet.close")

	// Auto-commit is slow here, so that only a close or a rebalance commits.
	create(p, "+ Group", "group", "billing", "name", "c1", "auto.commit.interval.ms", "3600000")
	p.WaitForTextIn("consumer:c1", "3000 processed")
	choose(p, "c1", "consumer.restart")
	skip(p, "1 min")
	p.WaitForTextIn("consumer:c1", "reads partitions 0, 1, 2 0 processed")
	p.WaitForTextIn("group:billing", "lag 0")
	create(p, "+ Group", "group", "audit", "name", "a1")
	p.WaitForTextIn("consumer:a1", "3000 processed")

	for _, added := range []string{"c2", "c3", "c4"} {
		p.Click("consumer.add:billing")
		p.Locate("consumer:" + added)
	}
	skip(p, "1 min")
	p.WaitForTextIn("group:billing", "Stable")
	members := p.Text("group:billing")
	if strings.Count(members, "reads partition ") != 3 || strings.Count(members, "idle") != 1 {
		t.Fatalf("want three readers and one idle consumer, got %q", members)
	}

	create(p, "producer.csv:shop", "file", "my orders.csv", "key-column", "customer", "count", "50")
	p.WaitForTextIn("group:billing", "3050 processed")
	crashAndSeeRepeats(t, p)

	skip(p, "8 days")
	p.WaitForTextIn("topic:orders", "0 records")
	if start := p.Text("record:orders-0:gone"); !strings.HasPrefix(start, "0–") {
		t.Errorf("the deleted offsets read %q", start)
	}
	p.WaitForTextIn("facts", "retention.ms")
}

// crashAndSeeRepeats crashes the reader of partition 0. All that it has processed is uncommitted.
func crashAndSeeRepeats(t *testing.T, p *browser.Page) {
	t.Helper()
	readerOfZero := func() string {
		for _, name := range []string{"c1", "c2", "c3", "c4"} {
			if strings.Contains(p.Text("consumer:"+name), "reads partition 0") {
				return name
			}
		}
		return ""
	}
	victim := readerOfZero()
	words := strings.Fields(p.Text("consumer:" + victim))
	uncommitted, err := strconv.Atoi(words[slices.Index(words, "processed")-1])
	if err != nil || uncommitted == 0 {
		t.Fatalf("%s has nothing to repeat: %q", victim, words)
	}

	p.Choose("time.speed", "Speed 1×")
	choose(p, victim, "consumer.crash")
	p.WaitForTextIn("consumer:"+victim, "evicted in")
	if successor := readerOfZero(); successor != "" {
		t.Fatalf("%s took over before the session timeout", successor)
	}
	skip(p, "1 min")
	p.WaitForTextIn("group:billing", fmt.Sprint(uncommitted, " duplicates"))
	if successor := readerOfZero(); successor == "" || successor == victim {
		t.Fatalf("partition 0 did not move: %q", p.Text("group:billing"))
	}
	p.WaitForTextIn("facts", "session.timeout.ms")
}
