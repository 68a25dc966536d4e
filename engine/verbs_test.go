package engine

import (
	"testing"

	"kafkasandbox/engine/internal/sim"
)

func TestBadInputNamesItsCauseAndChangesNothing(t *testing.T) {
	for line, cause := range map[string]string{
		"cluster --brokers 0":                                                 "from 1 to 50",
		"cluster --broker 2":                                                  "Did you mean --brokers?",
		"cluster --start yesterday":                                           "yesterday",
		"cluster --config num.partition=2":                                    "num.partitions",
		"broker stop":                                                         "exactly one way",
		"broker crash 1 --leader-of orders-0":                                 "exactly one way",
		"broker crash 7":                                                      "no broker 7",
		"broker crash --leader-of orders-3":                                   "3 partitions",
		"broker stop --coordinator-of biling":                                 "Did you mean billing?",
		"broker start 1":                                                      "already running",
		"broker restart 1 --config num.partitions=x":                          "num.partitions",
		"producer start p":                                                    "needs --topic",
		"producer start c1 --topic orders":                                    "in use",
		"producer start broker-1 --topic orders":                              "kept for",
		"producer start 'a b' --topic orders":                                 "no spaces",
		"producer start p --topic 'a b'":                                      "InvalidTopicException",
		"producer start p --topic orders --client jaav":                       "java",
		"producer start p --topic orders --config lingr.ms=1":                 "linger.ms",
		"producer restart shop --config acks=7":                               "acks",
		"producer send c1":                                                    "is a consumer",
		"producer send shop --key --value x":                                  "--key needs a value",
		"producer send shop --value a --tombstone":                            "cannot be used together",
		"producer send shop --value a --value b":                              "only once",
		"producer send shop --value hello world":                              "world is not expected",
		"producer send shop --count -1":                                       "--count",
		"producer send shop --rate 0":                                         "records a second",
		"producer send shop --rate NaN":                                       "records a second",
		"producer send shop --count 2 --key '{n%0}'":                          "above 0",
		"producer send shop --header x":                                       "a name and a value",
		"producer send shop --key-column key":                                 "only together with --file",
		"producer send shop --file sample.csv --key-column kye":               "key",
		"producer send shop --file sample.csv --encoding utf-9":               "utf-8",
		"producer begin shop":                                                 "transactional.id",
		"consumer start c2 --group g":                                         "needs --topic",
		"consumer start c2 --topic orders":                                    "group",
		"consumer start c2 --topic orders --assign orders-0":                  "cannot be used together",
		"consumer start c2 --assign orders":                                   "not a partition",
		"consumer start c2 --topic orders --group g --work 5":                 "a number and a unit",
		"consumer restart c1 --commit afer":                                   "after",
		"consumer restart c1 --poll manaul":                                   "Did you mean manual?",
		"consumer poll c1":                                                    "manual",
		"consumer commit c1 orders-0":                                         "offset must follow",
		"consumer seek c1 order-0 1":                                          "Did you mean orders?",
		"consumer resume c1":                                                  "c1",
		"network cut broker-1 broker-1":                                       "two different ends",
		"network cut shop c1":                                                 "never talk",
		"network cut broker1 shop":                                            "Did you mean broker-1?",
		"network delay broker-1 shop":                                         "DURATION is missing",
		"network heal shop":                                                   "two different ends",
		"show topic order records":                                            "Did you mean orders?",
		"show group billing lga":                                              "Did you mean lag?",
		"show group billing":                                                  "Next comes: state, members",
		"show group billing lag is 0":                                         "not expected",
		"show group @any lag":                                                 "only with a test",
		"show consumer c1 position orders-9":                                  "no partition orders-9",
		"show topic orders setting retention.sm":                              "Did you mean retention.ms?",
		"expect topic orders partitions is 4":                                 "but it is 3",
		"expect group nobody lag is -":                                        "no group nobody",
		"wait group billing state is Stabel":                                  "Did you mean Stable?",
		"wait group billing lag above none":                                   "needs a number",
		"wait group billing lag is 1 --timeout 5":                             "a number and a unit",
		"consumer restart c1 --commit after --config enable.auto.commit=true": "enable.auto.commit",
	} {
		s := withOrders(t)
		s.world().Env.As(1) // Trying to act counts as a change for idle skipping, which is not what is compared here.
		before := sim.Digest(s.world())
		if wantFailure(t, s, line, cause); sim.Digest(s.world()) != before {
			t.Errorf("%s changed the world", line)
		}
	}
}

