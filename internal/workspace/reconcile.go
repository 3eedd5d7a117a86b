package workspace

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"strings"

	"icdesk/internal/report"
	"icdesk/store"
)

// What an import does to a known report, besides Imported.
const (
	Pooled   Action = "import coding" // it takes the work of another workstation's coder
	Offered  Action = "import conflict"
	FileKept Action = "choose the file's version"
	OwnKept  Action = "keep this version"
)

func fingerprint(r report.Report) uint64 {
	r.Imported, r.Rivals = 0, nil
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, r.Text)
	_ = json.NewEncoder(hash).Encode(r) // neither a hash nor a Report can fail here
	return hash.Sum64()
}

// reportPast is what a report's history says about a row that has its id.
type reportPast struct {
	source     string   // the text as its source last sent it, without any coder's edits
	amended    bool     // the source has sent new text since the report arrived
	workedHere bool     // since a file last gave it its coding
	versions   []uint64 // the fingerprints of every row that it has met, and of every state that it was in
}

// readPast finds no history for a report that is not stored.
func readPast(tx *store.Tx, r report.Report) (reportPast, error) {
	if r.Key == 0 {
		return pastOf(r, nil), nil
	}
	history, err := tx.History(r.Key)
	return pastOf(r, history), err
}

// pastOf reads a report's history, newest first. What was undone has left no trace.
func pastOf(r report.Report, history []store.Entry) reportPast {
	past := reportPast{source: r.Text}
	met := func(r report.Report) { past.versions = append(past.versions, r.Imported, fingerprint(r)) }
	met(r)
	undone, pooled := map[uint64]bool{}, false
	for _, e := range history {
		if e.Before == nil {
			continue
		}
		standing := e.Action != Undone && !undone[e.Sequence]
		undone[e.Undoes] = true
		r = stateBefore(e, r)
		if !standing {
			continue
		}
		met(r)
		switch e.Action {
		case Imported:
			past.amended = past.amended || e.Edit != nil
		case Pooled:
			pooled = true
		case Offered:
			past.versions = append(past.versions, offeredBy(e))
		case BatchCoded:
		default:
			past.workedHere = past.workedHere || !pooled
		}
		if !past.amended && e.Edit != nil {
			past.source = r.Text
		}
	}
	if r.Imported == 0 { // written here, so all of it is a coder's
		past.source = ""
	}
	return past
}

// offeredBy is the fingerprint of the rival that an entry brought.
func offeredBy(e store.Entry) uint64 { return e.After.Rivals[len(e.After.Rivals)-1].Report.Imported }

// stateBefore winds a report back over one entry.
func stateBefore(e store.Entry, after report.Report) report.Report {
	before := *e.Before
	before.Key, before.Text = after.Key, after.Text
	if e.Edit != nil {
		before.Text = e.Edit.Revert(after.Text)
	}
	return before
}

// reconcile decides what a row does to the stored report with its id. A coder's work is never overwritten:
// a row that would do so is kept beside it as a rival, until someone chooses.
func reconcile(stored report.Report, past reportPast, row report.Report, file string) step {
	if slices.Contains(past.versions, row.Imported) {
		s := step{outcome: Unchanged}
		if stored.Imported != row.Imported && stored.Text != row.Text && past.source != row.Text {
			s.reason = fmt.Errorf("this version of %s was here before, and the later one stays", row.ID)
		}
		return s
	}
	after, action := merged(stored, past, row)
	switch {
	case action == Offered:
		after = stored
		after.Rivals = append(slices.Clone(stored.Rivals), report.Rival{File: file, Text: row.Text, Report: row})
		return step{outcome: Conflicting, action: Offered, before: stored, after: after}
	case fingerprint(after) == fingerprint(stored):
		return step{outcome: Unchanged}
	}
	after.Key, after.Imported, after.Rivals = stored.Key, row.Imported, stored.Rivals
	return step{outcome: Updated, action: action, before: stored, after: after}
}

