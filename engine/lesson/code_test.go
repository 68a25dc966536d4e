package lesson

import (
	"strings"
	"testing"
)

var codeLesson = strings.ReplaceAll(`# Doubling

Write a function.

## Twice

Write twice.

### Setup

~~~sh
echo 'def twice(n): return 0' > task.py
~~~

### Show

- code: task.py

### Goals

- Pass the tests (passed) ^test twice(0) == 0^ ^test twice(4) == 8^ ^test twice("a") == "aa"^

### Solution

~~~sh
echo 'def twice(n): return n + n' > task.py
~~~

### Wrong

~~~sh
printf 'def twice(n):\n    while True: pass\n' > task.py
~~~
`, "^", "`")

func TestAFunctionIsJudgedByItsCases(t *testing.T) {
	parsed, err := Parse("twice.md", codeLesson)
	if err != nil {
		t.Fatal(err)
	}
	session := new(Worker).Open(parsed, Progress{})
	if got := session.Goals()[0].Verdict.Value; got != "1 / 3" || session.Trials()[1].Got != "0" {
		t.Errorf("the starter passes %s, with %+v", got, session.Trials())
	}
	session.Sandbox().Run("", "echo 'def twice(n): return 2 * n' > task.py")
	if !session.Settle() {
		t.Fatalf("another right answer is refused: %+v", session.Trials())
	}
	if !new(Worker).verifier(parsed).verify(0, session.stepRecord().Work) {
		t.Error("the learner's work does not replay")
	}
}

func TestMistakesInACodeTaskAreNamed(t *testing.T) {
	for _, each := range [][3]string{
		{"return n + n", "return n * n", "1 / 3"},
		{"- code: task.py", "- panels: none", "code: FILE"},
		{"twice(4) == 8", "twice(4)", "test CALL == VALUE"},
	} {
		parsed, err := Parse("twice.md", strings.Replace(strings.Replace(codeLesson, each[0], each[1], 1), "while True: pass", "pass", 1))
		if err == nil {
			err = Check(parsed, 1, nil)
		}
		if err == nil || !strings.Contains(err.Error(), each[2]) {
			t.Errorf("with %q: %v", each[1], err)
		}
	}
}
