// Command cancertables measures Koopman's method on sinadef-lowest, as the paper's table 4 and figure 6 do. It fits once.
package main

import (
	"fmt"
	"time"

	"icdesk/classifier"
	"icdesk/classifier/koopman"
	"icdesk/internal/corpus"
	"icdesk/internal/report"
)

type experiment struct {
	model *classifier.Model
	dev   []report.Report
}

func main() {
	c := corpus.Named("sinadef-lowest")[0]
	train, start := c.Read("train"), time.Now()
	model := corpus.Fit(c.Setup(), train, classifier.Options{Method: classifier.Koopman})
	fmt.Printf("Fitted on %d certificates in %.1f s.\n", len(train), time.Since(start).Seconds())
	e := experiment{model, c.Read("dev")}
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
	for i, result := range corpus.Suggest(e.model, e.dev, classifier.Options{Method: classifier.Koopman, Koopman: o}) {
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
