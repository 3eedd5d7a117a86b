package gui

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"icdesk/classifier"
	"icdesk/classifier/knn"
	"icdesk/classifier/koopman"
	"icdesk/internal/codebook"
)

var methodRemarks = map[classifier.Method]string{
	classifier.Auto:      "All sources together, as on the desk.",
	classifier.KNN:       "The codes of similar reports alone.",
	classifier.Phrases:   "Phrases from the code book and the history alone.",
	classifier.SVM:       "Support vector machines alone.",
	classifier.Bayes:     "Naive Bayes alone.",
	classifier.Keyword:   "Your list of keywords alone. Load it under Lists.",
	classifier.Bodegom:   "Van Bodegom's nearest neighbours, made for radiology reports.",
	classifier.Kleverwal: "Kleverwal's nearest neighbours, made for triage notes.",
	classifier.Hybrid:    "What both kleverwal and your keywords suggest.",
	classifier.Koopman:   "Koopman's rules and machines, made for cancers on death certificates.",
}

// optionsForm has a control for each option of one method. An empty one means the paper's best.
type optionsForm struct {
	options  classifier.Options
	controls []fyne.CanvasObject
	readers  []func() error // each puts what was typed into the options
	submit   func()
}

func (d *desk) askMethod(o classifier.Options, chosen func(classifier.Options)) {
	m, problem, remark, grid := d.newModal("Method", "Cancel"), newProblemLabel(nil), small(""), container.NewGridWithColumns(3)
	var form *optionsForm
	submit := func() {
		if err := form.read(); err != nil {
			problem.tell(err)
			return
		}
		m.close()
		chosen(form.options)
	}
	lay := func(o classifier.Options) {
		form = newOptionsForm(o, submit)
		grid.RemoveAll()
		for _, control := range form.controls {
			grid.Add(inset(gap/2, gap/2, control))
		}
		remark.set(methodRemarks[o.Method])
		problem.set("")
		grid.Refresh()
	}
	var names []string
	for _, method := range classifier.Methods {
		names = append(names, string(method))
	}
	methods := newDropdown(names, func(i int) {
		lay(classifier.Options{Method: classifier.Methods[i]})
		m.popUp.Resize(m.popUp.MinSize())
	})
	methods.Selected = string(o.Method)
	lay(o)
	m.offer("Use", submit)
	m.show(inset(gap, gap, atLeast(720, 0, column(12, line(roomFor("kleverwal", 40, methods), remark, nil), inset(-gap/2, -gap/2, grid), problem.text))), methods)
}

func newOptionsForm(o classifier.Options, submit func()) *optionsForm {
	f := &optionsForm{options: o, submit: submit}
	switch o.Method {
	case classifier.Bodegom:
		f.addBodegom(&f.options.Bodegom)
	case classifier.Kleverwal, classifier.Hybrid:
		f.addKleverwal(&f.options.Kleverwal)
	case classifier.Keyword:
	case classifier.Koopman:
		f.addKoopman(&f.options.Koopman)
		return f
	default:
		return f
	}
	f.addSwitch("Your term rules", &f.options.TermRules)
	return f
}

func (f *optionsForm) addBodegom(o *knn.Bodegom) {
	addNamed(f, "Representation", &o.Representation, knn.Representations, "to suit the rest")
	addNamed(f, "Distance", &o.Distance, knn.Distances, "jaccard, or interval")
	addNamed(f, "Vote", &o.Vote, knn.Weightings, string(knn.ByDistance))
	addAmount(f, "Neighbours (k)", "25", &o.K)
	addAmount(f, "Distance boundary", "none", &o.Boundary)
	addNamed(f, "Target", &f.options.Target, codebook.Levels, string(codebook.CodeLevel))
	sections := []string{"Default"}
	for parts := 1; parts < 1<<len(knn.PartNames); parts++ {
		names := slices.DeleteFunc(slices.Clone(knn.PartNames), func(name string) bool { return parts&(1<<slices.Index(knn.PartNames, name)) == 0 })
		sections = append(sections, strings.Join(names, ", "))
	}
	f.addChoice("Sections", sections, int(o.Parts), func(i int) { o.Parts = knn.Parts(i) })
	addAmount(f, "Word distance within an interval", "10", &o.WordDistance)
	f.addSwitch("Normalise by the number of words", &o.Normalise)
}

