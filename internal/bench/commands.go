//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The two sides on which an input grows.
const (
	archiveSide = "the archive"
	lengthSide  = "the report's length"
)

// series is an input at full size, which is measured after a tenth of it.
type series archive

var (
	manyReports      = series{kind: reports, count: fullSize}
	someReports      = series{kind: reports, count: fullSize / 10}
	manyCertificates = series{kind: certificates, count: fullRegistry}
	longReports      = series{kind: reports, count: 10, joined: 400}
)

func (b *bench) pair(s series) (small, large archive, side string) {
	small, large = archive(s), archive(s)
	if s.joined > 0 {
		small.joined = b.scaled(s.joined / 10)
		large.joined = small.joined * 10
		return small, large, lengthSide
	}
	large.count = b.scaled(s.count)
	small.count = large.count / 10
	return small, large, archiveSide
}

// script is commands that run in order in each workspace of some series. A line is "title: arguments",
// or arguments whose first word is the title. $W is the workspace, $QUEUE its queue's file, and $OUT an empty folder.
type script struct {
	name     string
	series   []series
	lines    []string
	onCopy   bool // it would spoil the workspace for other rows
	anyScale bool // its growth has no target
}

var (
	bothSides = []series{manyReports, longReports}
	// Each of these fits the model anew, as an import does.
	refitting = []series{someReports, longReports}
)

var scripts = []script{
	{name: "suggest", series: bothSides, lines: []string{"suggest -w $W --format jsonl $QUEUE"}},
	{name: "methods", series: refitting, lines: each("suggest, %[1]s: suggest -w $W --method %[1]s $QUEUE",
		"knn", "phrase", "svm", "bayes", "keyword", "bodegom", "kleverwal", "hybrid", "koopman")},
	{name: "export", series: bothSides, lines: each("export, %[1]s: export -w $W --format %[1]s -o $OUT/%[1]s", "jsonl", "csv", "xlsx", "fhir")},
	{name: "list", series: bothSides, lines: []string{
		"list -w $W --status new,final", "list, least confident first: list -w $W --status new --sort least-confident",
		"history -w $W s1-0", "conflicts -w $W", "overview -w $W", "audit -w $W --format csv", "check -w $W K35.80 I10",
	}},
	{name: "decide", series: bothSides, lines: []string{
		"accept -w $W s2-0 K35.80", "replace -w $W s2-0 K35.80 I10", "order -w $W s2-0 I10", "reject -w $W s2-0 I88.0", "undo -w $W",
		"care-setting -w $W s2-0 inpatient", "hold -w $W s2-0 --note waiting", "release -w $W s2-0", "finalise -w $W s2-0",
		"correct -w $W s2-0 I10 J18.9 --reason measuring", "reopen -w $W s2-0 --reason measuring",
		"tumour add: tumour add -w $W s2-1 --site C50.4 --morphology 8500/3 --laterality left", "tumour list: tumour list -w $W s2-1",
	}},
	{name: "backup", series: bothSides, lines: []string{
		"verify -w $W", "backup -w $W $OUT/backup", "restore $OUT/backup $OUT/restored", "backups -w $W", "keys passphrase: keys passphrase -w $W",
	}},
	{name: "erase", series: bothSides, onCopy: true, lines: []string{"erase -w $W --yes s1-0"}},
	{name: "search", series: bothSides, onCopy: true, lines: []string{"search, building the index: search -w $W abdominal pain", "search -w $W renal failure"}},
	{name: "undo-import", series: refitting, onCopy: true, lines: []string{"undo-import, the queue: undo-import -w $W", "undo-import, the history: undo-import -w $W"}},
	{name: "codebook", series: refitting, onCopy: true, lines: []string{
		"codebook search: codebook search -w $W acute apendicitis",
		"codebook import, a list of codes: codebook import -w $W $DATA/codebooks/icd10cm-descriptions-2026.zip",
		"codebook import, with notes and index: codebook import -w $W $DATA/codebooks/ICD10CM_FY2017_Full_XML.zip",
		"settings -w $W --abbreviation CAP=pneumonia",
	}},
	{name: "certificates", series: []series{manyCertificates}, onCopy: true, lines: []string{
		"mortality -w $W", "underlying -w $W s2-0 I21.9", "confirm -w $W s2-0", "batch -w $W",
	}},
	{name: "evaluate", series: []series{someReports}, anyScale: true, lines: []string{
		"evaluate -w $W --folds 2 --sample 1000", "sweep, bodegom: sweep -w $W --reports 200", "sweep, kleverwal: sweep -w $W --method kleverwal --reports 200",
	}},
	{name: "second-look", series: []series{someReports}, anyScale: true, lines: []string{"second-look -w $W"}},
}

func each(pattern string, names ...string) (lines []string) {
	for _, name := range names {
		lines = append(lines, fmt.Sprintf(pattern, name))
	}
	return lines
}

func commandRows() []row {
	rows := []row{{"import", (*bench).imports}, {"formats", (*bench).formats}}
	for _, s := range scripts {
		rows = append(rows, row{s.name, func(b *bench) { b.script(s) }})
	}
	return rows
}

func mustScale(name string) bool {
	return name == "import" || name == "formats" || slices.ContainsFunc(scripts, func(s script) bool { return s.name == name && !s.anyScale })
}

// compare prints a command's row, and returns how it grew.
func (b *bench) compare(title string, s series, run func(archive) usage) []growth {
	small, large, side := b.pair(s)
	less, more := run(small), run(large)
	inTime, inMemory := more.seconds/less.seconds, more.megabytes/less.megabytes
	line(title, small.String(), duration(less.seconds), megabytes(less.megabytes),
		large.String(), duration(more.seconds), megabytes(more.megabytes), times(inTime), times(inMemory))
	title += "; " + large.String()
	return []growth{{side, "time", title, inTime}, {side, "memory", title, inMemory}}
}

func (b *bench) imports() {
	for _, s := range []series{manyReports, manyCertificates, longReports} {
		b.growths = append(b.growths, b.compare("import and train", s, func(a archive) usage { return b.workspace(a).usage })...)
	}
}

func (b *bench) script(s script) {
	for _, input := range s.series {
		small, large, _ := b.pair(input)
		folder, places := b.newFolder(), map[archive]map[string]string{}
		for _, a := range []archive{small, large} {
			dir, out := b.workspace(a).dir, must(os.MkdirTemp(folder, ""))
			if s.onCopy {
				original := dir
				dir = filepath.Join(out, "copy")
				b.measure(process{args: []string{"cp", "-a", original, dir}})
				b.measure(process{args: []string{"sync", "-f", dir}})
			}
			places[a] = map[string]string{"W": dir, "OUT": out, "QUEUE": b.file(a.queue()), "DATA": data}
		}
		for _, command := range s.lines {
			title, arguments, titled := strings.Cut(command, ": ")
			if !titled {
				title, arguments = strings.Fields(command)[0], command
			}
			b.attempt(title, func(b *bench) {
				grown := b.compare(title, input, func(a archive) usage {
					args := strings.Fields(arguments)
					for i := range args {
						args[i] = os.Expand(args[i], func(name string) string { return places[a][name] })
					}
					return b.cli(args...)
				})
				if !s.anyScale {
					b.growths = append(b.growths, grown...)
				}
			})
		}
		check(os.RemoveAll(folder))
	}
}
