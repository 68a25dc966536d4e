package main

import (
	"strings"
	"testing"
)

func TestRunReplaysASave(t *testing.T) {
	const saved = `kafka-sandbox save 1
model 1
seed 1
+0s - press 1: echo -n one; sleep 1; echo ' two'
+2s - script "s": echo three
+0s - script "s": echo four
+1s DIGEST stop
end`
	for digest, wantStatus := range map[string]int{"-": 0, "00000001": statusFailed} {
		var out, complaints strings.Builder
		status := start([]string{"run", "-"}, &invocation{stdin: strings.NewReader(strings.Replace(saved, "DIGEST", digest, 1)), stdout: &out, stderr: &complaints})
		if want := "$ echo -n one; sleep 1; echo ' two'\none two\nthree\nfour\n"; out.String() != want || status != wantStatus {
			t.Errorf("status %d, output %q", status, out.String())
		}
		if told := strings.Contains(complaints.String(), "plays differently"); told != (wantStatus != 0) {
			t.Errorf("with the digest %s it says %q", digest, complaints.String())
		}
	}
}
