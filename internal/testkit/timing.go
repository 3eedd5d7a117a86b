package testkit

import (
	"os"
	"slices"
	"testing"
	"time"
)

// FromBench returns what `make bench` hands to a benchmark, and skips one that runs without it.
func FromBench(b *testing.B, name string) string {
	b.Helper()
	value := os.Getenv("ICDESK_" + name)
	if value == "" {
		b.Skipf("ICDESK_%s is not set; `make bench` runs this benchmark", name)
	}
	return value
}

// Timings holds how long each run of some named steps took.
type Timings map[string][]time.Duration

// Time runs a step once.
func (t Timings) Time(name string, step func()) {
	start := time.Now()
	step()
	t[name] = append(t[name], time.Since(start))
}

// Report gives each step's median as NAME-ms, and its 95th percentile as NAME-p95-ms.
func (t Timings) Report(b *testing.B) {
	for name, times := range t {
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2].Seconds()*1000, name+"-ms")
		b.ReportMetric(times[len(times)*95/100].Seconds()*1000, name+"-p95-ms")
	}
}
