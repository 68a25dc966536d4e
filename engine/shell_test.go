package engine

import (
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

// The expected output is what a POSIX shell prints.
func TestShellOutput(t *testing.T) {
	for script, want := range map[string]string{
		`echo a  'b  c' "d  e" f\ g`:                              "a b  c d  e f g\n",
		`echo "a\"b\\c\d\$" 'x\y' it\'s`:                          `a"b\c\d$ x\y it's` + "\n",
		"echo a \\\n  b # comment\n\n# another\necho c#d":         "a b\nc#d\n",
		"\ufeffecho a \\\r\n b\r\necho c\r\n":                     "a b\nc\n",
		`echo {n%50} {a,b} * ~ --help`:                            "{n%50} {a,b} * ~ --help\n",
		`echo -n a; echo -e 'b\tc'; echo -x '\t'`:                 "ab\tc\n-x \\t\n",
		`printf '%s=%03d|%-3s|%%\n' a 7 x b`:                      "a=007|x  |%\nb=000|   |%\n",
		`printf '%b %.2f %x\101\n' 'a\nb' 1.5 255`:                "a\nb 1.50 ffA\n",
		`seq 3; seq 5 6; seq 10 -4 2; seq 2 1`:                    "1\n2\n3\n5\n6\n10\n6\n2\n",
		`seq -f 'k%g:v' 2`:                                        "k1:v\nk2:v\n",
		"echo a > f; echo b >> f; cat f ./f | cat | cat":          "a\nb\na\nb\n",
		"echo a > f; echo b > f; cat < f; > f; cat f; ls":         "b\nf\nsample.csv\n",
		"cat <<EOF\n a \\$1 \"b\" \\n\nEOF\necho after":           " a $1 \"b\" \\n\nafter\n",
		"cat <<'EOF' | cat\n$HOME \\$ `x`\nEOF":                   "$HOME \\$ `x`\n",
		"cat <<-END\n\t\ta\n\tEND\ncat <<E\nE":                    "a\n",
		"cat <<A; cat <<B\n1\nA\n2\nB":                            "1\n2\n",
		"! cat nothing | cat && ! echo a | cat nothing && echo b": "b\n",
		"echo a && echo b &&\n echo c":                            "a\nb\nc\n",
		"! cat nothing && ! nonsense; echo went on":               "went on\n",
		"! cat nothing 2>&1":                                      "There is no file `nothing`; `ls` lists the files in the sandbox.\n",
		"echo a > /dev/null; echo b >&2; cat < /dev/null":         "",
		"sleep 2 && echo b &\nsleep 1 && echo a &\nwait":          "a\nb\n",
		"sleep 1 && echo never &\necho end":                       "end\n",
		"$ echo a\n$ # only a comment\n$ ! cat nothing":           "a\n",
		"/bin/echo a; $KAFKA_HOME/bin/echo.sh b":                  "a\nb\n",
		`.\bin\windows\echo.bat a; "my tools/echo.sh" b`:          "a\nb\n",
		"docker exec -it kafka echo a":                            "a\n",
		"$ docker compose exec -T -u root kafka echo a -i":        "a -i\n",
	} {
		wantOutput(t, New(DefaultSeed), script, strings.NewReplacer("`nothing`", "nothing", "`ls`", "ls").Replace(want))
	}
}

func TestTheShellRefusesByName(t *testing.T) {
	for script, cause := range map[string]string{
		"for i in 1 2; do echo x; done": "does not have for",
		"if true; then echo; fi":        "does not have if",
		"while true; do echo; done":     "does not have while",
		"export A=1":                    "does not have export",
		"echo a || echo b":              "does not have ||",
		"(echo a)":                      "does not have ( … )",
		"f() { echo; }":                 "does not have function",
		"cat <<< a":                     "does not have <<<",
		"! echo $HOME":                  "no variables: $HOME",
		"A=1 echo":                      "no variables: A=1",
		"cat <<EOF\ncosts $5\nEOF":      "no variables: $5",
		"echo \"$(date)\"":              "does not expand $(date)",
		"echo `date`":                   "does not expand `date`",
		"echo 'open":                    "cannot read this line",
		"grep x":                        "no command grep",
		"kafka-topic.sh --list":         "Did you mean kafka-topics?",
		"bin/kafka-server-start.sh x":   "already running",
		"producer":                      "needs one of: start, send",
		"consumer sstart c":             "Did you mean start?",
		"producer send p --tomb":        "Did you mean --tombstone?",
		"kafka-topics --zookeeper z":    "--bootstrap-server",
		"cat sample.cvs":                "Did you mean sample.csv?",
		"cat ../secret":                 "in and below",
		"echo x > sample.csv":           "cannot be replaced",
		"printf %d x":                   "needs a number",
		"printf 100%":                   "does not know %",
		"seq 1 0 5":                     "cannot be 0",
		"seq 99999999999":               "at most",
		"sleep 5x":                      "not a length of time",
		"sleep 9999d":                   "longer than the limit",
		"! echo a":                      "must fail",
		strings.Repeat("(\n", 100_000):  "nested too deeply",
		strings.Repeat("if ", 100_000):  "nested too deeply",
		"echo a |& cat":                 "does not have |&",
	} {
		wantFailure(t, New(DefaultSeed), script, cause)
	}
}

func TestAScriptStopsAtItsFirstFailure(t *testing.T) {
	for _, second := range []string{"cat missing", "cat missing | cat", "cat missing && echo no", "cat missing &", "echo no; echo $X", "echo no; )"} {
		outcome := New(DefaultSeed).Run("a.sh", "echo first\n"+second+"\necho never")
		if outcome.OK || outcome.Stderr != "" || !strings.HasPrefix(outcome.Output(), "first\na.sh:2: ") || strings.Count(outcome.Output(), "\n") != 2 {
			t.Errorf("%s gave %q and %q", second, outcome.Output(), outcome.Stderr)
		}
	}
}

func TestEachStatementKeepsItsOutputAndStatus(t *testing.T) {
	outcome := New(DefaultSeed).Run("a.sh", "sleep 1 && echo late &\n! nonsense\necho b >&2\nwait")
	want := []Statement{
		{Line: 1, Source: "sleep 1 && echo late &", Stdout: "late\n", Background: true},
		{Line: 2, Source: "! nonsense", Stderr: "There is no command nonsense in the sandbox; help lists the ones that there are.\n", Status: 127, Negated: true},
		{Line: 3, Source: "echo b >&2", Stderr: "b\n", KafkaStderr: "b\n"},
		{Line: 4, Source: "wait"},
	}
	for i, statement := range outcome.Statements {
		if len(outcome.Statements) != len(want) || statement != want[i] {
			t.Errorf("statement %d is %+v", i, statement)
		}
	}
}

func TestAMistypedLineLeavesItsFileAlone(t *testing.T) {
	wantOutput(t, New(DefaultSeed), "echo kept > f; ! ecoh lost > f; ! seq --fromat x 1 > f; cat f", "kept\n")
}

func TestQuotedWordsStayText(t *testing.T) {
	pieces := []string{"a", "я", " ", "'", `"`, `\`, "$", "`", "$(x)", ";", "\n", "\r\n", "\t", "\x00", "\xff", "#", "!", "~", "*", "1", "\ufeff", "\ufffd", "\u0085"}
	dice, s := rand.New(rand.NewPCG(1, 2)), New(DefaultSeed)
	for range 500 {
		var word strings.Builder
		for range dice.IntN(6) {
			word.WriteString(pieces[dice.IntN(len(pieces))])
		}
		wantOutput(t, s, Line("printf", "[%s]", word.String()), "["+word.String()+"]")
	}
	wantOutput(t, withOrders(t), "producer send shop "+Option("value", "--key")+"; producer flush shop\n"+
		"kafka-console-consumer --topic orders --from-beginning", "--key\n")
}

func TestDurations(t *testing.T) {
	for words, want := range map[string]time.Duration{
		"2": 2 * time.Second, "0.25": 250 * time.Millisecond, "250ms": 250 * time.Millisecond, "1h30m": 90 * time.Minute,
		"7d": 7 * 24 * time.Hour, "1.5d": 36 * time.Hour, "1d1s": 24*time.Hour + time.Second, "0": 0,
	} {
		for _, typed := range []string{words, FormatDuration(want)} {
			s := New(DefaultSeed)
			if mustRun(t, s, "sleep "+typed); s.Elapsed() != want {
				t.Errorf("sleep %s took %v", typed, s.Elapsed())
			}
		}
	}
}

func TestFilesOfTheFolderAreReadAndReplayedButNeverWritten(t *testing.T) {
	folder := fstest.MapFS{"data/a.txt": {Data: []byte("on disk\n")}}
	s := New(DefaultSeed)
	s.SetFolder(folder)
	wantOutput(t, s, "cat ./data/a.txt; echo in memory > data/a.txt; cat data/a.txt", "on disk\nin memory\n")
	if replayed, err := Replay(s.Journal()); err != nil || replayed.Digest() != s.Digest() {
		t.Errorf("without the folder the replay differs (%v)", err)
	}
}

func TestFilesOutliveTheCluster(t *testing.T) {
	s := withOrders(t)
	wantOutput(t, s, "echo a > f; sleep 1h; cluster --start 2030-01-01; cat f; show cluster topics", "a\n0\n")
	if s.Now().Year() != 2030 || s.Elapsed() < time.Hour {
		t.Errorf("the clock shows %v after %v", s.Now(), s.Elapsed())
	}
}
