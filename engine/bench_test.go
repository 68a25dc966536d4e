package engine

import (
	"strings"
	"testing"
)

func BenchmarkScripts(b *testing.B) {
	const group = `kafka-topics --create --topic t --partitions 12 --replication-factor 3
		producer start p --topic t
		consumer start c1 --topic t --group g --config auto.offset.reset=earliest
		consumer start c2 --topic t --group g --config auto.offset.reset=earliest
		`
	const million = group + "producer send p --count 1000000 --key 'k{n%1000}' --size 100\n"
	for _, each := range []struct{ name, script string }{
		{"IdleWeek", group + "sleep 7d"},
		{"WaitForLag", million + "wait group g distinct is 1000000 and lag is 0"},
		{"WaitForKeys", million + "wait topic t split-keys is 0 and records is 1000000"},
		{"WaitForOffsets", million + "wait consumer c1 offsets t-0 contains 50000"},
		{"TenThousandLines", group + strings.Repeat("producer send p --key k --value v\n", 10_000) + "producer flush p"},
		{"Pipe", "seq 100000 | kafka-console-producer --topic t; kafka-console-consumer --topic t --from-beginning | cat > all"},
	} {
		b.Run(each.name, func(b *testing.B) {
			for b.Loop() {
				if outcome := New(DefaultSeed).Run(each.name, each.script); !outcome.OK {
					b.Fatal(outcome.ErrorLine())
				}
			}
		})
	}
}
