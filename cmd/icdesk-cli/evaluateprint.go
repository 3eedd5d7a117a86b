package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"icdesk/internal/results"
	"icdesk/internal/workspace"
)

// printEvaluationJSON has the first method's figures at the top level.
func printEvaluationJSON(out io.Writer, e workspace.Evaluation) error {
	return json.NewEncoder(out).Encode(struct {
		Split    workspace.Split `json:"split"`
		Reports  int             `json:"reports"`
		Beta     float64         `json:"beta"`
		Notes    []string        `json:"notes"`
		Warnings []string        `json:"warnings,omitempty"`
		workspace.MethodResult
		Against []workspace.MethodResult `json:"against,omitempty"`
	}{e.Split, e.Reports, e.Beta, e.Notes, e.Warnings, e.Methods[0], e.Methods[1:]})
}

func pageFlag(cmd *cobra.Command, paths *[]string) {
	cmd.Flags().VarP(&parsed{kind: "FILE", parse: func(path string) error {
		*paths = append(*paths, path)
		return results.CheckName(path)
	}}, "output", "o", "also save everything as an .html or .csv file (repeatable)")
}

func savePage(page results.Page, paths []string) (err error) {
	for _, path := range paths {
		err = errors.Join(err, page.Save(path))
	}
	return err
}

// printPage cuts a method's long tables short. A saved file has them whole.
func printPage(out io.Writer, page results.Page) error {
	const mostRows = 10
	table := newTable(out)
	for _, warning := range page.Warnings {
		fmt.Fprintln(table, "Warning:", printable(warning))
	}
	for _, note := range page.Notes {
		fmt.Fprintln(table, printable(note))
	}
	for _, t := range page.Tables {
		if t.Plotted || len(t.Rows) == 0 {
			continue
		}
		fmt.Fprintf(table, "\n%s\n%s\n%s\t%s\t\n", strings.ToUpper(t.Heading()), t.Note, t.Subject, strings.Join(t.Columns, "\t"))
		for i, row := range t.Rows {
			if i == mostRows && t.Method != "" {
				fmt.Fprintf(table, "and %d more, which -o saves\n", len(t.Rows)-i)
				break
			}
			fmt.Fprint(table, printable(row.Name))
			for _, cell := range row.Cells {
				if fmt.Fprint(table, "\t", cell); cell.Interval() != "" {
					fmt.Fprintf(table, " (%s)", cell.Interval())
				}
			}
			fmt.Fprintf(table, "\t%s\n", printable(row.Title))
		}
	}
	return table.Flush()
}
