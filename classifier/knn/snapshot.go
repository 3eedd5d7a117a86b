package knn

import (
	"encoding/gob"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// Postings are saved in runs of about this many, because gob holds a whole message in memory.
const snapshotRun = 1 << 20

type snapshotHead struct {
	Scales  []float32
	Codes   [][]report.Code
	Reports int
	Terms   int
}

type snapshotLists struct {
	Terms    []analysis.Term
	Postings [][]uint32
}

// Save writes the index for Load.
func (ix *Index) Save(out *gob.Encoder) error {
	if err := out.Encode(snapshotHead{ix.scales, ix.codes, ix.reports, len(ix.postings)}); err != nil {
		return err
	}
	var run snapshotLists
	size, left := 0, len(ix.postings)
	for term, list := range ix.postings {
		// Differences between sorted postings are small, and gob writes small numbers short.
		steps, previous := make([]uint32, len(*list)), posting(0)
		for i, p := range *list {
			steps[i], previous = uint32(p-previous), p
		}
		run.Terms, run.Postings = append(run.Terms, term), append(run.Postings, steps)
		if size, left = size+len(steps), left-1; size >= snapshotRun || left == 0 {
			if err := out.Encode(run); err != nil {
				return err
			}
			run, size = snapshotLists{}, 0
		}
	}
	return nil
}

// Load reads an index that Save wrote.
func Load(in *gob.Decoder) (*Index, error) {
	var head snapshotHead
	if err := in.Decode(&head); err != nil {
		return nil, err
	}
	ix := &Index{postings: make(map[analysis.Term]*[]posting, head.Terms), scales: head.Scales, codes: head.Codes, reports: head.Reports}
	for len(ix.postings) < head.Terms {
		var run snapshotLists
		if err := in.Decode(&run); err != nil {
			return nil, err
		}
		for i, steps := range run.Postings {
			list, previous := make([]posting, len(steps)), posting(0)
			for j, step := range steps {
				previous += posting(step)
				list[j] = previous
			}
			ix.postings[run.Terms[i]] = &list
		}
	}
	return ix, nil
}