func TestSendBuildsItsRecords(t *testing.T) {
	const read = `; producer flush shop
		kafka-console-consumer --topic orders --partition 1 --offset earliest --formatter-property print.key=true --formatter-property print.headers=true`
	for flags, want := range map[string]string{
		`--value '{n}'`: "NO_HEADERS\tnull\t{n}\n",
		`--key '' --tombstone --header a=b=c --header d=`:               "a:b=c,d:\t\tnull\n",
		`--count 3 --key 'k{n%2}' --value '{"n":{n}}' --header 'h={n}'`: "h:0\tk0\t{\"n\":0}\nh:1\tk1\t{\"n\":1}\nh:2\tk0\t{\"n\":2}\n",
		`--value ab --size 5 --sync`:                                    "NO_HEADERS\tnull\tab   \n",
		`--file rows.tsv --key-column K --count 1`:                      "NO_HEADERS\t007\t{\"k\":\"007\",\"v\":\"1\"}\n",
		`--count 0`: "",
	} {
		wantOutput(t, withOrders(t), `printf 'k\tv\n007\t1\nb\t2\n' > rows.tsv; producer send shop --partition 1 `+flags+read, want)
	}
}

func TestTimesAreAbsoluteOrRelative(t *testing.T) {
	wantOutput(t, New(DefaultSeed), `producer start p --topic t --clock-skew -1s
		producer send p --timestamp -5m; producer send p --timestamp 1970-01-02T01:00:00+01:00; producer send p --timestamp 42
		producer flush p
		kafka-console-consumer --topic t --from-beginning --formatter-property print.timestamp=true --formatter-property print.value=false`,
		"CreateTime:1798761300000\nCreateTime:86400000\nCreateTime:42\n")
}

func TestRestartLaysOptionsOverTheOldAndResetsTheFigures(t *testing.T) {
	mustRun(t, withOrders(t), `
		producer restart shop --config acks=1 --config linger.ms=7
		producer send shop --count 4 --partition 2
		producer stop shop
		expect producer shop acked is 4 and state is stopped
		producer restart shop --config linger.ms=9
		expect producer shop acked is 0 and topic is orders and setting acks is 1 and setting linger.ms is 9 and setting batch.size is 16384
		wait group billing lag is 0
		consumer restart c1 --assign orders-2 --poll manual
		expect consumer c1 processed is 0 and group is billing and topics is - and assigned is orders-2
		consumer seek c1 orders-2 1
		consumer poll c1
		expect consumer c1 offsets orders-2 is 1,2,3 and offsets orders-2 contains 2 and position orders-2 is 4
		expect group billing processed is 7 and distinct is 4 and duplicates is 3
		consumer remove c1
		! show consumer c1 processed
		producer start c1 --topic orders`)
}

func TestVerbsLeaveTheClockAloneUnlessMarked(t *testing.T) {
	s := withOrders(t)
	before := s.Now()
	wantOutput(t, s, `producer send shop --count 5000; producer pause shop; producer resume shop; network drop-reply shop
		broker add; broker crash 2; broker start 2; consumer hang c1; consumer resume c1; consumer seek c1 orders-0 0
		network cut broker-1 controller; network heal; consumer crash c1; producer crash shop`, "")
	if !s.Now().Equal(before) {
		t.Errorf("the clock moved by %v", s.Now().Sub(before))
	}
}

func TestAClientThatDiesDoesNotFailTheScript(t *testing.T) {
	wantOutput(t, withOrders(t), `producer start old --topic orders --config transactional.id=x
		producer begin old; producer send old; producer flush old
		producer start new --topic orders --config transactional.id=x
		producer begin new; producer commit new
		producer commit old; producer flush old; producer stop old
		show producer old state`, "crashed\n")
}

func TestSlowerLinksMakeSlowerSends(t *testing.T) {
	// With one broker a synchronous send is one round trip.
	mustRun(t, New(DefaultSeed), `cluster --brokers 1 --latency 20ms
		kafka-topics --create --topic t
		producer start p --topic t --config linger.ms=0
		producer send p --count 200 --sync; producer flush p
		expect producer p throughput at-least 24 and throughput at-most 25`)
}
