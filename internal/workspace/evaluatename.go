package workspace

import (
	"cmp"
	"fmt"
	"strings"

	"icdesk/classifier"
	"icdesk/classifier/knn"
	"icdesk/classifier/koopman"
	"icdesk/internal/codebook"
)

// MethodName is a method with the settings that were chosen for it, such as "bodegom, hamming, k 10".
func MethodName(o classifier.Options) string {
	name := nameParts{string(cmp.Or(o.Method, classifier.Auto))}
	switch b, k := o.Bodegom, o.Kleverwal; o.Method {
	case classifier.Bodegom:
		name.add(o.Target != codebook.CodeLevel, string(o.Target))
		name.add(true, string(b.Representation), string(b.Distance))
		for i, part := range knn.PartNames {
			name.add(b.Parts&(1<<i) != 0, part)
		}
		name.add(b.Normalise, "normalised")
		name.add(b.Vote != "", "vote by "+string(b.Vote))
		name.amount("k", float64(b.K)).amount("boundary", b.Boundary).amount("word distance", float64(b.WordDistance))
	case classifier.Kleverwal, classifier.Hybrid:
		name.add(true, string(k.Query), string(k.Scoring))
		name.amount("n", float64(k.Gram)).amount("k", float64(k.K)).amount("min score", k.MinScore)
		name.amount("coverage", k.Coverage).amount("coverage score", k.CoverageScore).amount("boost", k.RareBoost)
		name.amount("propose", float64(k.Top)).amount("propose share", k.TopShare).amount("propose mean", k.TopMean)
	case classifier.Koopman:
		name.add(true, string(o.Koopman.Classifiers), string(o.Koopman.Strategy))
		name.add(o.Koopman.Weights != koopman.Weights{}, "weights "+o.Koopman.Weights.String())
		name.add(o.Koopman.TuneWeights, "tuned weights")
	}
	name.add(o.TermRules, "term rules")
	return strings.Join(name, ", ")
}

type nameParts []string

func (w *nameParts) add(wanted bool, more ...string) {
	for _, word := range more {
		if wanted && word != "" {
			*w = append(*w, word)
		}
	}
}

func (w *nameParts) amount(name string, value float64) *nameParts {
	w.add(value == knn.Off, name+" unlimited")
	w.add(value > 0, fmt.Sprintf("%s %.4g", name, value))
	return w
}
