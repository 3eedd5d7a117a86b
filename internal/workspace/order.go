package workspace

import (
	"cmp"
	"slices"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Order puts these of a report's codes first, in this order. The others follow as they stood.
func (w *Workspace) Order(key report.Key, first []report.Code) (report.Report, error) {
	return w.reorder(key, first, func(codes []report.Code) {
		rank := func(code report.Code) int { return cmp.Or(slices.Index(first, code)+1, len(first)+1) }
		slices.SortStableFunc(codes, func(a, b report.Code) int { return rank(a) - rank(b) })
	})
}

// Move takes a code some places down, or up if that is negative, as far as there are places.
func (w *Workspace) Move(key report.Key, code report.Code, places int) (report.Report, error) {
	return w.reorder(key, []report.Code{code}, func(codes []report.Code) {
		from := slices.Index(codes, code)
		to := min(max(from+places, 0), len(codes)-1)
		copy(codes, slices.Insert(slices.Concat(codes[:from], codes[from+1:]), to, code))
	})
}

func (w *Workspace) reorder(key report.Key, named []report.Code, arrange func([]report.Code)) (report.Report, error) {
	return w.change(key, w.entry(Reordered), func(r *report.Report) error {
		for _, code := range named {
			if !slices.Contains(r.Codes, code) {
				return notOnReport(r, code)
			}
		}
		before := slices.Clone(r.Codes)
		if arrange(r.Codes); slices.Equal(before, r.Codes) {
			return nil
		}
		return w.work(r)
	})
}

// Misplaced returns the move that settles a finding, if it is that one code belongs before another; else no places.
func (w *Workspace) Misplaced(r report.Report, f codebook.Finding) (code report.Code, places int) {
	if f.Error || len(f.Codes) != 2 || !codedFirst(w.Book(r), f.Codes[1], f.Codes[0]) {
		return "", 0
	}
	return f.Codes[1], min(0, slices.Index(r.Codes, f.Codes[0])-slices.Index(r.Codes, f.Codes[1]))
}
