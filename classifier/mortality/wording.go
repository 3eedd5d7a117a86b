package mortality

import (
	"slices"
	"time"

	tables "icdesk/assets/mortality"
	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// role is what a phrase does on the form, as assets/mortality calls it.
type role string

const (
	partWord      role = "part"
	lineWord      role = "line"
	partIHeading  role = "part I"
	partIIHeading role = "part II"
	mannerHeading role = "manner"
	graded        role = "graded" // a word that a numeral or a letter belongs to: stage Ib
	dueTo         role = "due to"
	causing       role = "causing"
	beside        role = "beside"
	background    role = "background"
	filler        role = "filler"
	about         role = "about"
	primary       role = "primary"
	joining       role = "joining" // carries a name on after a comma or an "and": of the liver and of the bile ducts
)

// wording is the certificate words of one language, and of English.
type wording struct {
	labels, headings, links                      phrases[role]
	graded, fillers, abouts, joinings, primaries phrases[role]
	units                                        phrases[time.Duration]
	terms                                        phrases[term]
	events                                       phrases[*event]
	intents                                      phrases[intent]
}

var wordingFor = analysis.PerLanguage(newWording)

func newWording(language analysis.Language) *wording {
	w := &wording{
		labels: phrases[role]{}, headings: phrases[role]{}, links: phrases[role]{}, graded: phrases[role]{}, fillers: phrases[role]{},
		primaries: phrases[role]{}, joinings: phrases[role]{}, abouts: phrases[role]{}, units: phrases[time.Duration]{}, terms: phrases[term]{}, events: phrases[*event]{}, intents: phrases[intent]{},
	}
	lists := map[role]phrases[role]{
		partWord: w.labels, lineWord: w.labels, partIHeading: w.headings, partIIHeading: w.headings, mannerHeading: w.headings,
		dueTo: w.links, causing: w.links, beside: w.links, background: w.links, graded: w.graded, filler: w.fillers, about: w.abouts,
		joining: w.joinings, primary: w.primaries,
	}
	for _, from := range analysis.Languages {
		for _, row := range tables.Rows(string(from)) {
			kind, key, list := row[0], row[1], row[2]
			// A form may be printed in another language than it is filled in.
			printed := kind == "form" && slices.Contains([]role{partWord, partIHeading, partIIHeading}, role(key))
			if from != language && from != analysis.English && !printed {
				continue
			}
			switch kind {
			case "form":
				lists[role(key)].add(list, role(key))
			case "unit":
				length, _ := time.ParseDuration(key) // a test reads every table
				w.units.add(list, length)
			case "term", "vague", "firm":
				w.terms.add(list, term{report.Code(key), kind == "vague", kind == "firm"})
			case "event":
				w.events.add(list, eventNamed(key))
			case "intent":
				w.intents.add(list, intent(slices.Index(intentNames, key)))
			}
		}
	}
	return w
}