func (f *optionsForm) addKleverwal(o *knn.Kleverwal) {
	addNamed(f, "Query", &o.Query, knn.Queries, string(knn.Unigram))
	addAmount(f, "Words in an n-gram", "2", &o.Gram)
	addNamed(f, "Rank codes by", &o.Scoring, knn.Scorings, string(knn.SumScores))
	addAmount(f, "Neighbours (k)", "36", &o.K)
	addAmount(f, "Least score of a neighbour", "none", &o.MinScore)
	addAmount(f, "Boost of rare codes, up to 1", "none", &o.RareBoost)
	addLimit(f, "Coverage, as a share of k (or none)", "1/5", "none", &o.Coverage)
	addAmount(f, "Coverage, as a score", "none", &o.CoverageScore)
	addLimit(f, "Most proposals (or all)", "5", "all", &o.Top)
	addAmount(f, "Propose from this share of k", "none", &o.TopShare)
	addAmount(f, "Propose from this mean score", "none", &o.TopMean)
}

func (f *optionsForm) addKoopman(o *koopman.Options) {
	addNamed(f, "Classifiers", &o.Classifiers, koopman.ClassifierChoices, string(koopman.Both))
	addNamed(f, "Fusion", &o.Strategy, koopman.Strategies, string(koopman.MaxOne))
	const tune = "tune"
	shown := ""
	if o.TuneWeights {
		shown = tune
	} else if o.Weights != (koopman.Weights{}) {
		shown = o.Weights.String()
	}
	f.addField("Weights of the rules (or tune)", koopman.PublishedWeights.String(), shown, func(typed string) (err error) {
		if o.TuneWeights, o.Weights = typed == tune, (koopman.Weights{}); typed != "" && !o.TuneWeights {
			o.Weights, err = koopman.ParseWeights(typed)
		}
		return err
	})
}

func (f *optionsForm) read() error {
	for _, read := range f.readers {
		if err := read(); err != nil {
			return err
		}
	}
	return f.options.Check()
}

func (f *optionsForm) addChoice(label string, names []string, at int, chosen func(int)) {
	box := newDropdown(names, chosen)
	box.Selected = names[at]
	f.controls = append(f.controls, labelled(label, box))
}

func (f *optionsForm) addSwitch(label string, on *bool) {
	f.addChoice(label, []string{"No", "Yes"}, map[bool]int{true: 1}[*on], func(i int) { *on = i == 1 })
}

func addNamed[T ~string](f *optionsForm, label string, target *T, choices []T, usual string) {
	names := []string{"Default: " + usual}
	for _, choice := range choices {
		names = append(names, string(choice))
	}
	f.addChoice(label, names, 1+slices.Index(choices, *target), func(i int) { *target = append([]T{""}, choices...)[i] })
}

func (f *optionsForm) addField(label, usual, shown string, read func(typed string) error) {
	entry := newField(usual)
	entry.SetText(shown)
	entry.OnSubmitted = func(string) { f.submit() }
	f.controls = append(f.controls, labelled(label, entry))
	f.readers = append(f.readers, func() error {
		if err := read(strings.ToLower(strings.TrimSpace(entry.Text))); err != nil {
			return fmt.Errorf("%s: %w", label, err)
		}
		return nil
	})
}

func addAmount[T int | float64](f *optionsForm, label, usual string, target *T) {
	addLimit(f, label, usual, "", target)
}

// addLimit is addAmount with a word that lifts the limit.
func addLimit[T int | float64](f *optionsForm, label, usual, off string, target *T) {
	shown := ""
	if *target == knn.Off {
		shown = off
	} else if *target != 0 {
		shown = fmt.Sprint(*target)
	}
	f.addField(label, usual, shown, func(typed string) error {
		var amount float64
		if exact, ok := new(big.Rat).SetString(typed); ok {
			amount, _ = exact.Float64()
		}
		switch *target = T(min(amount, math.MaxInt32)); {
		case typed == "" || typed == usual && amount == 0:
		case typed == off:
			*target = knn.Off
		case amount <= 0 || float64(*target) != amount:
			return errors.New("use a number above 0, such as 10, or for a share 0.2 or 1/5")
		}
		return nil
	})
}
