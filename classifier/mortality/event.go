package mortality

import (
	"strings"
	"sync"

	tables "icdesk/assets/mortality"
	"icdesk/internal/report"
)

// term is the code for words that certifiers use, where the code book lacks them or means another thing.
type term struct {
	code  string
	vague bool // any other reading of the same condition is better
}

// intent is the manner of an external cause. Of several that are stated, the later here holds.
type intent uint8

const (
	accident intent = iota
	suicide
	assault
	undetermined
)

var intentNames = []string{"accident", "suicide", "assault", "undetermined"}

// event is a mechanism of injury, which has a code for each intent.
type event struct {
	codes [4]report.Code
	rank  int // of several on one certificate, the lowest says most
	// needs is set for words that are an event only beside others: "heroin" with "overdose".
	needs, gives string
}

var events = sync.OnceValue(func() map[string]*event {
	all := map[string]*event{}
	for rank, row := range tables.Rows("events") {
		e := &event{rank: rank, needs: row[2], gives: row[3]}
		for i, code := range strings.Fields(row[1]) {
			e.codes[i] = report.Code(code)
		}
		all[row[0]] = e
	}
	return all
})
