package phrase

import (
	"slices"
	"strings"
	"sync"

	"icdesk/assets/codebooks"
	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// side is left, right or both.
type side uint8

const (
	noSide side = iota
	left
	right
	bilateral
)

var sideTerms = sync.OnceValue(func() []analysis.Term { return concept.Literal().TermsOf("left right bilateral") })

func sideOf(term analysis.Term) side { return side(slices.Index(sideTerms(), term) + 1) }

// withoutSide parts a title's side from the rest.
func withoutSide(terms []analysis.Term) (side, []analysis.Term) {
	for i, term := range terms {
		if s := sideOf(term); s != noSide {
			return s, slices.Concat(terms[:i], terms[i+1:])
		}
	}
	return noSide, terms
}

// sibling is one reading of the title of a complete code.
type sibling struct {
	code        report.Code
	core        []analysis.Term // without the side
	signature   analysis.Term   // of the core
	side        side
	residual    bool
	unspecified bool
}

func (b *Book) siblings(code report.Code) []sibling {
	category := codebook.Category(code)
	if known, ok := b.kin.Load(category); ok {
		return known
	}
	var all []sibling
	own, _ := b.Lookup(category)
	for _, entry := range append([]codebook.Entry{own}, b.Below(category)...) {
		if !entry.Billable || b.Classification == codebook.None {
			continue
		}
		tokens, residual := b.wording.essential(entry.Title)
		for _, terms := range b.wording.ways(tokens) {
			s := sibling{code: entry.Code, residual: residual, unspecified: b.wording.isDefault(entry)}
			s.side, s.core = withoutSide(terms)
			s.signature = signature(s.core)
			all = append(all, s)
		}
	}
	return b.kin.Store(category, all)
}

func findSibling(siblings []sibling, code report.Code) (int, bool) {
	return slices.BinarySearchFunc(siblings, code, func(s sibling, code report.Code) int { return strings.Compare(string(s.code), string(code)) })
}

// surroundings is what a report says at a mention.
type surroundings struct {
	said    []analysis.Term // the mention's own terms
	implied []analysis.Term // what those entail
	near    []analysis.Term // those and the asserted terms around them
	side    side
	window  source.TokenSet // where the near terms are
}

var successors = sync.OnceValue(func() map[report.Code]report.Code {
	all := map[report.Code]report.Code{}
	for _, cells := range codebooks.Rules("successors") {
		all[report.Code(cells[0])] = report.Code(cells[1])
	}
	return all
})

// Complete returns the code that stands for an incomplete or retired one, given the terms that the
// report has: the subdivision that they support best, else the unspecified one. It is empty if there is none.
func (b *Book) Complete(code report.Code, terms []analysis.Term) report.Code {
	s, _ := withoutSide(terms)
	return b.complete(code, surroundings{near: terms, side: s})
}

func (b *Book) complete(code report.Code, at surroundings) report.Code {
	var best report.Code
	var bestScore float32
	heir := successors()[code]
	var presumed []analysis.Term // what the retired code meant by itself
	if i, found := findSibling(b.siblings(code), heir); found {
		presumed = b.siblings(code)[i].core
	}
	for _, s := range b.siblings(code) {
		if !strings.HasPrefix(string(s.code), string(code)) && !strings.HasPrefix(string(code), string(s.code)) {
			continue
		}
		var score float32
		for _, term := range s.core {
			if slices.Contains(at.near, term) {
				score += weightOf(term)
			} else if s.code != heir && !slices.Contains(presumed, term) {
				score -= weightOf(term)
			}
		}
		if s.side != noSide && s.side != at.side {
			score -= 2 * unknownWeight
		} else if s.side != noSide {
			score++
		}
		if s.residual {
			score--
		}
		if s.unspecified && heir == "" || s.code == heir {
			score += unknownWeight / 2
		}
		if best == "" || score > bestScore {
			best, bestScore = s.code, score
		}
	}
	return best
}

// supports reports whether a subdivision is the one for a silent report, or the report has the words that set it apart.
// "BMI" alone is none of the ranges of Z68.
func (b *Book) supports(code report.Code, at surroundings) bool {
	siblings := b.siblings(code)
	i, found := findSibling(siblings, code)
	if entry, _ := b.Lookup(code); !found || siblings[i].residual || b.wording.isVague(entry) {
		return true
	}
	return !slices.ContainsFunc(siblings[i].core, func(term analysis.Term) bool {
		return !slices.Contains(at.near, term) && slices.ContainsFunc(siblings, func(s sibling) bool {
			return s.code[:len(s.code)-1] == code[:len(code)-1] && !slices.Contains(s.core, term)
		})
	})
}

// refine returns the most specific code of the same category that the words around a mention support,
// with the terms that decided it. That is the code itself when they add nothing.
func (b *Book) refine(code report.Code, at surroundings) (report.Code, []analysis.Term) {
	siblings := b.siblings(code)
	first, found := findSibling(siblings, code)
	if !found {
		return code, nil
	}
	own, best := &siblings[first], &siblings[first]
	var bestGain float32
	for i := range siblings {
		if gain := own.gainOf(&siblings[i], at); gain > bestGain {
			best, bestGain = &siblings[i], gain
		}
	}
	var decisive []analysis.Term
	for _, term := range best.core {
		if !slices.Contains(own.core, term) {
			decisive = append(decisive, term)
		}
	}
	chosen := best.withSide(siblings, at.side)
	if chosen.side != noSide && chosen.side == at.side {
		decisive = append(decisive, sideTerms()[at.side-1])
	}
	return chosen.code, decisive
}

func (b *Book) isResidual(code report.Code) bool {
	siblings := b.siblings(code)
	at, found := findSibling(siblings, code)
	return found && siblings[at].residual
}

// eachSide returns a code's left and right forms, or the bilateral one beside them, whose title is worded another way.
func (b *Book) eachSide(code report.Code) []report.Code {
	siblings := b.siblings(code)
	at, found := findSibling(siblings, code)
	if !found || siblings[at].side != noSide {
		return nil
	}
	var codes []report.Code
	for _, s := range []side{left, right} {
		if sided := siblings[at].withSide(siblings, s); sided.side == s {
			codes = append(codes, sided.code)
		}
	}
	for _, s := range siblings {
		if codes != nil && s.side == bilateral && s.code[:len(s.code)-1] == codes[0][:len(codes[0])-1] {
			return []report.Code{s.code}
		}
	}
	return codes
}

// narrows reports whether one code's title says all that a sibling's does, and more.
func (b *Book) narrows(code, wider report.Code) bool {
	siblings := b.siblings(code)
	at, found := findSibling(siblings, code)
	widerAt, widerFound := findSibling(siblings, wider)
	if !found || !widerFound {
		return false
	}
	s, w := siblings[at], siblings[widerAt]
	lacks := func(term analysis.Term) bool { return !slices.Contains(s.core, term) }
	return !slices.ContainsFunc(w.core, lacks) && (w.side == noSide || w.side == s.side) && (len(s.core) > len(w.core) || s.side != w.side)
}

// gainOf is how much more of the report another sibling says. It is 0 if that says anything that the
// report does not, or drops a word of the mention.
func (s *sibling) gainOf(other *sibling, at surroundings) float32 {
	if other.residual && !s.residual || other.code == s.code || other.side != noSide && other.side != at.side {
		return 0
	}
	var gain float32
	for _, term := range other.core {
		switch {
		case slices.Contains(s.core, term):
		case !slices.Contains(at.near, term):
			return 0
		case !slices.Contains(at.said, term):
			gain += weightOf(term)
		}
	}
	for _, term := range s.core {
		if !slices.Contains(other.core, term) {
			if slices.Contains(at.said, term) || slices.Contains(at.implied, term) {
				return 0
			}
			gain -= weightOf(term) / 2
		}
	}
	return gain
}

// withSide returns the sibling that says the same for the given side, or else for no side, or else s.
func (s *sibling) withSide(siblings []sibling, wanted side) *sibling {
	best, bestShared := s, 0
	if s.side == wanted {
		return s
	}
	for i := range siblings {
		other := &siblings[i]
		if other.signature != s.signature || other.residual != s.residual || other.side != wanted && (other.side != noSide || s.side == noSide) {
			continue
		}
		shared := 0
		for at := range min(len(s.code), len(other.code)) {
			if s.code[at] == other.code[at] {
				shared++
			}
		}
		if other.side == wanted {
			shared += len(s.code)
		}
		if shared > bestShared {
			best, bestShared = other, shared
		}
	}
	return best
}
