package datafile

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"kafkasandbox/engine/internal/sim"
)

// SampleName is the file that is always there.
const SampleName = "sample.csv"

// Sample returns the content of sample.csv: 3,000 scans of 50 parcels, one a second until the sandbox's clock starts.
var Sample = sync.OnceValue(func() string {
	const scans, parcels, largestAmount = 3000, 50, 100
	first := time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC).Add(-scans * time.Second)
	var out strings.Builder
	out.WriteString("id,key,time,amount\n")
	for scan := range int64(scans) {
		fmt.Fprintf(&out, "%d,parcel-%02d,%s,%d\n", scan+1, sim.Draw(0, "sample parcel", scan)%parcels+1,
			first.Add(time.Duration(scan)*time.Second).Format(time.RFC3339), sim.Draw(0, "sample amount", scan)%largestAmount+1)
	}
	return out.String()
})
