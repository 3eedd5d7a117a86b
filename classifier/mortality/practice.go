package mortality

import (
	"cmp"
	"encoding/gob"
	"errors"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/knn"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// Practice is what a registry's history shows: the codes that it gives to wordings, and the conditions
// that it selects. Its answers depend only on the lessons that it holds, and not on their order.
// It may be read by many at once, but not during Learn or Forget.
type Practice struct {
	counts
	spellings *knn.Index // of the coded wordings, by their runs of letters
}

type counts struct {
	Tallies    map[analysis.Term][]tally // sorted by code
	Rates      map[analysis.Term]rate
	Spelt      map[analysis.Term]spelt
	Wordings   []analysis.Term                // by their keys in the spellings
	Reports    map[analysis.Term][]report.Key // that have a wording, or just these wordings; sorted
	Precedents []precedent                    // by report
}

type tally struct {
	Code  report.Code
	Count int32
}

type rate struct{ Seen, Happened int32 }

type spelt struct {
	Key   report.Key
	Count int32
}

type precedent struct {
	Wordings []analysis.Term // sorted
	Codes    []report.Code
}

func (p precedent) name() (name analysis.Term) {
	for _, wording := range p.Wordings {
		name = name.Then(wording)
	}
	return name.Then(ofCertificate)
}

const spellingBudget = 12_000

// NewPractice returns the practice of a registry with no history.
func NewPractice() *Practice {
	return &Practice{spellings: knn.New().Within(spellingBudget), counts: counts{
		Tallies: map[analysis.Term][]tally{}, Rates: map[analysis.Term]rate{}, Spelt: map[analysis.Term]spelt{},
		Wordings: make([]analysis.Term, 1), Reports: map[analysis.Term][]report.Key{},
	}}
}

// Learn takes in a lesson.
func (p *Practice) Learn(l *Lesson) { p.change(l, 1) }

// Forget takes back Learn.
func (p *Practice) Forget(l *Lesson) { p.change(l, -1) }

func (p *Practice) change(l *Lesson, sign int32) {
	for _, v := range l.votes {
		tallies := p.Tallies[v.name]
		at, found := slices.BinarySearchFunc(tallies, v.code, func(t tally, code report.Code) int { return cmp.Compare(t.Code, code) })
		if !found {
			tallies = slices.Insert(tallies, at, tally{Code: v.code})
		}
		if tallies[at].Count += sign * v.weight; tallies[at].Count == 0 {
			tallies = slices.Delete(tallies, at, at+1)
		}
		p.Tallies[v.name] = tallies
	}
	for _, o := range l.outcomes {
		r := p.Rates[o.name]
		if r.Seen += sign; o.happened {
			r.Happened += sign
		}
		p.Rates[o.name] = r
	}
	for _, r := range l.coded {
		p.spell(r, sign)
	}
	if l.precedent.Codes != nil {
		p.file(l, sign)
	}
}

func (p *Practice) spell(r *reading, sign int32) {
	s, known := p.Spelt[r.wording]
	if !known {
		s.Key, p.Wordings = report.Key(len(p.Wordings)), append(p.Wordings, r.wording)
	}
	if s.Count += sign; s.Count == 0 {
		p.spellings.Forget(s.Key, lettersOf(r.text))
	} else if s.Count == 1 && sign > 0 {
		p.spellings.Learn(s.Key, lettersOf(r.text), nil)
	}
	p.Spelt[r.wording] = s
}

// lettersOf holds a wording's words, and the runs of letters that survive its typos.
func lettersOf(text string) knn.Bag {
	terms := make([]analysis.Term, 0, len(text)+8)
	for _, w := range wordsOf(text) {
		terms = (&analysis.Word{Form: w.form}).AppendGrams(append(terms, analysis.TermOf(w.form)), 3, 3)
	}
	return knn.BagOfTerms(terms)
}

func (p *Practice) file(l *Lesson, sign int32) {
	p.Precedents = append(p.Precedents, make([]precedent, max(0, int(l.key)+1-len(p.Precedents)))...)
	if p.Precedents[l.key] = l.precedent; sign < 0 {
		p.Precedents[l.key] = precedent{}
	}
	for _, name := range append(slices.Clip(l.precedent.Wordings), l.precedent.name()) {
		keys := p.Reports[name]
		if at, found := slices.BinarySearch(keys, l.key); sign > 0 {
			p.Reports[name] = slices.Insert(keys, at, l.key)
		} else if found {
			p.Reports[name] = slices.Delete(keys, at, at+1)
		}
	}
}

// CodesLines reports whether the registry records the codes of all lines, as is presumed until its history shows otherwise.
func (p *Practice) CodesLines() bool {
	r := p.Rates[ofLineCoding]
	return 2*(r.Happened+5) > r.Seen
}

// Save writes the practice for LoadPractice.
func (p *Practice) Save(out *gob.Encoder) error {
	return errors.Join(source.SaveMap(out, p.Tallies), source.SaveMap(out, p.Rates), source.SaveMap(out, p.Spelt), source.SaveMap(out, p.Reports),
		source.SaveList(out, p.Wordings), source.SaveList(out, p.Precedents), p.spellings.Save(out))
}

// LoadPractice reads what Save wrote.
func LoadPractice(in *gob.Decoder) (*Practice, error) {
	p := NewPractice()
	err := errors.Join(source.LoadMap(in, &p.Tallies), source.LoadMap(in, &p.Rates), source.LoadMap(in, &p.Spelt), source.LoadMap(in, &p.Reports),
		source.LoadList(in, &p.Wordings), source.LoadList(in, &p.Precedents))
	if err != nil {
		return nil, err
	}
	spellings, err := knn.Load(in)
	if err != nil {
		return nil, err
	}
	p.spellings = spellings.Within(spellingBudget)
	return p, nil
}
