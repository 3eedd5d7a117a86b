// Command theses prints the theses' tables of docs/accuracy.md: each corpus's train is the history, and its dev is scored.
// It runs bin/icdesk-cli, so that a row's name is the very flags that gave its figures.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"icdesk/internal/codebook"
	"icdesk/internal/corpus"
)

var bodegom = []string{
	"bodegom", "bodegom --distance hamming", "bodegom --distance multiset1", "bodegom --distance multiset2",
	"bodegom --distance interval", "bodegom --distance overlap1", "bodegom --distance overlap2",
	"bodegom --distance interval --normalise", "bodegom --distance overlap2 --normalise",
	"bodegom --distance multiset1 --representation intervals", "bodegom --representation sections",
	"bodegom --k 3", "bodegom --k 10", "bodegom --k 50", "bodegom --k 100", "bodegom --vote count", "bodegom --vote rank",
	"kleverwal", "auto",
}

var kleverwal = []string{
	"kleverwal", "kleverwal --scoring count", "kleverwal --coverage none", "kleverwal --k 1 --coverage none --propose all",
	"kleverwal --query or --k 10 --coverage none --propose all", "kleverwal --query or --k 44 --coverage 1/9 --propose 7",
	"kleverwal --query or --coverage none", "kleverwal --query ngram", "kleverwal --boost-rare 0.25",
	"keyword", "hybrid", "bodegom", "auto",
}

// scores is the part of an evaluation's JSON that the tables show.
type scores struct{ Top1, MAP, Precision, F4 float64 }

// experiment has a workspace for each corpus, in one folder.
type experiment struct {
	folder  string
	corpora []corpus.Corpus
}

func main() {
	corpora := corpus.Chosen("codiesp", "codiesp-en", "cantemist", "rumedtop3", "neiss")
	folder, err := os.MkdirTemp("", "theses")
	corpus.Check(err)
	corpus.Check(errors.Join(experiment{folder, corpora}.run(), os.RemoveAll(folder)))
}

func (e experiment) run() error {
	for _, c := range e.corpora {
		if err := e.prepare(c); err != nil {
			return err
		}
	}
	if err := e.printTable("top1 / map", bodegom, func(s scores) (a, b float64) { return s.Top1, s.MAP }); err != nil {
		return err
	}
	return e.printTable("precision / f4", kleverwal, func(s scores) (a, b float64) { return s.Precision, s.F4 })
}

func (e experiment) workspace(c corpus.Corpus) string { return filepath.Join(e.folder, c.Name) }

func (e experiment) prepare(c corpus.Corpus) error {
	c.Classification = codebook.None // the theses know codes as mere labels
	dir, keywords := e.workspace(c), filepath.Join(e.folder, "keywords.csv")
	if err := writeKeywords(keywords, c.Read("train")); err != nil {
		return err
	}
	for _, args := range [][]string{
		{"init", dir, "--language", string(c.Language), "--codebook", string(c.Classification), "--no-encryption"},
		{"import", "-w", dir, c.Path("train")},
		{"lists", "load", "-w", dir, "keywords", keywords},
	} {
		if _, err := cli(args...); err != nil {
			return err
		}
	}
	return nil
}

func (e experiment) printTable(heading string, methods []string, shown func(scores) (a, b float64)) error {
	fmt.Printf("| %s |", heading)
	for _, c := range e.corpora {
		fmt.Printf(" %s |", c.Name)
	}
	fmt.Printf("\n%s|\n", strings.Repeat("|---", len(e.corpora)+1))
	for _, method := range methods {
		fmt.Printf("| `%s` |", method)
		for _, c := range e.corpora {
			s, err := e.score(c, method)
			if err != nil {
				return err
			}
			a, b := shown(s)
			fmt.Printf(" %.3f / %.3f |", a, b)
		}
		fmt.Println()
	}
	fmt.Println()
	return nil
}

func (e experiment) score(c corpus.Corpus, method string) (s scores, err error) {
	args := []string{"evaluate", "-w", e.workspace(c), "--test", c.Path("dev"), "--format", "json", "--method"}
	out, err := cli(append(args, strings.Fields(method)...)...)
	if err == nil {
		err = json.Unmarshal(out, &s)
	}
	return s, err
}

func cli(args ...string) ([]byte, error) {
	var messages strings.Builder
	cmd := exec.Command(filepath.Join("bin", "icdesk-cli"), args...)
	cmd.Stderr = &messages
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, &messages)
	}
	return out, nil
}
