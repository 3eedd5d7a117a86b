package fusion

import (
	"icdesk/classifier/source"
)

// node is a split, or with Left 0 a leaf. The right child follows the left.
type node struct {
	Feature int16
	Left    int32
	Value   float32 // the highest value that goes left, or the leaf's log odds
	bin     uint8
}

// forest is a sum of trees.
type forest struct {
	Roots []int32
	Nodes []node
}

func (f *forest) odds(x *source.Features) float64 {
	var sum float32
	for _, at := range f.Roots {
		n := &f.Nodes[at]
		for n.Left != 0 {
			next := n.Left
			if x[n.Feature] > n.Value {
				next++
			}
			n = &f.Nodes[next]
		}
		sum += n.Value
	}
	return float64(sum)
}
