package phrase

import (
	"slices"
	"strings"

	"icdesk/assets/languages"
	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
)

// mostReferred bounds the lines that one see-reference brings along.
const mostReferred = 40

// reading is one way to say the path to a line of an index.
type reading struct {
	terms           []analysis.Term
	residual, joins bool
}

// indexWalk turns the lines of the Alphabetic Index and its tables into phrases.
type indexWalk struct {
	*Book
	references codebook.References
	columns    map[codebook.IndexKind][][]reading
	lines      map[string][]reading // by title, since titles recur
}

func (b *Book) addIndexes() {
	indexes := b.AllIndexes()
	w := indexWalk{b, codebook.NewReferences(indexes), map[codebook.IndexKind][][]reading{}, map[string][]reading{}}
	for _, line := range languages.Lines(string(analysis.English), "columns") {
		kind, columns, _ := strings.Cut(line, " > ")
		for column := range strings.SplitSeq(columns, ";") {
			var ways []reading
			for way := range strings.SplitSeq(column, "|") {
				if terms := englishWording().reader.TermsOf(way); terms != nil {
					ways = append(ways, reading{terms: terms})
				}
			}
			w.columns[codebook.IndexKind(kind)] = append(w.columns[codebook.IndexKind(kind)], ways)
		}
	}
	for i := range indexes {
		index := &indexes[i]
		for at := 0; at < len(index.Terms); at = index.End(at) {
			path := w.readings(index.Terms[at])
			if index.Kind == codebook.Neoplasms {
				path = []reading{{}} // its columns say "neoplasm"
			}
			w.walk(codebook.Place{Index: index, At: at}, path, fromIndex)
			for part := range strings.SplitSeq(index.Terms[at].Title, ",") {
				tokens, _ := englishWording().essential(part)
				b.lexicon.spell(tokens)
			}
		}
	}
}

// readings returns the ways to say one line. Between forms of one word ("bronchus, bronchial")
// a comma parts alternatives; elsewhere it joins ("Stimulation, ovary").
func (w indexWalk) readings(term codebook.Term) []reading {
	if known, ok := w.lines[term.Title]; ok {
		return known
	}
	var all []reading
	for _, way := range alternatives(term.Title) {
		tokens, residual := englishWording().essential(way)
		for _, terms := range englishWording().ways(tokens) {
			all = append(all, reading{terms, residual && len(terms) == 0, englishWording().joinsParts(tokens)})
		}
	}
	w.lines[term.Title] = all
	return all
}

func alternatives(title string) []string {
	const sharedStart = 3
	parts := strings.Split(strings.ToLower(title), ",")
	ways, rest := []string{parts[0]}, ""
	for _, part := range parts[1:] {
		if part = strings.TrimSpace(part); rest == "" && len(part) >= sharedStart && strings.HasPrefix(parts[0], part[:sharedStart]) {
			ways = append(ways, part)
		} else {
			rest += ", " + part
		}
	}
	// In "Alcohol, alcoholic liver" the last form has the words that all of them share.
	if _, shared, found := strings.Cut(ways[len(ways)-1], " "); found && !strings.Contains(ways[0], " ") {
		for i := range ways[:len(ways)-1] {
			ways[i] += " " + shared
		}
	}
	for i := range ways {
		ways[i] += rest
	}
	return ways
}

func extend(path, more []reading) []reading {
	var all []reading
	for _, head := range path {
		for _, tail := range more {
			terms := slices.Clip(head.terms)
			for _, term := range tail.terms {
				if !slices.Contains(terms, term) {
					terms = append(terms, term)
				}
			}
			same := func(other reading) bool { return signature(other.terms) == signature(terms) }
			if len(all) < mostWays && !slices.ContainsFunc(all, same) {
				all = append(all, reading{terms, head.residual || tail.residual, head.joins || tail.joins})
			}
		}
	}
	return all
}

// walk adds the line at a place, and those under it. The path already says that line.
func (w indexWalk) walk(place codebook.Place, path []reading, from origin) {
	index, term := place.Index, place.Index.Terms[place.At]
	for column, code := range term.Codes {
		ways, t := path, target{code: code, origin: from}
		if columns := w.columns[index.Kind]; column < len(columns) {
			ways, t.origin = extend(path, columns[column]), fromTable
		}
		for _, way := range ways {
			if t.residual, t.joins = way.residual, way.joins; code != "" {
				w.lexicon.add(way.terms, t)
			}
		}
	}
	if from == fromIndex {
		w.follow(index.Kind, term, path)
	}
	for at, end := place.At+1, index.End(place.At); at < end; at = index.End(at) {
		w.walk(codebook.Place{Index: index, At: at}, extend(path, w.readings(index.Terms[at])), from)
	}
}

// follow lends a line the codes of the line that it refers to.
func (w indexWalk) follow(kind codebook.IndexKind, term codebook.Term, path []reading) {
	reference := term.See
	if reference == "" && len(term.Codes) == 0 {
		reference = term.SeeAlso
	}
	to, rest, found := w.references.Follow(kind, reference)
	if !found {
		return
	}
	codes := to.Index.Terms[to.At].Codes
	switch {
	case to.Index.Kind == codebook.Neoplasms && kind != codebook.Neoplasms:
		column := slices.IndexFunc(to.Index.Columns, func(heading string) bool {
			return slices.ContainsFunc(rest, func(named string) bool { return strings.Contains(strings.ToLower(heading), named) })
		})
		if column < 0 || column >= len(codes) {
			return
		}
		codes = codes[column : column+1]
	case len(rest) > 0 || to.Index.Columns != nil && to.Index.Kind != kind:
		return
	case to.Index.End(to.At)-to.At <= mostReferred || to.Index.Columns != nil:
		w.walk(to, path, fromReference)
		return
	}
	for _, code := range codes {
		for _, way := range path {
			if code != "" {
				w.lexicon.add(way.terms, target{code: code, origin: fromReference, residual: way.residual, joins: way.joins})
			}
		}
	}
}
