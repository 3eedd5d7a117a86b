package knn

import (
	"cmp"
	"encoding/gob"
	"errors"
	"math"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/source"
	"icdesk/internal/memo"
	"icdesk/internal/report"
)

// A text is taken line by line when it is a short list of short lines, as a death certificate is.
const (
	mostLines      = 14
	longestLine    = 20
	lineNeighbours = 12
	lineBudget     = 30_000
)

// Lines codes each line of a report by the most similar lines of the history.
type Lines struct {
	index   *Index
	keys    map[analysis.Term]report.Key
	lines   []line // by key
	shape   shape
	answers memo.Map[analysis.Term, lineAnswer] // by the line's name
}

// shape counts the history's lists, and those that have as many codes as lines.
type shape struct{ Lists, Matching int32 }

// trust is how surely the history gives each line a code, in order. Elsewhere the two numbers agree only by chance.
func (s shape) trust() float32 {
	return min(1, max(0, float32(s.Matching)-0.35*float32(s.Lists))/(0.25*float32(s.Lists)+6))
}

// line is one distinct line of the history.
type line struct {
	Name    analysis.Term
	Reports int32
	Codes   []lineCode // sorted
}

type lineCode struct {
	Code     report.Code
	Together int32 // reports that have the line and the code
	Aligned  int32 // those with one code per line, and this one in the line's place
}

// NewLines returns an index with no lines.
func NewLines() *Lines {
	return &Lines{index: New().Within(lineBudget), keys: map[analysis.Term]report.Key{}, lines: make([]line, 1)}
}

func isList(d *source.Document) bool {
	return len(d.Clauses) <= mostLines && !slices.ContainsFunc(d.Clauses, func(c source.Clause) bool { return c.End-c.First > longestLine })
}

// isDenied reports whether a line only says what is absent.
func isDenied(d *source.Document, c source.Clause) bool {
	return !slices.ContainsFunc(c.Senses, func(s concept.Sense) bool {
		return !d.Context.At(int(s.First)).Has(analysis.Negated) && !d.Context.Cue(int(s.First))
	})
}

// lineName is the same for two lines only if their bags are.
func lineName(d *source.Document, c source.Clause) analysis.Term {
	var name analysis.Term
	for _, sense := range c.Senses {
		if sense.Stated() {
			name = name.Then(sense.Term)
			for _, token := range d.Tokens[sense.First : sense.Last+1] {
				name = name.Then(analysis.TermOf(token.Form))
			}
		}
	}
	return name
}

// lineBag holds a line's concepts, and the runs of three letters that survive its typos.
func lineBag(d *source.Document, c source.Clause) Bag {
	var terms []analysis.Term
	for _, sense := range c.Senses {
		if !sense.Stated() {
			continue
		}
		terms = append(terms, sense.Term, sense.Term.Then(1))
		for _, token := range d.Tokens[sense.First : sense.Last+1] {
			terms = token.AppendGrams(terms, 3, 3)
		}
	}
	return BagOfTerms(terms)
}

// Learn takes in a report's lines.
func (l *Lines) Learn(lesson source.Lesson) { l.change(lesson, 1) }

// Forget takes back Learn.
func (l *Lines) Forget(lesson source.Lesson) { l.change(lesson, -1) }

func (l *Lines) change(lesson source.Lesson, sign int32) {
	if !lesson.Complete || !isList(lesson.Document) {
		return
	}
	l.answers.Clear()
	if l.shape.Lists += sign; len(lesson.Codes) == len(lesson.Clauses) {
		l.shape.Matching += sign
	}
	for place, clause := range lesson.Clauses {
		if isDenied(lesson.Document, clause) {
			continue
		}
		name := lineName(lesson.Document, clause)
		key, known := l.keys[name]
		if !known {
			key = report.Key(len(l.lines))
			l.keys[name], l.lines = key, append(l.lines, line{Name: name})
		}
		entry := &l.lines[key]
		if entry.Reports += sign; entry.Reports == 0 {
			l.index.Forget(key, lineBag(lesson.Document, clause))
		} else if entry.Reports == 1 && sign > 0 {
			l.index.Learn(key, lineBag(lesson.Document, clause), nil)
		}
		for i, code := range lesson.Codes {
			at, found := slices.BinarySearchFunc(entry.Codes, code, func(c lineCode, code report.Code) int { return cmp.Compare(c.Code, code) })
			if !found {
				entry.Codes = slices.Insert(entry.Codes, at, lineCode{Code: code})
			}
			if i == place && len(lesson.Codes) == len(lesson.Clauses) {
				entry.Codes[at].Aligned += sign
			}
			if entry.Codes[at].Together += sign; entry.Codes[at].Together == 0 {
				entry.Codes = slices.Delete(entry.Codes, at, at+1)
			}
		}
	}
}

// lineVote is the similar lines' support for one code.
type lineVote struct {
	code                        report.Code
	share, together, similarity float32
}

