package main

import (
	"github.com/spf13/cobra"

	"icdesk/classifier"
	"icdesk/classifier/koopman"
)

func koopmanFlags(cmd *cobra.Command, o *koopman.Options) {
	flagsFor(cmd, func(cmd *cobra.Command) {
		choiceFlag(cmd, &o.Classifiers, "classifiers", koopman.ClassifierChoices, "whose findings count (default both)")
		choiceFlag(cmd, &o.Strategy, "fusion", koopman.Strategies, "how to choose among cancers (default maxone)")
		cmd.Flags().Var(&parsed{kind: "P,S,M", parse: func(text string) (err error) {
			if o.TuneWeights = text == "tune"; !o.TuneWeights {
				o.Weights, err = koopman.ParseWeights(text)
			}
			return err
		}}, "weights", "of prevalence, section, and morphology and site in the rule score, or tune (default "+koopman.PublishedWeights.String()+")")
	}, classifier.Koopman)
}
