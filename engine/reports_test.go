package engine

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"kafkasandbox/engine/view"
)

func TestAComparisonGivesWhatEachScriptGivesAlone(t *testing.T) {
	s := withOrders(t)
	mustRun(t, s, "compare acks 1 all --scenario leader-crash --rows 2000\nexpect cluster records is 0")
	alone := New(DefaultSeed)
	mustRun(t, alone, mustRun(t, s, "compare acks 1 all --scenario leader-crash --rows 2000 --show-script"))
	for _, figure := range []string{"throughput", "requests", "lost"} {
		wantOutput(t, s, "show variant 1 "+figure, mustRun(t, alone, "show producer scanner "+figure))
	}
	mustRun(t, s, "expect variant 1 lost above 0; expect variant all lost is 0 and duplicates is 0")
}

func TestComparisonsFollowFromTheModel(t *testing.T) {
	for _, script := range []string{
		// One round trip a record, and one more for the followers.
		`compare latency 5ms 50ms --sending sync --rows 200 --request-cost 0 --config acks=1
		expect variant 5ms latency above 10 and latency below 10.2 and requests is 200
		expect variant 50ms throughput is 9`,
		"compare acks all 0 1 --sending sync --rows 200; expect comparison ranking is 0,1,all and variants is all,0,1",
		"compare sending sync async --rows 500; expect comparison ranking is async,sync",
		`compare enable.idempotence true false --scenario lost-reply --rows 1200
		expect variant true duplicates is 0; expect variant false duplicates above 0`,
		`compare commit before after --scenario consumer-crash --rows 1500
		expect variant before missed above 0 and duplicates is 0; expect variant after missed is 0 and duplicates above 0`,
		"compare consumers 1 2 --scenario new-consumer --rows 1500; expect variant @every stood-still above 0 and duplicates is 0",
		`compare every stream 5m --scenario schedule --rows 130
		expect variant stream age-max below 1220; expect variant 5m age-max above 335000 and age-max below 340100`,
		`printf 'k\na\nb\n' > own.csv
		echo 'producer start p --topic t; producer send p --file own.csv {how}; producer flush p' | compare how ' --count 1' ' --sync' --script -
		expect variant ' --count 1' requests is 1; expect variant ' --sync' requests is 2 and age-max is -`,
	} {
		mustRun(t, New(DefaultSeed), script)
	}
}

func TestARefusedComparisonKeepsTheLastOne(t *testing.T) {
	s := New(DefaultSeed)
	mustRun(t, s, "compare rows 1 2")
	for script, cause := range map[string]string{
		"compare acks 1":                                          "2 to 6 values",
		"compare rows 1 2 3 4 5 6 7":                              "2 to 6 values",
		"compare acks 1 1":                                        "only once",
		"compare lingr.ms 1 2":                                    "Did you mean linger.ms",
		"compare acks 1 2 --rows 5":                               "With acks 2: ",
		"compare acks '1; cluster' 0":                             "1; cluster",
		"compare acks 0 1 --scenario brust":                       "Did you mean burst",
		"compare acks 0 1 --script sample.csv":                    "no {acks}",
		"echo 'compare a {a} 3' | compare a 1 2 --script -":       "line 1 of the script failed: A scenario cannot",
		"echo 'sleep 1\nsleep {a}' | compare a 1 soon --script -": "With a soon, line 2",
	} {
		wantFailure(t, s, script, cause)
	}
	wantOutput(t, s, "show comparison variants", "1,2\n")
}

// largeFile has rows of 64 bytes.
func largeFile(rows int) []byte {
	file := []byte("id,words\n")
	for row := range rows {
		file = fmt.Appendf(file, "%07d,%055d\n", row, row)
	}
	return file
}

func TestLongWorkKeepsToTheBudgetAndCanBeCancelled(t *testing.T) {
	for _, line := range []string{"compare sending sync async", "producer send shop --file large.csv", "records export full"} {
		s := withOrders(t)
		if err := s.AddFile("large.csv", largeFile(20_000)); err != nil {
			t.Fatal(err)
		}
		mustRun(t, s, "producer start p --topic full; producer send p --count 20000; producer flush p")
		run := s.Press(FirstTerminal, line)
		for range 3 {
			s.Tick(time.Second, true, 1000)
		}
		if progress := s.Progress(run); progress.Done == 0 || progress.Done >= progress.Total {
			t.Errorf("%s has come to %v after three small frames", line, progress)
		}
		finishing := s.Copy()
		s.Cancel(run)
		mustRun(t, s, "sleep 1; expect comparison varied is -; expect topic orders records is 0")
		if finishing.Continue(run, unlimited); !finishing.Outcome(run).OK {
			t.Errorf("%s: %s", line, finishing.Outcome(run).ErrorLine())
		}
	}
}