type lineAnswer struct {
	votes []lineVote // best first
	seen  int32      // reports with this very line
}

func (l *Lines) answer(d *source.Document, clause source.Clause) lineAnswer {
	name := lineName(d, clause)
	if known, ok := l.answers.Load(name); ok {
		return known
	}
	neighbours := l.index.NearestUntied(lineBag(d, clause), lineNeighbours, 0)
	own := l.keys[name]
	neighbours = slices.DeleteFunc(neighbours, func(n Neighbour) bool { return n.Key == own })
	if l.lines[own].Reports > 0 {
		neighbours = append(neighbours, Neighbour{Key: own, Similarity: 1})
	}
	// Keys follow the order of learning, so they must not decide the order of the votes.
	slices.SortFunc(neighbours, func(a, b Neighbour) int { return cmp.Compare(l.lines[a.Key].Name, l.lines[b.Key].Name) })
	answer := lineAnswer{l.vote(neighbours, own), l.lines[own].Reports}
	if answer.seen > 0 {
		l.answers.Store(name, answer)
	}
	return answer
}

func (l *Lines) vote(neighbours []Neighbour, own report.Key) []lineVote {
	var votes []lineVote
	place := map[report.Code]int{}
	total, totalAligned := float32(0.002), float32(0.002)
	for _, n := range neighbours {
		entry := l.lines[n.Key]
		// A line that recurs says more, but only the line itself counts in full.
		weight := float32(math.Pow(n.Similarity, 8) / math.Sqrt(float64(entry.Reports)))
		if n.Key == own {
			weight = 1.5
		}
		total += weight * float32(entry.Reports)
		for _, c := range entry.Codes {
			if c.Aligned == 0 && c.Together*20 < entry.Reports {
				continue
			}
			at, seen := place[c.Code]
			if !seen {
				at, place[c.Code], votes = len(votes), len(votes), append(votes, lineVote{code: c.Code})
			}
			v := &votes[at]
			v.share, v.together = v.share+weight*float32(c.Aligned), v.together+weight*float32(c.Together)
			if totalAligned += weight * float32(c.Aligned); c.Aligned > 0 {
				v.similarity = max(v.similarity, float32(n.Similarity))
			}
		}
	}
	for i := range votes {
		votes[i].share, votes[i].together = l.shape.trust()*votes[i].share/totalAligned, votes[i].together/total
	}
	slices.SortFunc(votes, func(a, b lineVote) int {
		return cmp.Or(cmp.Compare(4*b.share+b.together, 4*a.share+a.together), cmp.Compare(a.code, b.code))
	})
	return slices.Clone(votes[:min(len(votes), 12)])
}

// Nominate adds the codes of similar lines.
func (l *Lines) Nominate(d *source.Document, candidates *source.Candidates) {
	if l.index.Len() == 0 || !isList(d) {
		return
	}
	for place, clause := range d.Clauses {
		if isDenied(d, clause) {
			continue
		}
		answer := l.answer(d, clause)
		for rank, vote := range answer.votes {
			candidate := candidates.Nominate(vote.code)
			x := &candidate.Features
			x.Raise(source.LineTogether, vote.together)
			before := x[source.LineShare]
			x[source.LineShare] = 1 - (1-before)*(1-vote.share)
			if vote.share <= before && x[source.LinePlace] > 0 {
				continue
			}
			rival := answer.votes[0]
			if rank == 0 && len(answer.votes) > 1 {
				rival = answer.votes[1]
			}
			x[source.LineSimilarity], x[source.LineSeen], x[source.LineLead] = vote.similarity, float32(answer.seen), 1+vote.share-rival.share
			x[source.LinePlace] = float32(len(d.Clauses) - place)
			if rank == 0 && vote.share > 0.3 && (len(candidate.Mentions) == 0 || candidate.Mentions[0].Clause != place && x[source.MatchScore] < 0.5) {
				mention := source.Mention{Clause: place, Tokens: clause.Content(), Score: vote.share}
				candidate.Mentions, candidate.Reason, candidate.Source = []source.Mention{mention}, "", source.SimilarLines
			}
		}
	}
}

// Save writes the lines for LoadLines.
func (l *Lines) Save(out *gob.Encoder) error {
	if err := errors.Join(source.SaveList(out, l.lines), out.Encode(l.shape)); err != nil {
		return err
	}
	return l.index.Save(out)
}

// LoadLines reads what Save wrote.
func LoadLines(in *gob.Decoder) (*Lines, error) {
	l := &Lines{}
	err := errors.Join(source.LoadList(in, &l.lines), in.Decode(&l.shape))
	if err != nil {
		return nil, err
	}
	l.keys = make(map[analysis.Term]report.Key, len(l.lines))
	for key := 1; key < len(l.lines); key++ {
		l.keys[l.lines[key].Name] = report.Key(key)
	}
	if l.index, err = Load(in); err == nil {
		l.index.budget = lineBudget
	}
	return l, err
}
