package mortality

import (
	"slices"
	"sync"

	tables "icdesk/assets/mortality"
	"icdesk/internal/codebook"
	"icdesk/internal/memo"
	"icdesk/internal/report"
)

// kind is what a code can be in the selection, as assets/mortality calls it.
type kind string

const (
	eligible     kind = "eligible"
	external     kind = "external"
	injury       kind = "injury"
	secondary    kind = "secondary"
	asterisk     kind = "asterisk"
	circumstance kind = "circumstance"
	illDefined   kind = "ill-defined"
	minor        kind = "minor"
	uncoded      kind = "uncoded"
)

// inSequence reports whether a condition of this kind is a link of the chain, and not passed over.
func (k kind) inSequence() bool {
	return k == eligible || k == external || k == injury || k == secondary
}

// link goes on from a code because of another on the certificate.
type link struct {
	how, where string
	with       []codebook.Range
	result     report.Code // empty for the other's own code
}

// traits is all that the tables say of one code.
type traits struct {
	kind            kind
	causes, effects *[]codebook.Range // nil where any is possible
	links           []link
}

type tableRow struct {
	cells       []string
	codes, rest []codebook.Range
}

var ruleTables = sync.OnceValue(func() map[string][]tableRow {
	all := map[string][]tableRow{}
	for _, name := range []string{"kinds", "sequences", "links"} {
		for _, cells := range tables.Rows(name) {
			row := tableRow{cells: cells, codes: codebook.ParseRanges(cells[1])}
			if len(cells) > 2 {
				row.rest = codebook.ParseRanges(cells[2])
			}
			all[name] = append(all[name], row)
		}
	}
	return all
})

var knownTraits memo.Map[report.Code, *traits]

func traitsOf(code report.Code) *traits {
	if known, ok := knownTraits.Load(code); ok {
		return known
	}
	if code == "" {
		return &traits{kind: uncoded}
	}
	t := &traits{kind: eligible}
	listing := func(table string) []tableRow {
		return slices.DeleteFunc(slices.Clone(ruleTables()[table]), func(row tableRow) bool { return !codebook.InAny(row.codes, code) })
	}
	if rows := listing("kinds"); len(rows) > 0 {
		t.kind = kind(rows[0].cells[0])
	}
	for _, row := range slices.Backward(listing("sequences")) {
		if row.cells[0] == "due only to" {
			t.causes = &row.rest
		} else {
			t.effects = &row.rest
		}
	}
	for _, row := range listing("links") {
		t.links = append(t.links, link{how: row.cells[0], with: row.rest, where: row.cells[3], result: report.Code(row.cells[4])})
	}
	return knownTraits.Store(code, t)
}

// ruledOut reports whether WHO's rules deny that a cause leads to an effect.
func ruledOut(cause, effect report.Code) bool {
	causes := traitsOf(effect).causes
	return causes != nil && !codebook.InAny(*causes, cause) && codebook.Category(cause) != codebook.Category(effect)
}

func canCause(cause, effect report.Code) bool {
	effects := traitsOf(cause).effects
	return !ruledOut(cause, effect) && (effects == nil || codebook.InAny(*effects, effect) || codebook.Category(cause) == codebook.Category(effect))
}
