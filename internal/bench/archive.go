//go:build linux

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// kind is what scale.py generates.
type kind string

const (
	reports      kind = "reports"
	certificates kind = "certificates"
)

var initFlags = map[kind][]string{certificates: {"--language", "es", "--codebook", "icd10", "--profile", "death-certificate"}}

// archive describes generated reports.
type archive struct {
	kind   kind
	count  int
	joined int  // if above 0, each is this many reports end to end
	unseen bool // drawn with another seed, and without codes; the ids are s2-0, s2-1...
}

func (a archive) String() string {
	if a.joined > 0 {
		return fmt.Sprintf("%d %s, each %s joined", a.count, a.kind, thousands(a.joined))
	}
	return thousands(a.count) + " " + string(a.kind)
}

// queries returns reports of the same sort that the archive does not hold.
func (a archive) queries(count int) archive { return archive{a.kind, count, a.joined, true} }

// queue is what waits in the archive's workspace.
func (a archive) queue() archive {
	if a.joined > 0 {
		return a.queries(3)
	}
	return a.queries(200)
}

// scaled shrinks a count as the run's size does.
func (b *bench) scaled(count int) int { return max(1, count*b.size/fullSize) }

func (b *bench) full(k kind) archive {
	return archive{kind: k, count: b.scaled(map[kind]int{reports: fullSize, certificates: fullRegistry}[k])}
}

type record struct {
	ID    string   `json:"id"`
	Text  string   `json:"text"`
	Codes []string `json:"codes,omitempty"`
}

func records(path string) iter.Seq[record] {
	return func(yield func(record) bool) {
		file := must(os.Open(path))
		defer file.Close()
		for in := json.NewDecoder(file); in.More(); {
			var r record
			if check(in.Decode(&r)); !yield(r) {
				return
			}
		}
	}
}

// file returns the archive as JSON Lines.
func (b *bench) file(a archive) string {
	seed, parts := "1", max(1, a.joined)
	if a.unseen {
		seed = "2"
	}
	path := filepath.Join(b.inputs, fmt.Sprintf("%s-%dx%d-seed%s.jsonl", a.kind, a.count, parts, seed))
	if _, err := os.Stat(path); err == nil {
		return path
	}
	drawn := must(os.Create(filepath.Join(b.scratch, "drawn")))
	defer drawn.Close()
	b.measure(process{args: []string{"/usr/bin/python3", filepath.Join(data, "tools/scale.py"), string(a.kind), strconv.Itoa(a.count * parts), seed}, out: drawn})
	draft := must(os.Create(path + ".draft"))
	defer draft.Close()
	out, written := bufio.NewWriter(draft), 0
	var texts []string
	for r := range records(drawn.Name()) {
		if texts = append(texts, r.Text); len(texts) < parts {
			continue
		}
		if r.ID, r.Text = fmt.Sprintf("s%s-%d", seed, written), strings.Join(texts, "\n"); a.unseen {
			r.Codes = nil
		}
		check(json.NewEncoder(out).Encode(r))
		texts, written = nil, written+1
	}
	check(out.Flush())
	check(os.Rename(draft.Name(), path))
	return path
}

// imported is a workspace with an archive as its history, and what that import took.
type imported struct {
	dir string
	usage
}

func (b *bench) workspace(a archive) imported {
	w, made := b.workspaces[a]
	if !made {
		w.dir = b.emptyWorkspace(initFlags[a.kind]...)
		w.usage = b.cli("import", "-w", w.dir, b.file(a))
		if !a.unseen {
			b.cli("import", "-w", w.dir, b.file(a.queue()))
		}
		b.workspaces[a] = w
	}
	return w
}

func (b *bench) emptyWorkspace(flags ...string) string {
	dir := b.newFolder()
	b.cli(append([]string{"init", dir}, flags...)...)
	return dir
}

func (b *bench) newFolder() string { return must(os.MkdirTemp(b.scratch, "")) }
