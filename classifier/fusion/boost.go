package fusion

import (
	"math"
	"math/rand/v2"
	"slices"

	"icdesk/classifier/source"
)

// Gradient-boosted trees on binned features, for the logistic loss.
const (
	bins         = 48
	depth        = 5
	mostTrees    = 250
	patience     = 16
	learningRate = 0.1
	ridge        = 8
	leastMass    = 1.5 // of second derivatives, in a leaf
	featureShare = 0.35
)

// row is a candidate whose truth is known.
type row struct {
	features *source.Features
	weight   float32
	right    bool
	part     int // rows of one report are in one part
}

// slope is the row's first and second derivative of the loss, at some odds.
func (r *row) slope(odds float32) slope {
	p := sigmoids[oddsStep(odds)]
	s := slope{r.weight * p, r.weight * p * (1 - p)}
	if r.right {
		s.first -= r.weight
	}
	return s
}

// table is rows with their features binned.
type table struct {
	rows   []row
	edges  [source.FeatureCount][]float32 // the highest value of each bin but the last
	binned [][source.FeatureCount]uint8   // by row
}

func newTable(rows []row) *table {
	t := &table{rows: rows, binned: make([][source.FeatureCount]uint8, len(rows))}
	const sampled = 4000
	var values []float32
	for feature := range source.FeatureCount {
		values = values[:0]
		for i := 0; i < len(rows); i += 1 + len(rows)/sampled {
			values = append(values, rows[i].features[feature])
		}
		slices.Sort(values)
		// Half the edges divide the rows evenly, and half the distinct values, which are where the rare right ones lie.
		var edges []float32
		for _, sorted := range [][]float32{values, slices.Compact(slices.Clone(values))} {
			for i := range bins/2 - 1 {
				edges = append(edges, sorted[(i+1)*len(sorted)/(bins/2)])
			}
		}
		slices.Sort(edges)
		t.edges[feature] = slices.Compact(edges)
	}
	for i, r := range rows {
		for feature, value := range r.features {
			bin := 0
			for edges := t.edges[feature]; bin < len(edges) && edges[bin] < value; {
				bin++
			}
			t.binned[i][feature] = uint8(bin)
		}
	}
	return t
}

type slope struct{ first, second float32 }

func (s slope) value() float32      { return -s.first / (s.second + ridge) }
func (s slope) gain() float32       { return s.first * s.first / (s.second + ridge) }
func (s slope) minus(o slope) slope { return slope{s.first - o.first, s.second - o.second} }
func (s slope) plus(o slope) slope  { return slope{s.first + o.first, s.second + o.second} }

// sample is a row's number and its slope at the present odds.
type sample struct {
	row int32
	slope
}

type grower struct {
	*table
	forest
	features []source.Feature // that this tree may use
	odds     []float32        // by row
}

// boost grows a forest on every part but one, and stops when that one no longer gains.
func (t *table) boost(start *blend, heldOut int, stop func() bool) forest {
	g := grower{table: t, odds: make([]float32, len(t.rows))}
	var samples []sample
	var held []int32
	for i, r := range t.rows {
		if g.odds[i] = start.odds(r.features); r.part == heldOut {
			held = append(held, int32(i))
		}
	}
	random := rand.New(rand.NewPCG(uint64(heldOut), 1))
	var best forest
	for leastLoss := g.loss(held); len(g.Roots) < min(mostTrees, len(best.Roots)+patience) && !stop(); {
		samples = samples[:0]
		for i := range t.rows {
			r := &t.rows[i]
			if r.part == heldOut {
				continue
			}
			s := r.slope(g.odds[i])
			// Rows that the forest has right already are sampled, and weighted up to match.
			if kept := min(1, 0.03+4*max(s.first, -s.first)); kept == 1 || random.Float32() < kept {
				samples = append(samples, sample{int32(i), slope{s.first / kept, s.second / kept}})
			}
		}
		g.features = g.features[:0]
		for feature := range source.FeatureCount {
			if len(t.edges[feature]) > 1 && random.Float64() < featureShare {
				g.features = append(g.features, feature)
			}
		}
		root := int32(len(g.Nodes))
		g.Roots, g.Nodes = append(g.Roots, root), append(g.Nodes, node{})
		g.grow(root, samples, g.histograms(samples), depth)
		g.addTree(root)
		if loss := g.loss(held); loss < leastLoss {
			best, leastLoss = g.forest, loss
		}
	}
	return best
}

