// Package results holds measured tables and plots, and writes them as text, CSV and HTML.
package results

import (
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"icdesk/internal/safefile"
)

// Page is all that one measurement found. It holds no report's text or id.
type Page struct {
	Title    string
	Warnings []string
	Notes    []string // how it was measured
	Plots    []Plot
	Tables   []Table
}

// Table has a cell for each of its columns in every row.
type Table struct {
	Name    string
	Method  string // empty unless the table is about one
	Note    string
	Subject string // what a row stands for
	Columns []string
	Rows    []Row
	Plotted bool // it only holds a plot's figures
}

// Heading is the table's name, with its method.
func (t Table) Heading() string {
	if t.Method == "" {
		return t.Name
	}
	return t.Name + ": " + t.Method
}

// Row is one subject. The title explains its name.
type Row struct {
	Name, Title string
	Cells       []Cell
}

// Form is how a cell is shown.
type Form uint8

// The forms. A Blank has no value.
const (
	Blank Form = iota
	Count
	Score   // 0.123
	Percent // a share, shown as 12.3%
	Gap     // +0.123
)

// Cell is one figure. Low and High bound its interval, and are both zero if it has none.
type Cell struct {
	Form             Form
	Value, Low, High float64
}

// Whole returns the cell of a count.
func Whole(n int) Cell { return Cell{Form: Count, Value: float64(n)} }

func (f Form) show(value float64) string {
	switch f {
	case Count:
		return strconv.Itoa(int(value))
	case Score:
		return fmt.Sprintf("%.3f", value)
	case Percent:
		return fmt.Sprintf("%.1f%%", 100*value)
	case Gap:
		return fmt.Sprintf("%+.3f", value)
	}
	return "–"
}

func (c Cell) String() string { return c.Form.show(c.Value) }

// Interval is empty if the cell has none.
func (c Cell) Interval() string {
	if c.Low == 0 && c.High == 0 {
		return ""
	}
	return c.Form.show(c.Low) + " to " + c.Form.show(c.High)
}

// Plot has lines in the unit square.
type Plot struct {
	Name, Note, XTitle, YTitle string
	Lines                      []Line
	Diagonal                   bool // the ideal is y = x
}

// Line is one method's points.
type Line struct {
	Name string
	X, Y []float64
}

func writerFor(path string) (func(Page, io.Writer) error, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".csv":
		return Page.WriteCSV, nil
	case ".html", ".htm":
		return Page.WriteHTML, nil
	}
	return nil, fmt.Errorf("%s: end the file's name in .html or .csv", filepath.Base(path))
}

// CheckName refuses a file name that Save would.
func CheckName(path string) error {
	_, err := writerFor(path)
	return err
}

// Save writes HTML or CSV, as the file's name says, whole or not at all, and for its owner alone.
func (p Page) Save(path string) error {
	write, err := writerFor(path)
	if err != nil {
		return err
	}
	return safefile.Write(path, func(out io.Writer) error { return write(p, out) })
}
