package mortality

import (
	"slices"
	"strings"
	"sync"

	tables "icdesk/assets/mortality"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// intent is the manner of an external cause. Of several that are stated, the later here holds.
type intent uint8

const (
	unstated intent = iota
	accident
	suicide
	assault
	undetermined
)

var intentNames = []string{"", "accident", "suicide", "assault", "undetermined"}

// event is a mechanism of injury, which has a code for each intent.
type event struct {
	name  string
	codes []report.Code // by intent; ICD-10 presumes an accident
	rank  int           // of several, the lowest says most
	// needs is set for words that are an event only beside one that gives it: "heroin" with "overdose".
	needs, gives string
	injuries     []codebook.Range
}

var events = sync.OnceValue(func() (all []*event) {
	for rank, row := range tables.Rows("events") {
		e := &event{name: row[0], rank: rank, needs: row[2], gives: row[3], injuries: codebook.ParseRanges(row[4])}
		codes := strings.Fields(row[1])
		for _, code := range append(codes[:1:1], codes...) {
			e.codes = append(e.codes, report.Code(code))
		}
		all = append(all, e)
	}
	return all
})

func eventNamed(name string) *event {
	return events()[slices.IndexFunc(events(), func(e *event) bool { return e.name == name })]
}

// eventBehind is what an injury implies when nothing else is said.
func eventBehind(injury report.Code) *event {
	return events()[slices.IndexFunc(events(), func(e *event) bool { return codebook.InAny(e.injuries, injury) })]
}

// saysMoreThan reports whether two mentions are of one event, and this is the fuller one.
func (e *event) saysMoreThan(other *event) bool {
	kin := e.needs != "" && (e.needs == other.gives || e.needs == other.needs) || e.codes[suicide] == other.codes[suicide] ||
		other.gives == "traffic" && e.codes[accident][0] == 'V' || other.gives == "poisoning" && e.name == "gas"
	return e.rank < other.rank && (kin || other.isUnspecified())
}

func (e *event) isUnspecified() bool { return codebook.Category(e.codes[accident]) == "X59" }
