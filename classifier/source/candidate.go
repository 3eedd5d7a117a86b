package source

import (
	"icdesk/classifier/guideline"
	"icdesk/internal/report"
)

// Name is a source of suggestions, as a coder sees it.
type Name string

// The sources.
const (
	OwnPhrase     Name = "your phrase"
	Vocabulary    Name = "vocabulary"
	CodeBook      Name = "code book"
	Index         Name = "index"
	LearnedPhrase Name = "learned phrase"
	CodingRule    Name = "coding rule"
	SimilarLines  Name = "similar lines"
	Neighbours    Name = "similar reports"
	WordPatterns  Name = "word patterns"
)

// Candidate is a code that some source has nominated for one report.
type Candidate struct {
	Code     report.Code
	Features Features
	Mentions []Mention // the best first
	Source   Name      // of the best mention
	// Reason is set when the report names the code, but nowhere asserts it.
	Reason      guideline.Reason
	Formerly    report.Code // the retired code whose history it carries on
	Probability float64
	Proposed    bool
}

// Candidates is the candidates for one report, in the order of their nomination.
type Candidates struct {
	List   []*Candidate
	byCode map[report.Code]*Candidate
}

// Find returns a code's candidate, or nil.
func (s *Candidates) Find(code report.Code) *Candidate { return s.byCode[code] }

// Nominate returns a code's candidate, adding it if need be.
func (s *Candidates) Nominate(code report.Code) *Candidate {
	c := s.byCode[code]
	if c == nil {
		if s.byCode == nil {
			s.byCode = map[report.Code]*Candidate{}
		}
		c = &Candidate{Code: code}
		s.byCode[code], s.List = c, append(s.List, c)
	}
	return c
}

// Keep drops the candidates that fail a test.
func (s *Candidates) Keep(keep func(*Candidate) bool) {
	kept := s.List[:0]
	for _, c := range s.List {
		if keep(c) {
			kept = append(kept, c)
		} else {
			delete(s.byCode, c.Code)
		}
	}
	s.List = kept
}

// Scored is a code with one source's score for it.
type Scored struct {
	Code  report.Code
	Score float32
}

// Top returns the n best, best first, and reorders all. Ties break by code.
func Top(all []Scored, n int) []Scored {
	before := func(a, b Scored) bool { return a.Score > b.Score || a.Score == b.Score && a.Code < b.Code }
	top := all[:0]
	for _, next := range all {
		if len(top) < n {
			top = append(top, next)
		} else if n == 0 || !before(next, top[n-1]) {
			continue
		}
		at := len(top) - 1
		for ; at > 0 && before(next, top[at-1]); at-- {
			top[at] = top[at-1]
		}
		top[at] = next
	}
	return top
}
