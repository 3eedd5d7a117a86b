//go:build linux

// Command bench times ICDesk beside its peers, and prints the tables of docs/performance.md.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	fullSize     = 100_000 // reports
	fullRegistry = 447_336 // certificates
)

var data = cmp.Or(os.Getenv("ICDESK_DATA"), "../shared")

// bench is one run. It makes each input, workspace and benchmark result on first use.
type bench struct {
	ctx         context.Context
	size        int // reports in the largest archive; every other size follows it
	inputs      string
	scratch     string
	finishPeers bool
	only        []string

	workspaces map[archive]imported
	metrics    map[string]metrics
	growths    []growth
	failed     bool
}

// row is what one name prints: a line of its table, or a few.
type row struct {
	name    string
	measure func(*bench)
}

type table struct {
	title   string
	columns []string
	rows    []row
}

var (
	targetColumns = []string{"Work", "ICDesk", "Peer or baseline", "Ratio", "Target", "Met"}
	tables        = []table{
		{"Targets", targetColumns, targets},
		{"The window", []string{"Step", "Workspace", "Median", "95th percentile"}, windowRows},
		{"Commands", []string{"Command", "Input", "Time", "Memory", "Larger input", "Time", "Memory", "Growth in time", "In memory"}, commandRows()},
		{"Scaling", targetColumns, []row{{scalingRow, (*bench).scaling}}},
	}
)

func main() {
	log.SetFlags(0)
	b := &bench{workspaces: map[archive]imported{}, metrics: map[string]metrics{}}
	flag.IntVar(&b.size, "size", fullSize, "reports in the largest archive, at least 1000")
	flag.StringVar(&b.inputs, "inputs", "", "a folder that keeps the generated archives for the next run")
	flag.BoolVar(&b.finishPeers, "finish-peers", false, "let a peer finish although the target is met")
	flag.Parse()
	b.only = flag.Args()
	var names []string
	for _, t := range tables {
		for _, r := range t.rows {
			names = append(names, r.name)
		}
	}
	if b.size < 1000 || slices.ContainsFunc(b.only, func(name string) bool { return !slices.Contains(names, name) }) {
		log.Fatalf("The size is at least 1000, and the rows are: %s", strings.Join(names, " "))
	}
	if _, err := os.Stat(filepath.Join(data, "corpora")); err != nil {
		log.Fatalf("No corpora in %s; set ICDESK_DATA to the folder that holds them.", data)
	}
	if b.attempt("bench", (*bench).run); b.failed {
		os.Exit(1)
	}
}

func (b *bench) run() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	defer stop()
	b.ctx, b.scratch = ctx, must(os.MkdirTemp("", "icdesk-bench"))
	defer os.RemoveAll(b.scratch)
	b.inputs = must(filepath.Abs(cmp.Or(b.inputs, b.scratch)))
	check(os.MkdirAll(b.inputs, 0o700))
	start := time.Now()
	fmt.Println(hardware())
	for _, t := range tables {
		rows := slices.DeleteFunc(slices.Clone(t.rows), func(r row) bool { return !b.wants(r.name) })
		if len(rows) > 0 {
			fmt.Printf("\n### %s\n\n", t.title)
			line(t.columns...)
			fmt.Println(strings.Repeat("|---", len(t.columns)) + "|")
		}
		for _, r := range rows {
			check(ctx.Err())
			b.attempt(r.name, r.measure)
		}
	}
	log.Printf("\nThe run took %s.", time.Since(start).Round(time.Second))
}

func (b *bench) wants(name string) bool {
	return len(b.only) == 0 || slices.Contains(b.only, name) || slices.Contains(b.only, scalingRow) && mustScale(name)
}

// failure ends a row, and the run goes on with the next.
type failure struct{ error }

func (b *bench) attempt(name string, measure func(*bench)) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			b.failed = true
			line(name, "**failed**")
			log.Println(cause)
		default:
			panic(cause)
		}
	}()
	measure(b)
}

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func line(cells ...string) { fmt.Println("|", strings.Join(cells, " | "), "|") }

func hardware() string {
	field := func(file, name string) string {
		_, rest, _ := strings.Cut(string(must(os.ReadFile(file))), name)
		value, _, _ := strings.Cut(rest, "\n")
		return strings.Trim(value, ": \tkB")
	}
	return fmt.Sprintf("%s, %d cores, %.0f GB of memory, %s/%s, %s. Load at the start: %s.",
		field("/proc/cpuinfo", "model name"), runtime.NumCPU(), number(field("/proc/meminfo", "MemTotal"))*1024/1e9,
		runtime.GOOS, runtime.GOARCH, runtime.Version(), strings.Fields(field("/proc/loadavg", ""))[0])
}

func number(text string) float64 { return must(strconv.ParseFloat(text, 64)) }

func duration(seconds float64) string {
	switch {
	case seconds < 0.01:
		return fmt.Sprintf("%.2f ms", seconds*1000)
	case seconds < 1:
		return fmt.Sprintf("%.0f ms", seconds*1000)
	}
	return fmt.Sprintf("%.1f s", seconds)
}

func megabytes(amount float64) string { return fmt.Sprintf("%.0f MB", amount) }
func times(ratio float64) string      { return fmt.Sprintf("%.1fx", ratio) }

func thousands(count int) string {
	if count < 1000 {
		return strconv.Itoa(count)
	}
	return fmt.Sprintf("%s,%03d", thousands(count/1000), count%1000)
}

func met(is bool) string {
	if is {
		return "yes"
	}
	return "**no**"
}
