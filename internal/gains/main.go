// Command gains measures what each source adds to the fused engine, on the outside corpora.
package main

import (
	"fmt"

	"icdesk/classifier"
	"icdesk/classifier/evaluate"
	"icdesk/internal/corpus"
	"icdesk/internal/report"
)

var sources = []classifier.Method{classifier.Phrases, classifier.KNN, classifier.SVM, classifier.Bayes}

func main() {
	corpora := corpus.Chosen("codiesp", "codiesp-en", "cantemist", "rumedtop3", "sinadef", "neiss")
	fmt.Println("| MAP | auto | phrase alone | without | knn alone | without | svm alone | without | bayes alone | without |")
	fmt.Println("|---|---|---|---|---|---|---|---|---|---|")
	for _, c := range corpora {
		printRow(c)
	}
}

func printRow(c corpus.Corpus) {
	setup, train, dev := c.Setup(), c.Read("train"), c.Read("dev")
	whole := corpus.Fit(setup, train, classifier.Options{Method: classifier.Bayes}, classifier.Options{})
	fmt.Printf("| %s | %.3f |", c.Name, score(whole, classifier.Auto, dev).MAP)
	for _, setup.LeaveOut = range sources {
		without := corpus.Fit(setup, train, classifier.Options{})
		fmt.Printf(" %.3f | %.3f |", score(whole, setup.LeaveOut, dev).MAP, score(without, classifier.Auto, dev).MAP)
	}
	fmt.Println()
}

func score(model *classifier.Model, method classifier.Method, dev []report.Report) evaluate.Scores {
	cases := make([]evaluate.Case, len(dev))
	for i, result := range corpus.Suggest(model, dev, classifier.Options{Method: method, Top: 100}) {
		cases[i].Codes = dev[i].Codes
		for _, s := range result.Suggestions {
			cases[i].Ranking = append(cases[i].Ranking, evaluate.Ranked{Code: s.Code, Probability: s.Probability, Proposed: s.Proposed})
		}
	}
	return evaluate.Score(cases)
}
