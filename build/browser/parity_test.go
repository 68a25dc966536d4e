package browser_test

import (
	"regexp"
	"strings"
	"testing"

	"kafkasandbox/build/browser"
)

// story touches what could differ between WebAssembly and a native build: hashes, random draws, sorting, time.
const story = `cluster --brokers 3
kafka-topics.sh --create --topic orders --partitions 3 --replication-factor 3
kafka-topics.sh --describe --topic orders
producer start shop --topic orders
producer send shop --file sample.csv --key-column key
producer send shop --count 500 --value 'заказ {random:1000}' --rate 100
producer flush shop
consumer start c1 --topic orders --group billing --config auto.offset.reset=earliest
consumer start c2 --topic orders --group billing --config auto.offset.reset=earliest
wait group billing lag is 0
show group billing processed
consumer crash c1
wait group billing members is 1
wait group billing state is Stable
kafka-consumer-groups.sh --describe --group billing
kafka-console-consumer.sh --topic orders --from-beginning --max-messages 20 --formatter-property print.timestamp=true
sleep 8d
show partition orders-0 start
show partition orders-0 records
`

func TestThePageGivesTheNativeOutput(t *testing.T) {
	got, want := browser.Open(t, browser.Options{}).Try(story), browser.TryNative(t, story)
	if !want.OK || !strings.Contains(want.Output, "\n3500\n") || !strings.HasSuffix(want.Output, "\n0\n") {
		t.Fatalf("the story itself went wrong:\n%s", want.Output)
	}
	expectSame(t, got, want)
}

func TestThePageGivesTheNativeErrorLine(t *testing.T) {
	const script = "cluster\necho before\nshow topic absent records\necho after\n"
	got, want := browser.Open(t, browser.Options{}).Try(script), browser.TryNative(t, script)
	if want.OK || !regexp.MustCompile(`^before\n-:3: .*absent.*\n$`).MatchString(want.Output) {
		t.Fatalf("the native command gave:\n%s", want.Output)
	}
	want.Output = strings.Replace(want.Output, "-:3:", "script:3:", 1) // a script in the page has no file
	expectSame(t, got, want)
}

func expectSame(t *testing.T, page, native browser.Result) {
	t.Helper()
	if page != native {
		t.Errorf("the page gave (ok: %v)\n%s\nand the native command\n%s", page.OK, page.Output, native.Output)
	}
}
