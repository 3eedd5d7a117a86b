package gui

import (
	"context"
	"errors"
	"io"
	"strings"

	"fyne.io/fyne/v2"

	"icdesk/internal/exchange"
	"icdesk/internal/safefile"
	"icdesk/internal/workspace"
)

// showLists offers the tables that only the theses' methods read.
func (d *desk) showLists() {
	cards := column(gap)
	for _, kind := range workspace.ListKinds {
		c := newListCard(d, kind)
		c.change(func() error { return nil })
		cards.Add(c.view)
	}
	d.newModal("Lists for the theses' methods", "Close").show(inset(gap, gap, cards), nil)
}

// listCard loads, saves and clears one of the lists that the theses' methods read.
type listCard struct {
	desk        *desk
	kind        workspace.ListKind
	view        fyne.CanvasObject
	counter     *text
	load, clear *button
}

func newListCard(d *desk, kind workspace.ListKind) *listCard {
	c, w := &listCard{desk: d, kind: kind, counter: small("")}, d.workspace
	name := strings.ToLower(spelled(kind))
	c.load = newButton("Load…", nil, func() {
		about := paragraph("A CSV or Excel file with the columns " + strings.Join(kind.Columns(), ", ") + ". It replaces the list.")
		d.newModal("Load "+name, "Cancel").askPath(about, "Load", d.browseFile, func(path string) { c.loadFile(path, "") })
	})
	save := newButton("Save…", nil, func() {
		d.askWhereToSave(saveQuestion{title: "Save the " + name, action: "Save", label: "File", name: string(kind) + ".csv", holds: "It holds the list as CSV."}, c.saveFile)
	})
	c.clear = newButton("Clear", nil, func() {
		d.confirm("Clear the "+name+"?", "This cannot be undone.", "Clear", func() { c.change(func() error { return w.ClearList(kind) }) })
	})
	c.view = titledCard(body(spelled(kind)), c.counter, nil, inset(gap, gap, across(c.load, save, c.clear)))
	return c
}

func (c *listCard) loadFile(path, encoding string) {
	c.changeOr(func() error { return c.desk.workspace.LoadList(c.kind, path, encoding) }, func(err error) {
		if doubt, is := errors.AsType[*exchange.AmbiguityError](err); is && doubt.Option == exchange.EncodingOption {
			c.desk.askToSettle(doubt, "Load", func(encoding string) { c.loadFile(path, encoding) }, func() {})
		} else {
			c.tellFailure(err)
		}
	})
}

func (c *listCard) tellFailure(err error) { c.desk.showError("The list was not changed", err) }

func (c *listCard) change(work func() error) { c.changeOr(work, c.tellFailure) }

// changeOr does some work on the list, and then shows its length.
func (c *listCard) changeOr(work func() error, failed func(error)) {
	c.desk.afterSaving(func(error) func() {
		err := work()
		length := c.desk.workspace.ListLength(c.kind)
		return func() {
			if c.counter.set(count(length, "line")); length == 0 && c.kind == workspace.RegionList {
				c.counter.set("the built-in table")
			}
			if setEnabled(c.clear, length > 0); err != nil {
				failed(err)
			}
		}
	})
}

func (c *listCard) saveFile(path string) {
	d := c.desk
	d.withProgress("Saving the list", func(context.Context, workspace.Progress) error {
		return safefile.Write(path, func(out io.Writer) error { return d.workspace.WriteList(out, c.kind) })
	}, func(err error) {
		if err != nil {
			d.showError("Nothing was saved", err)
		}
	})
}
