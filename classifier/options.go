package classifier

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"icdesk/classifier/knn"
	"icdesk/classifier/koopman"
	"icdesk/internal/codebook"
)

// Method names a way of ranking codes.
type Method string

// The methods.
const (
	Auto    Method = "auto"
	KNN     Method = "knn"
	Phrases Method = "phrase"
	SVM     Method = "svm"
	Bayes   Method = "bayes"

	// The papers' methods need a Study.
	Keyword   Method = "keyword"
	Bodegom   Method = "bodegom"
	Kleverwal Method = "kleverwal"
	Hybrid    Method = "hybrid" // keeps what both Kleverwal and Keyword suggest
	Koopman   Method = "koopman"
)

// Methods lists every method, the default first.
var Methods = []Method{Auto, KNN, Phrases, SVM, Bayes, Keyword, Bodegom, Kleverwal, Hybrid, Koopman}

// Options shape one request for suggestions. The zero value gives all that Auto finds.
type Options struct {
	Method Method
	Top    int

	Bodegom   knn.Bodegom
	Kleverwal knn.Kleverwal
	Koopman   koopman.Options
	Target    codebook.Level // what Bodegom suggests; empty means the code. See Knowledge.Labels.
	TermRules bool           // the user's term rules judge what the theses' methods suggest
}

// Check refuses options that contradict each other.
func (o Options) Check() error {
	grouped := o.Target != "" && o.Target != codebook.CodeLevel
	switch {
	case o.Method != "" && !slices.Contains(Methods, o.Method):
		return fmt.Errorf("there is no method %q", o.Method)
	case grouped && !slices.Contains(codebook.Levels, o.Target):
		return fmt.Errorf("there is no target %q", o.Target)
	case grouped && o.Method != Bodegom:
		return fmt.Errorf("only the method %s can suggest a %s", Bodegom, o.Target)
	case grouped && o.TermRules:
		return fmt.Errorf("term rules are about codes, so they cannot judge a %s", o.Target)
	}
	return errors.Join(o.Bodegom.Check(), o.Kleverwal.Check())
}

// Check also refuses options that this setup cannot serve.
func (k *Knowledge) Check(o Options) error {
	if err := o.Check(); err != nil {
		return err
	}
	ownTable := o.Target == codebook.RegionLevel && len(k.Lists.Regions) > 0
	if k.Grouping(o.Target) != nil && k.Shelf.Default().Classification == codebook.None && !ownTable {
		return fmt.Errorf("the labels of this workspace are no ICD-10 codes, so they have no %s; load a table of regions to group them", o.Target)
	}
	return nil
}

// firstOf applies Options.Top.
func firstOf[T any](ranked []T, top int) []T {
	return ranked[:min(len(ranked), cmp.Or(top, len(ranked)))]
}
