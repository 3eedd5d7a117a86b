package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"icdesk/classifier/oncology"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func tumourCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tumour",
		Short: "List, confirm and correct a report's tumours",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return errors.New("name a subcommand") },
	}
	add := tumourSetter(&cobra.Command{
		Use:     "add -w DIR REPORT_ID --site CODE --morphology CODE",
		Short:   "Record a tumour that ICDesk did not read",
		Example: "  icdesk-cli tumour add -w pathology P-31 --site C50.4 --morphology 8500/2 --laterality left",
		Args:    cobra.ExactArgs(1),
	})
	_, _ = add.MarkFlagRequired("site"), add.MarkFlagRequired("morphology")
	cmd.AddCommand(add, onTumour(&cobra.Command{
		Use:     "list -w DIR REPORT_ID",
		Short:   "Number a report's tumours, confirmed or only read",
		Example: "  icdesk-cli tumour list -w pathology P-31",
		Args:    cobra.ExactArgs(1),
	}, func(*workspace.Workspace, report.Key, report.ICDO) error { return nil }), tumourSetter(&cobra.Command{
		Use:     "confirm -w DIR REPORT_ID NUMBER",
		Short:   "Confirm a tumour, with any corrections; its ICD-10 code follows",
		Example: "  icdesk-cli tumour confirm -w pathology P-31 1 --laterality right",
		Args:    cobra.ExactArgs(2),
	}), onTumour(&cobra.Command{
		Use:     "remove -w DIR REPORT_ID NUMBER",
		Short:   "Take a confirmed tumour, and its code, off a report",
		Example: "  icdesk-cli tumour remove -w pathology P-31 2",
		Args:    cobra.ExactArgs(2),
	}, func(w *workspace.Workspace, key report.Key, which report.ICDO) error {
		_, err := w.RemoveTumour(key, which)
		return err
	}))
	return cmd
}

func tumourSetter(cmd *cobra.Command) *cobra.Command {
	var given report.ICDO
	var behaviour string
	cmd.Flags().StringVar(&given.Site, "site", "", "the primary's ICD-O site, such as C50.4")
	cmd.Flags().StringVar(&given.Morphology, "morphology", "", "its ICD-O morphology, such as 8500/3")
	cmd.Flags().IntVar(&given.Grade, "grade", 0, "its grade from 1 to 9, or 0 for none")
	choiceFlag(cmd, &behaviour, "behaviour", []string{"0", "1", "2", "3"}, "the digit after the slash, from benign to malignant")
	choiceFlag(cmd, &given.Laterality, "laterality", []string{"right", "left", "bilateral", "none"}, "its side")
	return onTumour(cmd, func(w *workspace.Workspace, key report.Key, former report.ICDO) error {
		o := report.ICDO{
			Site: cmp.Or(given.Site, former.Site), Morphology: cmp.Or(given.Morphology, former.Morphology),
			Grade: former.Grade, Laterality: cmp.Or(given.Laterality, former.Laterality),
		}
		if o.Laterality == "none" {
			o.Laterality = ""
		}
		if cmd.Flags().Changed("grade") {
			o.Grade = given.Grade
		}
		o, err := oncology.ParseICDO(o)
		if err != nil {
			return err
		}
		if behaviour != "" {
			o.Morphology = fmt.Sprintf("%d/%s", oncology.MorphologyOf(o).Type, behaviour)
		}
		_, err = w.ConfirmTumour(key, former, o)
		return err
	})
}

// onTumour gives work the tumour that a second argument numbers, and lists the report's tumours afterwards.
func onTumour(cmd *cobra.Command, work func(*workspace.Workspace, report.Key, report.ICDO) error) *cobra.Command {
	return onReport(cmd, func(w *workspace.Workspace, key report.Key, number []string) (report.Report, error) {
		r, tumours, err := w.Tumours(key)
		if err != nil {
			return r, err
		}
		var which report.ICDO
		if len(number) > 0 {
			n, err := strconv.Atoi(number[0])
			if err != nil || n < 1 || n > len(tumours) {
				return r, fmt.Errorf("%s has no tumour number %s; `tumour list` numbers them", r.ID, number[0])
			}
			which = tumours[n-1].ICDO
		}
		if err := work(w, key, which); err != nil {
			return r, err
		}
		if r, tumours, err = w.Tumours(key); err != nil {
			return r, err
		}
		return r, printTumours(cmd.OutOrStdout(), tumours)
	})
}

func printTumours(out io.Writer, tumours []workspace.Tumour) error {
	table := newTable(out)
	for i, t := range tumours {
		state := "not confirmed"
		if t.Confirmed {
			state = "confirmed"
		}
		fmt.Fprintf(table, "  Tumour %d\t%s\t%s\t%s %s\t%s\t%s %s\t%s\t%s\n", i+1, state, t.Code, t.Site, printable(t.SiteTitle),
			cmp.Or(t.Laterality, "no side"), t.Morphology, printable(t.MorphologyTitle), t.Behaviour(), oncology.Grade(t.Grade))
	}
	return table.Flush()
}

// tumourJSON is only ever ICDesk's reading, and stands under a name that no import takes for a confirmed tumour.
type tumourJSON struct {
	report.ICDO
	Behaviour   string             `json:"behaviour"`
	SiteStated  bool               `json:"site_stated"`
	Secondaries []oncology.Site    `json:"secondaries,omitempty"`
	Code        report.Code        `json:"code,omitempty"`
	Evidence    []exchange.Mention `json:"evidence"`
}

func newTumourJSON(t workspace.Tumour, mention func(report.Evidence) exchange.Mention) tumourJSON {
	return tumourJSON{t.ICDO, t.Behaviour().String(), t.Reading.SiteStated, t.Reading.Secondaries, t.Code, convert(t.Reading.Evidence, mention)}
}
