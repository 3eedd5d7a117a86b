package phrase

import (
	"cmp"
	"slices"
	"sync"

	"icdesk/classifier/analysis"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// effort is how many of the latest reports a tally rests on, and how many places it looks at to find
// them. A long report asks for hundreds of tallies, so a history of those gets less for each.
func (c *concordance) effort() (tallied, probed int) {
	const longReport = 8 // clauses
	if c.clauses > longReport*c.lessons {
		return 64, 600
	}
	return 160, 3000
}

// tally is how the reports that have some words were coded.
type tally struct {
	complete int32   // final reports
	scale    float32 // how many reports each tallied one stands for
	coded    bool    // some of them have a verdict on a code
	top      []tie
	codes    []codeTally // only if they were asked for
	table    *source.CodeTable
}

type codeTally struct {
	number  int32
	hits    int16
	decided int16 // open reports on which it was accepted or rejected
}

var noTally = &tally{}

// of returns how many reports had the words and a verdict on the code, and how many of them have it.
func (t *tally) of(code report.Code) (seen, hits float32) {
	if t.coded {
		number, known := t.table.Numbers[code]
		for _, c := range t.codes {
			if c.number == number && known {
				return float32(t.complete + int32(c.decided)), float32(c.hits)
			}
		}
	}
	return float32(t.complete), 0
}

// tallyCache keeps tallies by signature, and starts afresh when they fill its room.
type tallyCache struct {
	mu    sync.RWMutex
	known map[analysis.Term]*tally
	bytes int
}

func (c *tallyCache) get(name analysis.Term) *tally {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.known[name]
}

func (c *tallyCache) put(name analysis.Term, t *tally) {
	const room = 48 << 20
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bytes += 128 + 32*len(t.top) + 8*len(t.codes); c.known == nil || c.bytes > room {
		c.known, c.bytes = map[analysis.Term]*tally{}, 0
	}
	c.known[name] = t
}

// clear needs no lock, since nothing reads during Learn or Forget.
func (c *tallyCache) clear() { c.known = nil }

// tally counts the codes of the reports that have all the terms in one clause.
func (c *concordance) tally(terms []analysis.Term) *tally { return c.look(terms, true) }

// look is tally, perhaps for the strongest ties alone.
func (c *concordance) look(terms []analysis.Term, everyCode bool) *tally {
	if c.lessons == 0 || len(terms) == 0 {
		return noTally
	}
	name := signature(terms)
	if known := c.tallies.get(name); known != nil && (known.codes != nil || !everyCode || !known.coded) {
		return known
	}
	var room [longestPhrase][]place
	lists := room[:0]
	for _, term := range terms {
		list := c.places[term]
		if list == nil || len(*list) == 0 {
			return noTally
		}
		lists = append(lists, *list)
	}
	slices.SortFunc(lists, func(a, b []place) int {
		if len(a) != len(b) {
			return cmp.Compare(len(a), len(b))
		}
		return slices.Compare(a, b)
	})
	t := c.count(lists, everyCode)
	// Rare words are quick to count again, and there is no end of them.
	const worthKeeping = 16
	if len(lists[0]) >= worthKeeping {
		c.tallies.put(name, t)
	}
	return t
}

// counter is scratch space for count.
type counter struct {
	slots []int32 // by code number: its place in codes, from 1
	codes []codeTally
}

func (n *counter) entry(number int32) *codeTally {
	if n.slots[number] == 0 {
		n.codes = append(n.codes, codeTally{number: number})
		n.slots[number] = int32(len(n.codes))
	}
	return &n.codes[n.slots[number]-1]
}

func (c *concordance) count(lists [][]place, everyCode bool) *tally {
	n, _ := c.counters.Get().(*counter)
	if n == nil || len(n.slots) < c.codes.Len() {
		n = &counter{slots: make([]int32, c.codes.Len())}
	}
	defer c.counters.Put(n)
	n.codes = n.codes[:0]
	var complete int32
	mostTallied, mostProbed := c.effort()
	rarest, probed, tallied, last := lists[0], 0, 0, report.Key(0)
	for ; probed < min(len(rarest), mostProbed) && tallied < mostTallied; probed++ {
		at := rarest[len(rarest)-1-probed]
		if at.key() == last || !inAll(lists[1:], at) {
			continue
		}
		last, tallied = at.key(), tallied+1
		v := &c.reports[last]
		open := int16(1)
		if v.Complete {
			complete, open = complete+1, 0
		}
		for _, number := range v.Codes {
			e := n.entry(number)
			e.hits, e.decided = e.hits+1, e.decided+open
		}
		for _, number := range v.Rejected {
			n.entry(number).decided += open
		}
	}
	if tallied == 0 {
		return noTally
	}
	for _, e := range n.codes {
		n.slots[e.number] = 0
	}
	t := &tally{complete: complete, scale: float32(len(rarest)) / float32(probed), coded: len(n.codes) > 0, codes: n.codes, table: &c.codes}
	if t.top, t.codes = c.ties(t), nil; everyCode {
		t.codes = slices.Clone(n.codes)
	}
	return t
}

// inAll reports whether every list has a place. Places are asked for in falling order, so it cuts the lists down as it goes.
func inAll(lists [][]place, at place) bool {
	const stride = 16
	for i, list := range lists {
		end := len(list)
		for step := stride; step >= stride && end > stride; {
			if step <= end && list[end-step] > at {
				end, step = end-step, step*2
			} else {
				step /= 2
			}
		}
		for end > 0 && list[end-1] > at {
			end--
		}
		if lists[i] = list[:end]; end == 0 || list[end-1] != at {
			return false
		}
	}
	return true
}