func merged(stored report.Report, past reportPast, row report.Report) (report.Report, Action) {
	edited := stored.Text != past.source
	newText := !sameWords(row.Text, stored.Text) && !sameWords(row.Text, past.source)
	fromCoder := row.Coder != "" && holdsWork(row)
	untouched := !holdsWork(stored) && !edited
	continued := fromCoder && !past.workedHere && goesFurther(row, stored)
	switch {
	case otherPatients(stored, row):
		return stored, Offered // perhaps another report altogether
	case fromCoder && past.amended && row.Text != stored.Text:
		return stored, Offered // perhaps coded from the text as it was before
	case fromCoder && (untouched || continued):
		return withDetails(row, stored), Pooled
	case untouched:
		return withDetails(row, stored), Imported
	case holdsWork(row) && !addsNothing(row, stored), newText && (edited || fromCoder):
		return stored, Offered
	}
	after := withDetails(row, stored)
	after.Text, after.Coding = stored.Text, stored.Clone()
	if newText {
		after = reopenedOn(after, row.Text)
	}
	return after, Imported
}

func otherPatients(a, b report.Report) bool {
	return a.Patient != "" && b.Patient != "" && a.Patient != b.Patient
}

// sameWords ignores the line ends and padding that saving a file again changes, which are no reason to reopen a report.
func sameWords(a, b string) bool { return a == b || slices.Equal(strings.Fields(a), strings.Fields(b)) }

// holdsWork is false for a new report, whose codes are provisional, and for a machine's choice.
func holdsWork(r report.Report) bool {
	return r.Status != report.New && r.Status != report.MachineOnly || len(r.Decisions) > 0
}

// includes reports whether later has every code, tumour and decision of earlier, or a newer decision by the same coder.
func includes(later, earlier report.Report) bool {
	for _, d := range earlier.Decisions {
		if !slices.ContainsFunc(later.Decisions, func(other report.Decision) bool {
			same := other.Verdict == d.Verdict && other.Time.Equal(d.Time)
			return other.Code == d.Code && other.Coder == d.Coder && (same || other.Time.After(d.Time))
		}) {
			return false
		}
	}
	for _, code := range earlier.Codes {
		if !slices.Contains(later.Codes, code) && !slices.Contains(later.Rejected(), code) {
			return false
		}
	}
	return !slices.ContainsFunc(earlier.Tumours, func(t report.Tumour) bool {
		return !slices.ContainsFunc(later.Tumours, func(other report.Tumour) bool { return other.ICDO == t.ICDO })
	})
}

// goesFurther reports whether later is the same coder's work as earlier, at a later stage.
func goesFurther(later, earlier report.Report) bool {
	return later.Coder == earlier.Coder && earlier.Status != report.Final && includes(later, earlier) &&
		(later.Status == report.Final || !includes(earlier, later))
}

// addsNothing reports whether a coded row agrees with the stored report, or is an earlier stage of the same work.
func addsNothing(row, stored report.Report) bool {
	if row.Coder != "" && goesFurther(stored, row) {
		return true
	}
	sameTumours := slices.EqualFunc(row.Tumours, stored.Tumours, func(a, b report.Tumour) bool { return a.ICDO == b.ICDO })
	// Another coder's finalising, holding or rejecting is news to a report that is still open.
	news := row.Coder != "" && stored.Status != report.Final &&
		(row.Status != stored.Status && row.Status != report.InProgress || !includes(stored, row))
	return slices.Equal(row.Codes, stored.Codes) && (row.Underlying == "" || row.Underlying == stored.Underlying) &&
		(len(row.Tumours) == 0 || sameTumours) && !news
}

// withDetails keeps what is known of a report where a row says nothing.
func withDetails(row, stored report.Report) report.Report {
	row.Date, row.Patient = cmp.Or(row.Date, stored.Date), cmp.Or(row.Patient, stored.Patient)
	row.Sex, row.Age = cmp.Or(row.Sex, stored.Sex), cmp.Or(row.Age, stored.Age)
	return row
}

// reopenedOn gives a coded report new text. Its codes stay, for a coder to look at again.
func reopenedOn(r report.Report, text string) report.Report {
	r.Coding = r.Clone()
	report.Diff(r.Text, text).Move(r.Evidence)
	if r.Text = text; r.Status == report.Final {
		r.Status = report.InProgress
	}
	return r
}
