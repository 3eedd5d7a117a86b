package source

import (
	"math/bits"

	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/guideline"
	"icdesk/internal/report"
)

// TokenSet is some of a clause's tokens: bit 0 is the clause's first.
type TokenSet uint64

// TokensOf returns the tokens that a sense stands on.
func (c *Clause) TokensOf(s concept.Sense) TokenSet {
	return (TokenSet(1)<<(s.Last-s.First+1) - 1) << (int(s.First) - c.First)
}

// Len is the number of tokens.
func (s TokenSet) Len() int { return bits.OnesCount64(uint64(s)) }

// First is the place of the first token.
func (s TokenSet) First() int { return bits.TrailingZeros64(uint64(s)) }

// Last is the place of the last token.
func (s TokenSet) Last() int { return bits.Len64(uint64(s)) - 1 }

// Extent fills the gaps.
func (s TokenSet) Extent() TokenSet { return TokenSet(1)<<(s.Last()+1) - TokenSet(1)<<s.First() }

// Within reports whether other has every token of s.
func (s TokenSet) Within(other TokenSet) bool { return s&^other == 0 }

// Mention is words of a report that point to a code.
type Mention struct {
	Clause    int
	Tokens    TokenSet
	Assertion analysis.Assertion
	Reason    guideline.Reason // why it is not coded; empty when it is
	Score     float32          // how likely these words mean the code, whatever is said about them
}

// Places appends the document's indexes of some of a clause's tokens.
func (c *Clause) Places(places []int, tokens TokenSet) []int {
	for ; tokens != 0; tokens &= tokens - 1 {
		places = append(places, c.First+tokens.First())
	}
	return places
}

// Assert tells what the text says about some of a clause's tokens.
func (d *Document) Assert(clause int, tokens TokenSet) analysis.Assertion {
	var room [16]int
	return d.Context.Assert(d.Clauses[clause].Places(room[:0], tokens))
}

// Content returns the clause's tokens that are not stop words.
func (c *Clause) Content() TokenSet {
	var tokens TokenSet
	for _, sense := range c.Senses {
		tokens |= c.TokensOf(sense)
	}
	return tokens
}

// Evidence turns a mention into spans. Words with only stop words between them make one part.
func (d *Document) Evidence(code report.Code, m Mention) report.Evidence {
	clause := &d.Clauses[m.Clause]
	others, evidence := clause.Content()&^m.Tokens, report.Evidence{Code: code}
	var previous TokenSet
	for _, at := range clause.Places(nil, m.Tokens) {
		span, token := d.Tokens[at].Span(), TokenSet(1)<<(at-clause.First)
		if previous != 0 && (previous|token).Extent()&others == 0 {
			evidence.Parts[len(evidence.Parts)-1].End = span.End
		} else {
			evidence.Parts = append(evidence.Parts, span)
		}
		previous = token
	}
	return evidence
}
