package ui

import (
	"strings"
	"testing"
	"time"
)

const billing = shop + `consumer start c1 --topic orders --group billing --config auto.offset.reset=earliest
producer send shop --count 9 --key 'box-{n%3}' --value 'order {n}'
sleep 20`

func (s *screen) finishForm() {
	s.test.Helper()
	for s.click("form.submit"); s.find("sheet") != nil && s.find("problem") == nil; {
		s.play(time.Second)
	}
}

func TestEveryQuestionOfCompareRuns(t *testing.T) {
	s := openScreen(t, shop)
	s.click("tab:compare")
	for _, preset := range comparePresets {
		s.click("compare.new")
		s.fill("field:question", preset.name)
		if s.finishForm(); s.find("problem") != nil {
			t.Fatalf("%s: %s", preset.name, s.read("problem"))
		}
		s.expect("compare", "Simulated figures")
		figures := map[int64]bool{}
		for _, variant := range s.sandbox.Comparison().Variants {
			figures[variant.Figures[preset.figure]] = true
			s.expect("compare.bars", variant.Value)
		}
		if len(figures) < 2 {
			t.Errorf("%s charts %s, which is the same in every variant", preset.name, preset.figure)
		}
	}
}

func TestTheLatencyModelIsSetByClicks(t *testing.T) {
	s := openScreen(t, shop)
	s.click("tab:compare", "compare.new", "form.more")
	s.fill("field:latency", "20ms")
	s.fill("field:rows", "100")
	s.fill("field:values", "sync, async")
	s.expect("command", "$ compare sending sync async --rows 100 --latency 20ms")
	s.finishForm()
	// To the leader and back, and as far again for its followers.
	s.expect("compare.rows", "sync 12 ")
	s.click("cluster.menu", "cluster.new", "form.more")
	s.fill("field:bandwidth", "10")
	s.expect("command", "--bandwidth 10")
}

func TestEveryChartHasATable(t *testing.T) {
	s := openScreen(t, billing)
	s.click("tab:charts")
	s.expect("chart.legend", "billing 0")
	s.fill("chart.of", "billing")
	s.expect("chart.legend", "orders-2 0")
	s.click("chart.table")
	for kind, words := range map[string]string{"flow": "into orders read by billing", "age": "3 s", "keys": "0 6 3"} {
		s.fill("chart.kind", kind)
		s.expect("chart.rows", words)
	}
}

func TestRecordsAreSearchedSummarisedAndExported(t *testing.T) {
	s := openScreen(t, billing)
	s.click("tab:records")
	s.expect("records.status", "9 records")
	s.fill("key:shop", "box-2")
	s.click("producer.send:shop")
	s.play(time.Second)
	s.expect("records.status", "10 records")
	s.fill("records.sought", "ORDER 4")
	s.expect("records.rows", "box-1 order 4")
	s.fill("records.by", "key")
	s.fill("records.sought", "box-1")
	s.click("records.summary")
	s.expect("records.partitions", "0 0 – – 0 1 0 – – 0 2 3 0 2 1")
	s.click("records.export", "records.export.jsonl")
	if _, printed := s.RunScript("records export orders --key box-1 --format jsonl"); string(s.headless.Downloads["orders.jsonl"]) != printed {
		t.Errorf("the download is %q, and the command prints %q", s.headless.Downloads["orders.jsonl"], printed)
	}
}

func TestALongExportShowsProgressAndCanBeCancelled(t *testing.T) {
	s := openScreen(t, shop+"producer send shop --count 300000; producer flush shop")
	s.click("tab:records", "records.export", "records.export.csv")
	s.expect("progress", "Working")
	s.click("work.cancel")
	s.play(time.Second)
	if s.expect("records.status", "Stopped early"); len(s.headless.Downloads) > 0 {
		t.Error("a cancelled export was offered")
	}
	s.click("records.export", "records.export.csv")
	s.play(5 * time.Second)
	if lines := strings.Count(string(s.headless.Downloads["orders.csv"]), "\n"); lines != 300_001 {
		t.Errorf("the export has %d lines", lines)
	}
}

func TestPastedAndDroppedRowsAreSent(t *testing.T) {
	s := openScreen(t, shop)
	s.takeDrop([]File{{Name: "dropped.csv", Size: 12, Data: []byte("key;n\n007;1\n")}})
	s.render()
	s.expect("preview", "key n 007 1")
	s.fire("data-file.paste", "paste", props{"clipboardData": props{"text/plain": "Gate\tN\r\nnorth\t1\r\nsouth\t2\r\n"}})
	s.fill("field:key-column", "Gate")
	s.finishForm()
	s.play(time.Second)
	if keys := s.answer("topic orders keys"); keys != "2" {
		t.Errorf("the topic has %s keys", keys)
	}
}
