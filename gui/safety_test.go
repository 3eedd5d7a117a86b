package gui

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func (s *session) viewed() (ids []string) {
	s.settle()
	lines, err := s.desk.workspace.Audit(context.Background(), workspace.AuditFilter{Action: workspace.Viewed}, 100)
	must(s.t, err)
	for _, l := range lines {
		ids = append(ids, l.Reports...)
	}
	return ids
}

func TestViewsOfOtherReportsAreRecorded(t *testing.T) {
	s := atFixture(t)
	if ids := s.viewed(); !slices.Contains(ids, "H1") || slices.Contains(ids, "Q1") || slices.Contains(ids, "Q2") {
		t.Errorf("beside Q1, %v were viewed", ids)
	}
	s.run("Search the archive")
	s.write("droop")
	s.sees("1 to 1 of 1")
	if ids := s.viewed(); !slices.Contains(ids, "Q2") {
		t.Errorf("after a search, %v were viewed", ids)
	}
}

func TestTheAuditTrailIsFilteredAndExported(t *testing.T) {
	s := atFixture(t)
	s.addCode("R11.0")
	s.run("Audit trail")
	s.sees("The trail is intact")
	a := subscreenOf(s.desk, newAuditScreen)
	s.until("the actions", func() bool { return len(a.actions) > 0 })
	a.action.SetSelected("Accept")
	s.sees("Codes\nBefore: No codes\nAfter: R11.0")
	s.until("one entry", func() bool { return !a.busy && len(a.lines) == 1 })
	path := filepath.Join(t.TempDir(), "audit.csv")
	s.tap("Export…")
	s.fill(path)
	s.sees("1 line in")
	s.tap("Close")
	if written, _ := os.ReadFile(path); !strings.Contains(string(written), "tester,accept,,Q1,R11.0") {
		t.Errorf("exported %s", written)
	}
	a.id.SetText("Q9")
	s.sees(`no report with the id "Q9"`)
}

func TestALongAuditTrailIsReadAsItIsScrolled(t *testing.T) {
	s := atFixture(t)
	for i := range auditPage {
		_, err := s.desk.workspace.SaveText(5, fmt.Sprint("Version ", i))
		must(t, err)
	}
	s.run("Audit trail")
	s.sees("scroll for more")
	s.press(fyne.KeyEnd)
	a := subscreenOf(s.desk, newAuditScreen)
	s.until("the rest", func() bool { return len(a.lines) > auditPage })
	if a.list.current != auditPage-1 {
		t.Errorf("the selection jumped to %d", a.list.current)
	}
	s.press(fyne.KeyEnd)
	s.sees("Create by")
}

func TestABackupIsRestoredWithTheRecoveryKey(t *testing.T) {
	s, key := atVault(t)
	s.addCode("R11.0")
	file, taken := filepath.Join(t.TempDir(), "ward.icdesk-backup"), s.desk.workspace.Dir()
	s.run("Back up now…")
	s.fill(file)
	s.sees("The backup is made")
	s.tap("Close")
	s.run("Close workspace")
	s.sees("Recent workspaces")
	s.tap(restoreLabel)
	dir := filepath.Join(t.TempDir(), "again")
	s.fill(file, dir, "")
	s.sees("needs a passphrase")
	s.fill(file, taken, secret)
	s.sees("already holds a workspace")
	s.tick("Forgot")
	s.fill(file, dir, key, "the second one", "the second one")
	s.sees("Restored to")
	if s.on("Q1"); !slices.Equal(s.desk.report.Codes, []report.Code{"R11.0"}) {
		t.Errorf("restored %v", s.desk.report.Codes)
	}
}

func TestADamagedStoreLeadsToItsAutomaticBackup(t *testing.T) {
	s := atFixture(t)
	dir, drive := s.desk.workspace.Dir(), t.TempDir()
	s.run("Automatic backups…")
	s.sees("choose another drive")
	s.fill(drive)
	s.sees("Keep in the workspace")
	s.tap("Close")
	s.run("Verify the workspace")
	s.sees("The workspace is sound. Reports: 6.")
	s.tap("Close")

	stores, _ := filepath.Glob(filepath.Join(dir, "*.db"))
	s.settle()
	s.run("Close workspace")
	s.sees("Recent workspaces")
	s.settle()
	must(t, os.Truncate(stores[0], 9000))
	s.open(dir, "")
	s.sees("store is damaged")
	s.tap("Restore its backup")
	s.sees("newest automatic backup")
	s.tap("Restore")
	s.on("Q1")
}

func TestANewerFormatIsNotCalledDamaged(t *testing.T) {
	s := newSession(t)
	s.showWelcome(&openFailure{"ward", workspace.ErrNewerFormat})
	if shown := s.screenText(); !strings.Contains(shown, "written by a newer ICDesk") || strings.Contains(shown, "Restore its backup") {
		t.Errorf("the window shows:\n%s", shown)
	}
}

func TestErasingNeedsAReasonAndLeavesNothingOnScreen(t *testing.T) {
	s := atFixture(t)
	s.run("Search the archive")
	s.sees("1 to 6 of 6")
	s.tap("Desk")
	s.run("Erase this report…")
	s.sees("This cannot be undone")
	s.tap("Erase")
	s.window.Canvas().Focused().(*dropdown).SetSelectedIndex(0) // the dialog is still there
	s.tap("Erase")
	s.on("Q2")
	s.run("Search the archive")
	if shown := s.screenText(); strings.Contains(shown, "Q1") {
		t.Errorf("the search shows:\n%s", shown)
	}
	s.sees("1 to 5 of 5")
	s.run("Audit trail")
	s.sees("the patient asked for it")
	s.sees("removed report 4")
}

// Run with -race, as `make race` does.
func TestEverythingAtOnce(t *testing.T) {
	s, _ := atVault(t)
	d := s.desk
	var history strings.Builder
	for i := range 150 {
		fmt.Fprintf(&history, `{"id":"M%d","text":"Cough and fever for %d days. Pneumonia.","codes":["J18.9"]}`+"\n", i, i)
	}
	path, imported := s.save("more.jsonl", history.String()), false
	d.tasks.running.Go(func() { // beside the worker, so that it and its refit overlap the decisions
		_, err := d.workspace.Import(d.tasks.ctx, []string{path}, exchange.Options{}, func(float64) {})
		if err == nil {
			err = d.workspace.Settle(d.tasks.ctx, func(float64) {})
		}
		d.post(func() {
			must(t, err)
			d.reloadReports()
			imported = true
		})
	})
	rounds := 0
	for ; !imported || rounds < 8; rounds++ {
		s.on("Q1")
		s.typeInReport("Zebra ")
		d.accept("R11.0")
		d.reject("R11.0")
		s.settle()
	}
	d.importFiles([]string{s.save("last.txt", "Chest pain.")}, exchange.Options{})
	s.run(lockCommand)
	s.unlockAs("tester")
	s.sees("Import finished")
	if got := strings.Count(s.storedText(), "Zebra"); got != rounds {
		t.Errorf("%d of %d words are stored", got, rounds)
	}
}
