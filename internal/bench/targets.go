//go:build linux

package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

const (
	frame       = 1.0 / 60
	peerLeeway  = 1.2 // a peer is stopped once it has taken this much of what the target asks
	shortReport = "Dilated appendix with fat stranding. No abscess. Acute appendicitis."
)

var (
	fy2017  = filepath.Join(data, "codebooks/ICD10CM_FY2017_Full_XML.zip")
	targets = []row{
		{"sinadef", func(b *bench) { b.corpus("sinadef", b.emptyWorkspace("--language", "es", "--codebook", "icd10")) }},
		{"codiesp", func(b *bench) {
			dir := b.emptyWorkspace("--language", "es")
			b.cli("codebook", "import", "-w", dir, fy2017)
			b.corpus("codiesp", dir)
		}},
		{"neighbours", (*bench).neighbours},
		{"auto", (*bench).auto},
		{"throughput", (*bench).throughput},
		{"accept", (*bench).accept},
		{"open", (*bench).open},
		{"no-workspace", (*bench).noWorkspace},
		{"memory", (*bench).memory},
	}
)

func faster(work string, own float64, peer string, theirs usage, target float64) {
	bound, ratio := "", theirs.seconds/own
	if theirs.stopped {
		bound = "more than "
	}
	line(work, duration(own), peer+": "+bound+duration(theirs.seconds), bound+times(ratio), fmt.Sprintf("%gx faster", target), met(ratio >= target))
}

func within(work string, own, most float64, spell func(float64) string) {
	line(work, spell(own), "", "", "at most "+spell(most), met(own <= most))
}

func (b *bench) corpus(name, dir string) {
	train, dev := filepath.Join(data, "corpora", name, "train.jsonl"), filepath.Join(data, "corpora", name, "dev.jsonl")
	own := b.cli("import", "-w", dir, train).seconds + b.cli("suggest", "-w", dir, "--format", "jsonl", dev).seconds
	against := func(peer string, target float64) {
		limit := own * target * peerLeeway
		if b.finishPeers {
			limit = 0
		}
		faster("Import, train and suggest on "+name, own, peer, b.peer(peer, train, dev, limit), target)
	}
	against("svm", 10)
	against("fasttext", 2)
}

func (b *bench) neighbourTimes() metrics {
	a := b.full(reports)
	return b.benchmark("./classifier/knn", "Neighbours", 1, "ICDESK_ARCHIVE="+b.file(a), "ICDESK_QUERIES="+b.file(a.queries(50)))
}

func (b *bench) codingTimes(a archive) metrics {
	return b.benchmark("./internal/workspace", "Coding", 1, "ICDESK_WORKSPACE="+b.workspace(a).dir)
}

func (b *bench) neighbours() {
	m := b.neighbourTimes()
	faster(fmt.Sprint("50 neighbours among ", b.full(reports)), m.seconds("nearest"), "bleve", usage{seconds: m.seconds("bleve")}, 100)
}

func (b *bench) auto() {
	a := b.full(reports)
	work, own := fmt.Sprint("A whole suggestion, 95th percentile, with ", a), b.codingTimes(a).seconds("suggest-p95")
	faster(work, own, "bleve's median", usage{seconds: b.neighbourTimes().seconds("bleve")}, 10)
	within(work, own, frame, duration)
}

// throughput sets ICDesk's whole command against the peer's suggesting alone.
func (b *bench) throughput() {
	history := archive{kind: certificates, count: b.scaled(355_165)}
	year := history.queries(b.scaled(92_171))
	sample := history.queries(min(year.count, 1000))
	own := b.cli("suggest", "-w", b.workspace(history).dir, "--format", "jsonl", b.file(year))
	_, suggesting, _ := strings.Cut(b.peer("knn", b.file(history), b.file(sample), 0).messages, "s, suggest ")
	suggesting, _, _ = strings.Cut(suggesting, " ")
	ownRate, peerRate := float64(year.count)/own.seconds, float64(sample.count)/number(suggesting)
	work := fmt.Sprintf("`suggest` on %s, with %s as history", year, thousands(history.count))
	line(work, thousands(int(ownRate))+" a second", "knn: "+thousands(int(peerRate))+" a second", times(ownRate/peerRate), "10x faster", met(ownRate >= 10*peerRate))
	within("Peak memory of "+work, own.megabytes, 1000, megabytes)
}

func (b *bench) accept() {
	small := archive{kind: reports, count: b.scaled(1000)}
	base := b.codingTimes(small).seconds("accept")
	for _, a := range []archive{b.full(reports), b.full(certificates)} {
		own := b.codingTimes(a).seconds("accept")
		line(fmt.Sprint("Accept to changed suggestions, with ", a), duration(own), fmt.Sprintf("with %s: %s", small, duration(base)),
			times(own/base), "at most 3x the time", met(own <= 3*base))
	}
}

func (b *bench) open() {
	for _, a := range []archive{b.full(reports), b.full(certificates)} {
		w, work := b.workspace(a), fmt.Sprintf("Opening %s, to the first suggestion", a)
		own := b.median(3, "suggest", "-w", w.dir, b.file(a.queries(1)))
		faster(work, own, "the import", w.usage, 20)
		within(work, own, 2, duration)
	}
}

func (b *bench) noWorkspace() {
	within("`suggest --text` with no workspace", b.median(9, "suggest", "--text", shortReport), 0.3, duration)
}

func (b *bench) median(runs int, args ...string) float64 {
	seconds := make([]float64, runs)
	for i := range seconds {
		seconds[i] = b.cli(args...).seconds
	}
	slices.Sort(seconds)
	return seconds[runs/2]
}

func (b *bench) memory() {
	for _, a := range []archive{b.full(reports), b.full(certificates)} {
		within(fmt.Sprint("Peak memory, importing ", a), b.workspace(a).megabytes, 2000, megabytes)
		within(fmt.Sprint("Peak memory, coding in the window with ", a), b.windowTimes(a)["MB"], 1000, megabytes)
	}
}

const scalingRow = "scaling"

// growth is how many times more a command took of one resource, when one side of its input grew tenfold.
type growth struct {
	side, resource, command string
	factor                  float64
}

func (b *bench) scaling() {
	for _, side := range []string{archiveSide, lengthSide} {
		for _, resource := range []string{"time", "memory"} {
			measured := slices.DeleteFunc(slices.Clone(b.growths), func(g growth) bool { return g.side != side || g.resource != resource })
			if len(measured) == 0 {
				check(fmt.Errorf("no command was measured on ten times %s", side))
			}
			worst := slices.MaxFunc(measured, func(a, b growth) int { return cmp.Compare(a.factor, b.factor) })
			line(fmt.Sprintf("Ten times %s: %s, worst of %d", side, resource, len(measured)), worst.command, "", times(worst.factor), "at most 12x", met(worst.factor <= 12))
		}
	}
}
