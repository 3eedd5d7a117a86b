package workspace

import (
	"fmt"
	"slices"
	"time"

	"icdesk/store"
)

// importsDocument has import n at n-1.
const importsDocument store.Document[[]loggedImport] = "imports"

// loggedImport finds an import's entries in the audit trail.
type loggedImport struct {
	Runs   []entryRun `json:"runs"`
	Undone bool       `json:"undone,omitempty"`
}

type entryRun struct {
	After uint64 `json:"after"`
	Last  uint64 `json:"last"`
}

// logImport puts the entries since start down to an import, which is a new one if number is 0.
func logImport(tx *store.Tx, number int, start uint64) (int, error) {
	imports, err := importsDocument.Load(tx)
	if err != nil {
		return 0, err
	}
	if number == 0 {
		imports = append(imports, loggedImport{})
		number = len(imports)
	}
	runs := &imports[number-1].Runs
	if last := len(*runs) - 1; last >= 0 && (*runs)[last].Last == start {
		(*runs)[last].Last = tx.Sequence()
	} else {
		*runs = append(*runs, entryRun{start, tx.Sequence()})
	}
	return number, importsDocument.Save(tx, imports)
}

func (l loggedImport) each(tx *store.Tx, visit func(store.Entry)) error {
	for _, run := range l.Runs {
		for entry, err := range tx.Entries(run.After) {
			if err != nil {
				return err
			}
			if visit(entry); entry.Sequence == run.Last {
				break
			}
		}
	}
	return nil
}

// PastImport describes an import that can be undone.
type PastImport struct {
	Number         int
	Time           time.Time
	Coder          string
	Files          []string
	Added, Changed int
}

func (p PastImport) String() string {
	files := "files"
	if len(p.Files) > 0 {
		files = p.Files[0]
	}
	if more := len(p.Files) - 1; more > 0 {
		files += fmt.Sprintf(" and %d more", more)
	}
	return fmt.Sprintf("%s, by %s on %s: %d added, %d changed", files, p.Coder, p.Time.Local().Format("2006-01-02 15:04"), p.Added, p.Changed)
}

// Imports returns the latest imports that have not been undone, newest first.
func (w *Workspace) Imports(limit int) (past []PastImport, err error) {
	err = w.store.View(func(tx *store.Tx) error {
		imports, err := importsDocument.Load(tx)
		for i := len(imports) - 1; i >= 0 && len(past) < limit && err == nil; i-- {
			if imports[i].Undone {
				continue
			}
			p := PastImport{Number: i + 1}
			err = imports[i].each(tx, func(e store.Entry) {
				if p.Time, p.Coder, p.Added = e.Time, e.Coder, p.Added+e.Added; e.Added == 0 {
					p.Changed++
				}
				if e.Note != "" && !slices.Contains(p.Files, e.Note) {
					p.Files = append(p.Files, e.Note)
				}
			})
			past = append(past, p)
		}
		return err
	})
	return past, err
}
