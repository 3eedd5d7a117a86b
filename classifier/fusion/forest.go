package fusion

import (
	"math"

	"icdesk/classifier/source"
)

// node is a split, whose right child follows the left. A leaf is its own left child and sends everything
// there, so that every walk takes the same number of steps, and the processor has no branch to guess.
type node struct {
	Left    int32
	Edge    float32 // the highest value that goes left
	Odds    float32 // of a leaf
	Feature uint8
	bin     uint8 // Edge, binned
}

func leaf(at int32, odds float32) node {
	return node{Left: at, Edge: math.MaxFloat32, Odds: odds, bin: math.MaxUint8}
}

func (n *node) child(right bool) int32 {
	var step int32
	if right {
		step = 1
	}
	return n.Left + step
}

// forest is a sum of trees.
type forest struct {
	Roots []int32
	Nodes []node
}

func (f *forest) odds(x *source.Features) float64 {
	var sum float32
	for _, at := range f.Roots {
		for range depth {
			n := &f.Nodes[at]
			at = n.child(x[n.Feature] > n.Edge)
		}
		sum += f.Nodes[at].Odds
	}
	return float64(sum)
}
