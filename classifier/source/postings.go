package source

import (
	"encoding/binary"
	"encoding/gob"

	"icdesk/classifier/analysis"
)

// Postings are saved in runs of about this many bytes, because gob holds a whole message in memory.
const runBytes = 1 << 20

// postingRun holds each list as the differences between its sorted numbers, which are small.
type postingRun struct {
	Terms   []analysis.Term
	Lengths []int
	Steps   []byte
	Last    bool
}

// SavePostings writes sorted lists for LoadPostings.
func SavePostings[P ~uint32](out *gob.Encoder, lists map[analysis.Term]*[]P) error {
	var run postingRun
	for term, list := range lists {
		var previous P
		for _, p := range *list {
			run.Steps, previous = binary.AppendUvarint(run.Steps, uint64(p-previous)), p
		}
		run.Terms, run.Lengths = append(run.Terms, term), append(run.Lengths, len(*list))
		if len(run.Steps) >= runBytes {
			if err := out.Encode(run); err != nil {
				return err
			}
			run = postingRun{Steps: run.Steps[:0]}
		}
	}
	run.Last = true
	return out.Encode(run)
}

// LoadPostings reads what SavePostings wrote.
func LoadPostings[P ~uint32](in *gob.Decoder) (map[analysis.Term]*[]P, error) {
	lists := map[analysis.Term]*[]P{}
	for {
		var run postingRun
		if err := in.Decode(&run); err != nil {
			return nil, err
		}
		for i, term := range run.Terms {
			list, previous := make([]P, run.Lengths[i]), P(0)
			for j := range list {
				step, size := binary.Uvarint(run.Steps)
				previous += P(step)
				list[j], run.Steps = previous, run.Steps[size:]
			}
			lists[term] = &list
		}
		if run.Last {
			return lists, nil
		}
	}
}
