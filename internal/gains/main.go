// Command gains measures what each source adds to the fused engine, on the outside corpora.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"icdesk/classifier"
	"icdesk/classifier/analysis"
	"icdesk/classifier/evaluate"
	"icdesk/classifier/fusion"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/codebook/publisher"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
)

type corpus struct {
	name           string
	language       analysis.Language
	classification codebook.Classification
	edition        string
	aim            fusion.Aim
}

const fy2017 = "ICD10CM_FY2017_Full_XML.zip"

var corpora = []corpus{
	{name: "codiesp", language: "es", classification: "icd10cm", edition: fy2017},
	{name: "codiesp-en", language: "en", classification: "icd10cm", edition: fy2017},
	{name: "cantemist", language: "es", classification: codebook.None},
	{name: "rumedtop3", language: "ru", classification: "icd10"},
	{name: "sinadef", language: "es", classification: "icd10"},
	{name: "neiss", language: "en", classification: codebook.None, aim: fusion.MissNone},
}

var (
	sources = []classifier.Method{classifier.Phrases, classifier.KNN, classifier.SVM, classifier.Bayes}
	data    = cmp.Or(os.Getenv("ICDESK_DATA"), "../shared")
)

func main() {
	fmt.Println("| MAP | auto | phrase alone | without | knn alone | without | svm alone | without | bayes alone | without |")
	fmt.Println("|---|---|---|---|---|---|---|---|---|---|")
	flag.Parse()
	for _, c := range corpora {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), c.name) {
			c.printRow()
		}
	}
}

func (c corpus) printRow() {
	setup, train, dev := c.setup(), c.read("train"), c.read("dev")
	whole := fit(setup, train, classifier.Options{Method: classifier.Bayes})
	fmt.Printf("| %s | %.3f |", c.name, score(whole, classifier.Auto, dev).MAP)
	for _, setup.LeaveOut = range sources {
		fmt.Printf(" %.3f | %.3f |", score(whole, setup.LeaveOut, dev).MAP, score(fit(setup, train), classifier.Auto, dev).MAP)
	}
	fmt.Println()
}

func (c corpus) setup() classifier.Setup {
	var editions []*codebook.Edition
	standard := ""
	if c.edition != "" {
		parts, _, err := publisher.Read(context.Background(), []string{filepath.Join(data, "codebooks", c.edition)}, publisher.Options{Classification: c.classification})
		check(err)
		editions = append(editions, publisher.Combine(parts))
		standard = editions[0].Name
	}
	return classifier.Setup{Language: c.language, Aim: c.aim, Shelf: codebook.NewShelf(c.classification, editions, standard, nil)}
}

func (c corpus) read(split string) []report.Report {
	var reports []report.Report
	options := exchange.Options{ParseCode: c.classification.ParseCode, Labels: c.classification == codebook.None}
	for row, err := range exchange.Read(filepath.Join(data, "corpora", c.name, split+".jsonl"), options) {
		check(cmp.Or(err, row.Refused))
		row.Report.Status = report.Final
		reports = append(reports, row.Report)
	}
	return reports
}

func fit(setup classifier.Setup, train []report.Report, options ...classifier.Options) *classifier.Model {
	history := classifier.History{Count: len(train), Reports: func(yield func(report.Report, error) bool) {
		for i, r := range train {
			if r.Key = report.Key(i + 1); !yield(r, nil) {
				return
			}
		}
	}}
	model, err := classifier.FitFor(context.Background(), classifier.NewKnowledge(setup), history, func(float64) {}, append(options, classifier.Options{})...)
	check(err)
	return model
}

func score(model *classifier.Model, method classifier.Method, dev []report.Report) evaluate.Scores {
	cases := make([]evaluate.Case, len(dev))
	check(source.Each(context.Background(), len(dev), func(i int) {
		r := dev[i]
		cases[i].Codes, r.Coding = r.Codes, report.Coding{}
		for _, s := range model.Suggest(r, classifier.Options{Method: method, Top: 100}).Suggestions {
			cases[i].Ranking = append(cases[i].Ranking, evaluate.Ranked{Code: s.Code, Probability: s.Probability, Proposed: s.Proposed})
		}
	}))
	return evaluate.Score(cases)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
