package gui

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"icdesk/internal/heap"
	"icdesk/internal/report"
	"icdesk/internal/testkit"
)

// BenchmarkWindow codes twenty reports of a workspace's queue, and takes each decision back. Nothing is rasterised.
func BenchmarkWindow(b *testing.B) {
	heap.Pace() // as the programs do
	options := Options{Dir: testkit.FromBench(b, "WORKSPACE"), Passphrase: testkit.FromBench(b, "PASSPHRASE")}
	times := testkit.Timings{}
	for b.Loop() {
		s := newSession(b)
		timed := func(name string, act func(), done func() bool) {
			times.Time(name, func() { act(); s.until(name, done) })
		}
		advised := func() bool {
			return s.desk != nil && s.desk.report.Key != 0 && s.desk.draft.holds == 0 && s.desk.advised()
		}
		timed("open", func() { s.start(options) }, advised)
		s.sees("Is the recovery key saved?") // a workspace from the command line has not said
		s.tap("Later")
		d := s.desk
		for range 20 {
			left := d.report.Key
			timed("next", func() { s.run("Next report") }, func() bool { return d.report.Key != left && advised() })

			s.run("Report")
			length := len(d.advice.text)
			timed("keystroke", func() { s.write(" ") }, func() bool { return len(d.advice.text) > length && advised() })
			s.press(fyne.KeyBackspace)
			d.save()
			s.until("the text as it was", func() bool { return advised() && !d.draft.unsaved() })

			if len(d.advice.Suggestions) == 0 {
				continue
			}
			code := d.advice.Suggestions[0].Code
			timed("accept", func() { d.advice.ready = false; d.accept(code) }, func() bool { return slices.Contains(d.report.Codes, code) && advised() })
			s.run(undoCommand)
			s.until("the undo", func() bool { return !slices.Contains(d.report.Codes, code) && advised() })
		}
		all := slices.IndexFunc(queueFilters, func(f queueFilter) bool { return slices.Equal(f.statuses, report.Statuses) })
		for range 3 {
			toDo := len(d.queue.rows)
			timed("queue", func() { d.queue.filter.SetSelectedIndex(all) }, func() bool { return len(d.queue.rows) > toDo })
			d.queue.filter.SetSelectedIndex(0)
			s.until("the reports to do", func() bool { return len(d.queue.rows) == toDo })
		}
		for i, words := range []string{"pneumonia", "acute apendicitis", "fracture femur", "K35", "heart attack", "diabetes kidney"} {
			s.run("Add a code…")
			search := s.window.Canvas().Focused().(*field)
			name := "codes"
			if i == 0 {
				name = "first-codes"
			}
			timed(name, func() { s.write(words) }, func() bool { return search.results.Length() > 0 })
			s.press(fyne.KeyEscape)
		}
		must(b, s.stop())
	}
	times.Report(b)
}