// addTree adds a tree's odds to every row's. It takes a block of rows down a level at a time, so that their steps overlap.
func (g *grower) addTree(root int32) {
	var block [64]int32
	for first := 0; first < len(g.binned); first += len(block) {
		rows := g.binned[first:min(first+len(block), len(g.binned))]
		places, nodes := block[:len(rows)], g.Nodes
		for i := range places {
			places[i] = root
		}
		for range depth {
			for i, at := range places {
				n := &nodes[at]
				places[i] = n.child(rows[i][n.Feature] > n.bin)
			}
		}
		for i, at := range places {
			g.odds[first+i] += nodes[at].Odds
		}
	}
}

// The loss is worked out for every row and tree, so the sigmoid and its logarithm come from tables.
const oddsSteps, mostOdds = 128, 12

var sigmoids, surprises = func() (sigmoids, surprises [2*mostOdds*oddsSteps + 1]float32) {
	for i := range sigmoids {
		p := sigmoid(float64(i)/oddsSteps - mostOdds)
		sigmoids[i], surprises[i] = float32(p), float32(-math.Log(p))
	}
	return sigmoids, surprises
}()

func oddsStep(odds float32) int {
	return min(max(int((odds+mostOdds)*oddsSteps+0.5), 0), 2*mostOdds*oddsSteps)
}

func (g *grower) loss(rows []int32) float64 {
	var sum float64
	for _, i := range rows {
		odds := g.odds[i]
		if !g.rows[i].right {
			odds = -odds
		}
		sum += float64(g.rows[i].weight * surprises[oddsStep(odds)])
	}
	return sum
}

type histogram [bins]slope

func (g *grower) histograms(samples []sample) []histogram {
	all := make([]histogram, len(g.features))
	for _, s := range samples {
		binned := &g.binned[s.row]
		for i, feature := range g.features {
			bin := &all[i][binned[feature]]
			bin.first, bin.second = bin.first+s.first, bin.second+s.second
		}
	}
	return all
}

func (g *grower) grow(at int32, samples []sample, histograms []histogram, levels int) {
	var total slope
	for _, s := range samples {
		total = total.plus(s.slope)
	}
	split, found := g.bestSplit(histograms, total)
	if levels == 0 || !found {
		g.Nodes[at] = leaf(at, learningRate*total.value())
		return
	}
	split.Left = int32(len(g.Nodes))
	g.Nodes = append(g.Nodes, node{}, node{})
	g.Nodes[at] = split
	left := 0
	for i, s := range samples {
		if g.binned[s.row][split.Feature] <= split.bin {
			samples[left], samples[i] = s, samples[left]
			left++
		}
	}
	halves := [2][]sample{samples[:left], samples[left:]}
	var halfHistograms [2][]histogram
	if levels > 1 { // count the smaller half, and subtract for the other
		small := 0
		if len(halves[1]) < len(halves[0]) {
			small = 1
		}
		halfHistograms[small], halfHistograms[1-small] = g.histograms(halves[small]), histograms
		for i := range histograms {
			for bin := range bins {
				histograms[i][bin] = histograms[i][bin].minus(halfHistograms[small][i][bin])
			}
		}
	}
	for i, half := range halves {
		g.grow(split.Left+int32(i), half, halfHistograms[i], levels-1)
	}
}

func (g *grower) bestSplit(histograms []histogram, total slope) (best node, found bool) {
	const leastGain = 1
	bestGain := total.gain() + leastGain
	for i := range histograms {
		feature := g.features[i]
		var left slope
		for bin, edge := range g.edges[feature] {
			left = left.plus(histograms[i][bin])
			right := total.minus(left)
			if left.second < leastMass || right.second < leastMass || feature.Supports() && right.value() < left.value() {
				continue
			}
			if gain := left.gain() + right.gain(); gain > bestGain {
				best, bestGain, found = node{Feature: uint8(feature), Edge: edge, bin: uint8(bin)}, gain, true
			}
		}
	}
	return best, found
}
