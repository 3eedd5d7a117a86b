package knn

import (
	"encoding/gob"

	"icdesk/classifier/source"
	"icdesk/internal/report"
)

type savedIndex struct {
	Scales  []float32
	Reports int
	Codes   source.CodeTable
	Lengths []int32 // how many codes each report has
	Numbers []int32 // all reports' codes, end to end
}

// Save writes the index for Load.
func (ix *Index) Save(out *gob.Encoder) error {
	saved := savedIndex{Scales: ix.scales, Reports: ix.reports}
	for _, codes := range ix.codes {
		saved.Lengths, saved.Numbers = append(saved.Lengths, int32(len(codes))), append(saved.Numbers, saved.Codes.Count(codes, 0)...)
	}
	if err := out.Encode(saved); err != nil {
		return err
	}
	return source.SavePostings(out, ix.postings)
}

// Load reads an index that Save wrote.
func Load(in *gob.Decoder) (*Index, error) {
	var saved savedIndex
	err := in.Decode(&saved)
	if err != nil {
		return nil, err
	}
	ix := &Index{scales: saved.Scales, reports: saved.Reports, budget: postingBudget, codes: make([][]report.Code, len(saved.Lengths))}
	all := make([]report.Code, len(saved.Numbers))
	for i, number := range saved.Numbers {
		all[i] = saved.Codes.Code(number)
	}
	for key, length := range saved.Lengths {
		if length > 0 {
			ix.codes[key], all = all[:length:length], all[length:]
		}
	}
	ix.postings, err = source.LoadPostings[posting](in)
	return ix, err
}
