package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"
)

// newTable aligns the cells that tabs set apart, once it is flushed.
func newTable(out io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(out, 0, 0, 2, ' ', 0) }

// printable keeps users' text from steering the terminal or breaking a table.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func printRow(out io.Writer, cells ...string) {
	fmt.Fprintln(out, strings.Join(convert(cells, printable), "\t"))
}

// convert maps a slice, and never returns nil, so that an empty list prints as [].
func convert[A, B any](from []A, to func(A) B) []B {
	all := make([]B, len(from))
	for i, item := range from {
		all[i] = to(item)
	}
	return all
}
