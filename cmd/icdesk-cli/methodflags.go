package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"icdesk/classifier"
	"icdesk/classifier/knn"
	"icdesk/internal/codebook"
)

// forMethods annotates a flag with the methods that read it.
const forMethods = "methods"

// methodFlags adds --method and the settings of the papers' methods. The command's Args calls checkMethodFlags.
func methodFlags(cmd *cobra.Command, o *classifier.Options) {
	choiceFlag(cmd, &o.Method, "method", classifier.Methods, "how to rank")
	settingFlags(cmd, o)
}

// settingFlags is methodFlags for a command that names its methods in its own way.
func settingFlags(cmd *cobra.Command, o *classifier.Options) {
	b, k := &o.Bodegom, &o.Kleverwal
	koopmanFlags(cmd, &o.Koopman)
	flagsFor(cmd, func(cmd *cobra.Command) {
		countFlag(cmd, "k", "how many neighbours (default 25 for bodegom, else 36)", &b.K, &k.K)
	}, classifier.Bodegom, classifier.Kleverwal, classifier.Hybrid)
	flagsFor(cmd, func(cmd *cobra.Command) {
		cmd.Flags().BoolVar(&o.TermRules, "term-rules", false, "apply the workspace's accept, reject and boost terms")
	}, classifier.Bodegom, classifier.Kleverwal, classifier.Hybrid, classifier.Keyword)
	flagsFor(cmd, func(cmd *cobra.Command) {
		readingFlags(cmd, o)
		choiceFlag(cmd, &b.Distance, "distance", knn.Distances, "how to compare reports (default jaccard)")
		choiceFlag(cmd, &b.Vote, "vote", knn.Weightings, "what a neighbour counts for (default distance)")
		amountFlag(cmd, "boundary", "take every report within this distance", &b.Boundary)
	}, classifier.Bodegom)
	flagsFor(cmd, func(cmd *cobra.Command) {
		choiceFlag(cmd, &k.Query, "query", knn.Queries, "how a text becomes queries (default unigram)")
		countFlag(cmd, "ngram", "the words in an n-gram query (default 2)", &k.Gram)
		amountFlag(cmd, "min-score", "take every report that scores this much", &k.MinScore)
		choiceFlag(cmd, &k.Scoring, "scoring", knn.Scorings, "rank codes by (default score)")
		amountFlag(cmd, "coverage", "the share of k that a query needs to count a code, or none (default 1/5)", &k.Coverage)
		amountFlag(cmd, "coverage-score", "the summed score that a query needs to count a code", &k.CoverageScore)
		countFlag(cmd, "propose", "the most codes to propose, or all (default 5)", &k.Top)
		amountFlag(cmd, "propose-share", "propose the codes with this share of k behind them", &k.TopShare)
		amountFlag(cmd, "propose-mean", "propose the codes with this mean score", &k.TopMean)
		amountFlag(cmd, "boost-rare", "how much more rare codes count, up to 1", &k.RareBoost)
		allowOff(cmd, "coverage", "none", &k.Coverage)
		allowOff(cmd, "propose", "all", &k.Top)
	}, classifier.Kleverwal, classifier.Hybrid)
}

// readingFlags are those of van Bodegom's settings that the thesis's tables do not vary.
func readingFlags(cmd *cobra.Command, o *classifier.Options) {
	b := &o.Bodegom
	choiceFlag(cmd, &b.Representation, "representation", knn.Representations, "what is kept of a report (default words)")
	choicesFlag(cmd, "sections", knn.PartNames, "compare these sections, each as its own bag: "+strings.Join(knn.PartNames, ","),
		func(name string) { b.Parts |= 1 << slices.Index(knn.PartNames, name) })
	countFlag(cmd, "word-distance", "repeats of a word at most this far apart are one interval (default 10)", &b.WordDistance)
	cmd.Flags().BoolVar(&b.Normalise, "normalise", false, "divide an interval or overlap distance by the number of words")
	choiceFlag(cmd, &o.Target, "target", codebook.Levels, "what to suggest (default code)")
}

// flagsFor adds flags that only some methods read.
func flagsFor(cmd *cobra.Command, add func(*cobra.Command), methods ...classifier.Method) {
	before := map[string]bool{}
	cmd.Flags().VisitAll(func(f *pflag.Flag) { before[f.Name] = true })
	add(cmd)
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if !before[f.Name] {
			f.Usage, f.Annotations = strings.Join(names(methods), ", ")+": "+f.Usage, map[string][]string{forMethods: names(methods)}
		}
	})
}

// checkMethodFlags refuses settings that contradict each other, or that neither o's method nor the others read.
func checkMethodFlags(cmd *cobra.Command, o classifier.Options, others ...classifier.Method) (err error) {
	chosen := append(names(others), string(o.Method))
	cmd.Flags().Visit(func(f *pflag.Flag) {
		readers := f.Annotations[forMethods]
		if readers != nil && !slices.ContainsFunc(readers, func(method string) bool { return slices.Contains(chosen, method) }) {
			err = fmt.Errorf("--%s needs --method %s", f.Name, strings.Join(readers, " or "))
		}
	})
	if err != nil {
		return err
	}
	return o.Check()
}

// allowOff lets a word, or 0, lift the limit that a flag sets.
func allowOff[T int | float64](cmd *cobra.Command, name, word string, target *T) {
	value := cmd.Flags().Lookup(name).Value.(*parsed)
	parseLimit := value.parse
	value.parse = func(text string) error {
		if text == word || text == "0" {
			*target = knn.Off
			return nil
		}
		return parseLimit(text)
	}
}
