// Command cancertables measures Koopman's method on sinadef-lowest, as the paper's table 4 and figure 6 do. It fits once.
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"icdesk/classifier"
	"icdesk/classifier/analysis"
	"icdesk/classifier/koopman"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
)

type experiment struct {
	model *classifier.Model
	dev   []report.Report
}

func main() {
	train, start := read("train"), time.Now()
	history := classifier.History{Count: len(train), Reports: func(yield func(report.Report, error) bool) {
		for i, r := range train {
			if r.Key, r.Status = report.Key(i+1), report.Final; !yield(r, nil) {
				return
			}
		}
	}}
	k := classifier.NewKnowledge(classifier.Setup{Language: analysis.Spanish, Shelf: codebook.NewShelf(codebook.ICD10, nil, "", nil), Certificates: true})
	model, err := classifier.FitFor(context.Background(), k, history, func(float64) {}, classifier.Options{Method: classifier.Koopman})
	check(err)
	fmt.Printf("Fitted on %d certificates in %.1f s.\n", len(train), time.Since(start).Seconds())
	e := experiment{model, read("dev")}
	e.printMethods()
	e.printStrategies()
}

func (e experiment) printMethods() {
	svms, rules, fused := e.run(koopman.Options{Classifiers: koopman.SVMs}), e.run(koopman.Options{Classifiers: koopman.Rules}), e.run(koopman.Options{})
	common, rare, _ := fused.groups()
	fmt.Printf("Of %d certificates, %s are common and %s are rare.\n", len(e.dev), common.size(), rare.size())
	fmt.Println("\n| Precision, recall, F | Common | Rare | All |\n|---|---|---|---|")
	for _, average := range []struct {
		name string
		of   func(group) scores
	}{{"micro", group.micro}, {"macro", group.macro}} {
		for i, t := range []tally{svms, rules, fused} {
			common, rare, all := t.groups()
			fmt.Printf("| %s, %s | %s | %s | %s |\n", []string{"SVMs", "rules", "fusion"}[i], average.name, average.of(common), average.of(rare), average.of(all))
		}
	}
}

func (e experiment) printStrategies() {
	fmt.Println("\n| Micro-averaged | Precision, recall, F | Common F | Rare F |\n|---|---|---|---|")
	row := func(flags string, o koopman.Options) {
		common, rare, all := e.run(o).groups()
		fmt.Printf("| `%s` | %s | %.3f | %.3f |\n", flags, all.micro(), common.micro().f, rare.micro().f)
	}
	for _, strategy := range koopman.Strategies {
		row("--fusion "+string(strategy), koopman.Options{Strategy: strategy})
	}
	row("--weights tune", koopman.Options{TuneWeights: true})
	row("--classifiers svms --fusion all", koopman.Options{Classifiers: koopman.SVMs, Strategy: koopman.All})
	fmt.Printf("\nTuned on the history: threshold %g, weights %s.\n",
		e.model.KoopmanHybrid(koopman.Options{Strategy: koopman.Threshold}).Threshold(), e.model.KoopmanHybrid(koopman.Options{TuneWeights: true}).Weights)
}

func (e experiment) run(o koopman.Options) (t tally) {
	results := make([]classifier.Result, len(e.dev))
	check(source.Each(context.Background(), len(e.dev), func(i int) {
		results[i] = e.model.Suggest(report.Report{Text: e.dev[i].Text}, classifier.Options{Method: classifier.Koopman, Koopman: o})
	}))
	for i, result := range results {
		var assigned []report.Code
		for _, s := range result.Suggestions {
			if s.Proposed {
				assigned = append(assigned, s.Code)
			}
		}
		t.add(e.dev[i].Codes[0], assigned)
	}
	return t
}

func read(split string) (reports []report.Report) {
	path := filepath.Join(cmp.Or(os.Getenv("ICDESK_DATA"), "../shared"), "corpora", "sinadef-lowest", split+".jsonl")
	for row, err := range exchange.Read(path, exchange.Options{ParseCode: codebook.ICD10.ParseCode}) {
		check(cmp.Or(err, row.Refused))
		reports = append(reports, row.Report)
	}
	return reports
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
