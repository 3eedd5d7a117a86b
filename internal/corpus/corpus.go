// Package corpus reads the outside corpora for the programs that measure the methods on them.
// A fault ends the program.
package corpus

import (
	"cmp"
	"context"
	"log"
	"os"
	"path/filepath"
	"slices"

	"icdesk/classifier"
	"icdesk/classifier/analysis"
	"icdesk/classifier/fusion"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/codebook/publisher"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
)

// Corpus is coded reports in two parts, train and dev, and how a workspace is set up for them.
type Corpus struct {
	Name           string
	Language       analysis.Language
	Classification codebook.Classification
	Edition        string // a file among the outside code books; empty for the built-in edition
	Aim            fusion.Aim
	Certificates   bool
}

const fy2017 = "ICD10CM_FY2017_Full_XML.zip"

var (
	folder = cmp.Or(os.Getenv("ICDESK_DATA"), "../shared")
	all    = []Corpus{
		{Name: "codiesp", Language: "es", Classification: codebook.ICD10CM, Edition: fy2017},
		{Name: "codiesp-en", Language: "en", Classification: codebook.ICD10CM, Edition: fy2017},
		{Name: "cantemist", Language: "es", Classification: codebook.None},
		{Name: "rumedtop3", Language: "ru", Classification: codebook.ICD10},
		{Name: "sinadef", Language: "es", Classification: codebook.ICD10},
		{Name: "sinadef-lowest", Language: "es", Classification: codebook.ICD10, Certificates: true},
		{Name: "neiss", Language: "en", Classification: codebook.None, Aim: fusion.MissNone},
	}
)

// Named returns the corpora of the given names.
func Named(names ...string) (corpora []Corpus) {
	if _, err := os.Stat(filepath.Join(folder, "corpora")); err != nil {
		log.Fatalf("No corpora in %s; set ICDESK_DATA to the folder that holds them.", folder)
	}
	for _, name := range names {
		at := slices.IndexFunc(all, func(c Corpus) bool { return c.Name == name })
		if at < 0 {
			log.Fatalf("No corpus is called %s.", name)
		}
		corpora = append(corpora, all[at])
	}
	return corpora
}

// Chosen returns the corpora that the command line names, or else the usual ones.
func Chosen(usual ...string) []Corpus {
	if len(os.Args) > 1 {
		return Named(os.Args[1:]...)
	}
	return Named(usual...)
}

// Path returns the file of one part.
func (c Corpus) Path(part string) string {
	return filepath.Join(folder, "corpora", c.Name, part+".jsonl")
}

// Read returns the reports of one part, as final ones.
func (c Corpus) Read(part string) (reports []report.Report) {
	options := exchange.Options{ParseCode: c.Classification.ParseCode, Labels: c.Classification == codebook.None}
	for row, err := range exchange.Read(c.Path(part), options) {
		Check(cmp.Or(err, row.Refused))
		row.Report.Status = report.Final
		reports = append(reports, row.Report)
	}
	return reports
}

// Setup reads the corpus's edition, if it has one.
func (c Corpus) Setup() classifier.Setup {
	var editions []*codebook.Edition
	standard := ""
	if c.Edition != "" {
		paths := []string{filepath.Join(folder, "codebooks", c.Edition)}
		parts, _, err := publisher.Read(context.Background(), paths, publisher.Options{Classification: c.Classification})
		Check(err)
		editions = append(editions, publisher.Combine(parts))
		standard = editions[0].Name
	}
	shelf := codebook.NewShelf(c.Classification, editions, standard, nil)
	return classifier.Setup{Language: c.Language, Aim: c.Aim, Certificates: c.Certificates, Shelf: shelf}
}

// Fit returns a model that serves the given options, with train as its history.
func Fit(setup classifier.Setup, train []report.Report, options ...classifier.Options) *classifier.Model {
	history := classifier.History{Count: len(train), Reports: func(yield func(report.Report, error) bool) {
		for i, r := range train {
			if r.Key = report.Key(i + 1); !yield(r, nil) {
				return
			}
		}
	}}
	model, err := classifier.FitFor(context.Background(), classifier.NewKnowledge(setup), history, func(float64) {}, options...)
	Check(err)
	return model
}

// Suggest returns what a model makes of each report, with its coding hidden.
func Suggest(model *classifier.Model, reports []report.Report, o classifier.Options) []classifier.Result {
	results := make([]classifier.Result, len(reports))
	Check(source.Each(context.Background(), len(reports), func(i int) {
		r := reports[i]
		r.Coding = report.Coding{}
		results[i] = model.Suggest(r, o)
	}))
	return results
}

// Check ends the program if there is an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