func TestALargeFileIsSentWholeOrNotAtAll(t *testing.T) {
	s, file := withOrders(t), largeFile(40_000)
	for name, content := range map[string]string{"good.csv": string(file), "bad.csv": string(file) + "1,2,3\n"} {
		if err := s.AddFile(name, []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	top, err := s.Preview("bad.csv", "")
	if err != nil || len(top.Rows) != view.PreviewRows || top.Rows[4][0] != "0000004" || top.Total != view.None {
		t.Errorf("the preview is %v (%v)", top, err)
	}
	wantFailure(t, s, "producer send shop --file bad.csv", "40002")
	mustRun(t, s, "producer send shop --file good.csv --key-column id; producer flush shop; expect topic orders keys is 40000 and records is 40000")
	if replayed, err := Replay(s.Journal()); err != nil || replayed.Digest() != s.Digest() {
		t.Errorf("the replay differs (%v)", err)
	}
}

func TestRecordsAreFoundAndSummarised(t *testing.T) {
	s := withOrders(t)
	mustRun(t, s, `producer send shop --partition 1 --count 6 --key 'k{n%2}' --value 'Посылка {n}'
		producer send shop --partition 2 --value none --header gate=North
		producer send shop --partition 2 --key k1 --tombstone; producer flush shop
		echo '{"partitions":[{"topic":"orders","partition":1,"offset":2}],"version":1}' > trim.json
		kafka-delete-records --offset-json-file trim.json`)
	wantOutput(t, s, "records summary orders", `partition  records  first  last  keys
0          0        -      -     0
1          4        2      5     2
2          2        0      1     1
`)
	wantOutput(t, s, "records find orders --key k1", `partition  offset  key  value
1          3       k1   Посылка 3
1          5       k1   Посылка 5
2          1       k1   null
3 records match; 3 listed.
`)
	for search, count := range map[string]string{"--text посылка": "4 records", "--text north": "1 record ", "--key k": "0 records", "--key ''": "0 records"} {
		if found := mustRun(t, s, "records find orders --limit 0 "+search); !strings.Contains(found, count) {
			t.Errorf("%s found %q, want %s", search, found, count)
		}
	}
	wantFailure(t, s, "records find order", "Did you mean orders")
}

func TestExportsKeepTheirText(t *testing.T) {
	const key, value = "=1+1", "a \"b\",\n<i>в</i>\\"
	s := New(DefaultSeed)
	mustRun(t, s, `producer start p --topic t --config transactional.id=x; producer begin p
		`+Line("producer", "send", "p", "--key", key, "--value", value, "--header", "h=1", "--timestamp", "1000")+"; producer flush p; producer abort p; sleep 1")
	rows, err := csv.NewReader(strings.NewReader(mustRun(t, s, "records export t"))).ReadAll()
	want := []string{"0", "0", "1970-01-01T00:00:01.000Z", "'" + key, value, `[["h","1"]]`, "aborted"}
	if err != nil || len(rows) != 2 || rows[0][0] != "\ufeffpartition" || !slices.Equal(rows[1], want) {
		t.Errorf("the CSV reads %q (%v)", rows, err)
	}
	var line struct{ Key, Value, Transaction string }
	err = json.Unmarshal([]byte(mustRun(t, s, "records export t --format jsonl")), &line)
	if err != nil || line.Key != key || line.Value != value || line.Transaction != "aborted" {
		t.Errorf("the JSON reads %q (%v)", line, err)
	}
}

// A chart's past must be what asking at the time gave.
func TestChartsRememberWhatWasTrue(t *testing.T) {
	s := withOrders(t)
	mustRun(t, s, "producer send shop --count 30 --key {n}; wait group billing lag is 0")
	s.Advance(time.Second-s.Elapsed()%time.Second+300*time.Millisecond, unlimited)
	mustRun(t, s, "producer send shop --rate 4 --count 400 --key {n}")
	s.Advance(700*time.Millisecond-time.Microsecond, unlimited)
	lags := map[int64]string{}
	for range 150 {
		lags[s.Now().UnixMicro()+1], _ = s.Ask("group billing lag")
		seconds(s, 1)
	}
	chart := s.Chart(view.LagChart, "", 2*time.Minute)
	if len(chart.Lines) != 1 || len(chart.Times) != 121 || slices.Max(chart.Lines[0].Values) < 15 {
		t.Fatalf("the chart is %v", chart)
	}
	for i, at := range chart.Times[:120] {
		if got := fmt.Sprint(chart.Lines[0].Values[i]); got != lags[at] {
			t.Errorf("point %d shows a lag of %s, but it was %s", i, got, lags[at])
		}
	}
	mustRun(t, s, "sleep 8d")
	for _, line := range s.Chart(view.FlowChart, "", 15*24*time.Hour).Lines {
		if slices.Max(line.Values) != 430 {
			t.Errorf("after a week, %s %s has %v", line.Role, line.Name, line.Values)
		}
	}
	wantOutput(t, s, "chart flow --last 0", "time                      in:orders  out:billing\n"+s.Now().Format("2006-01-02T15:04:05.000Z")+"  0          0\n")
}

// The worst age is a period and a run, and 40 s of every run are start-up.
func TestTheScheduleTableBySimulation(t *testing.T) {
	const startUp = 40 * time.Second
	for _, row := range []struct{ every, takes, worst, startUps, spacing string }{
		{"24h", "6h12m", "30h12m", "40s", "500s"},
		{"1h", "4m", "64m", "16m", "20s"},
		{"5m", "90s", "6m30s", "3h12m", "2s"},
		{"1m", "40s", "1m40s", "16h", "1s"},
		{"40s", "40s", "1m20s", "24h", "1s"},
	} {
		parse := func(words string) time.Duration { d, _ := time.ParseDuration(words); return d }
		every, takes, worst, spacing := parse(row.every), parse(row.takes), parse(row.worst), parse(row.spacing)
		mean, busy := every/2+takes, time.Duration(int64(parse(row.startUps)/startUp)*int64(takes))
		mustRun(t, New(DefaultSeed), fmt.Sprintf(`cluster --brokers 1; kafka-topics --create --topic scans
			consumer start job --topic scans --group g --every %s --takes %s --config auto.offset.reset=earliest
			producer start p --topic scans; producer send p --rate %g
			wait consumer job runs is 3 --timeout 3d
			expect group g age-max at-least %d and age-max at-most %d and age-mean at-least %d and age-mean at-most %d
			expect consumer job busy-a-day at-least %d and busy-a-day at-most %d`,
			row.every, row.takes, 1/spacing.Seconds(), (worst-spacing).Milliseconds(), worst.Milliseconds()+10,
			(mean-spacing).Milliseconds(), (mean+spacing).Milliseconds(), busy.Milliseconds()*999/1000, busy.Milliseconds()*1001/1000))
	}
}

func TestAColumnIsSummedInAnyLetterCase(t *testing.T) {
	mustRun(t, withOrders(t), `printf 'ID;Amount\n1;2,5\n1;2,5\n2;1\n' > a.csv; producer send shop --file a.csv --key-column id
		consumer start c --topic orders --group g --sum amount --dedupe id --config auto.offset.reset=earliest
		wait group g total is 3.5`)
}

func TestChartsAndComparisonsRewind(t *testing.T) {
	s := withOrders(t)
	mustRun(t, s, "producer send shop --rate 3 --key {n}; compare rows 1 2; sleep 100s")
	then, chart := s.Moment(), s.Chart(view.FlowChart, "", time.Hour)
	mustRun(t, s, "compare rows 3 4; sleep 5m")
	s.SeekNow(then)
	if again := s.Chart(view.FlowChart, "", time.Hour); !reflect.DeepEqual(again, chart) || s.Comparison().Variants[0].Value != "1" {
		t.Errorf("back in time the chart is %v, and it was %v; the comparison is %v", again, chart, s.Comparison())
	}
}
