package datafile

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheWidestTableIsRead(t *testing.T) {
	var header strings.Builder
	for column := range maxColumns {
		fmt.Fprintf(&header, ",c%d", column)
	}
	if _, err := Read("f.csv", header.String()[1:]+"\n1"+strings.Repeat(",1", maxColumns-1), Options{}); err != nil {
		t.Error(err)
	}
}

func TestRecordsMayOutgrowTheirFileOnlySoFar(t *testing.T) {
	// Each row becomes {"NAME":"1"}.
	const rowBytes = megabyte / 16
	fullest := strings.Repeat("x", rowBytes-len(`{"":"1"}`)) + strings.Repeat("\n1", maxRecordBytes/rowBytes)
	if _, err := Read("f.csv", fullest, Options{}); err != nil {
		t.Error(err)
	}
	if _, err := Read("f.csv", fullest+"\n1", Options{}); err == nil || !strings.Contains(err.Error(), "200 MB") {
		t.Errorf("one row more gave %v", err)
	}
}
