package gui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func atRegistry(t *testing.T, settings workspace.Settings, file, content, first string) *session {
	dir := t.TempDir()
	w, err := workspace.Create(dir, settings, workspace.Protection{NoEncryption: true}, "")
	must(t, err)
	must(t, w.Close())
	s := newSession(t)
	s.start(Options{Dir: dir})
	s.until("the desk", func() bool { return s.desk != nil })
	s.drop(file, content)
	s.sees("Import finished")
	s.tap("Close")
	s.on(first)
	return s
}

func TestCertificatesByKeyboard(t *testing.T) {
	s := atRegistry(t, workspace.Settings{Profile: workspace.CertificateProfile, Classification: codebook.ICD10}, "deaths.csv",
		"id,date,Ia,Ib,II\nD1,2026-01-04,Pneumonia,Carcinoma of lung,Asthma\nD2,2026-01-05,Stroke,,Asthma\nD3,2026-02-01,Carcinoma of stomach,,\nD4,2026-02-02,Zorbic crisis,,\n", "D1")
	d := s.desk
	s.sees("General principle")
	s.run(finaliseCommand)
	s.sees("confirm the underlying cause first")
	s.press(fyne.KeyDown)
	s.press(fyne.KeyDown)
	s.write("C")
	s.write("34.1")
	s.press(fyne.KeyReturn)
	s.until("a new selection", func() bool { return d.certificate.sheet.Underlying == "C34.1" })
	s.press(fyne.KeyReturn)
	s.run(finaliseCommand)
	s.on("D2")
	if r, _ := d.workspace.Report(1); r.Status != report.Final || r.Underlying != "C34.1" || len(r.Codes) != 3 {
		t.Fatalf("%+v", r.Coding)
	}
	s.press(fyne.KeyEnd)
	s.press(fyne.KeySpace)
	s.sees("The confirmed cause is J45.9. ICDesk would select I64")

	s.run("Mortality statistics")
	s.sees("All causes")
	s.tap("Batch coding…")
	s.window.Canvas().Focused().(*field).SetText("60")
	s.press(fyne.KeyReturn)
	s.sees("1 given a machine-only underlying cause, 1 left in the queue")
	s.tap("Close")
	s.sees("Malignant neoplasm of stomach")
	s.tap("Export…")
	path := filepath.Join(t.TempDir(), "m.csv")
	s.window.Canvas().Focused().(*field).SetText(path)
	s.press(fyne.KeyReturn)
	s.sees("was exported")
	s.tap("Close")
	if saved, _ := os.ReadFile(path); !strings.Contains(string(saved), "C16,Malignant neoplasm of stomach,machine only,1") {
		t.Errorf("exported:\n%s", saved)
	}
	s.tap("Desk")
	d.open(3)
	s.sees("Machine only, not confirmed")

	s.run("New report")
	s.sees("No lines yet")
	s.write("Cirrhosis")
	s.sees("K74.6")
	if text := d.text.editor.Content(); !strings.HasPrefix(text, "Ia) Cirrhosis\nIb) ") {
		t.Errorf("the new certificate reads %q", text)
	}
}

func TestTumoursByKeyboard(t *testing.T) {
	s := atRegistry(t, workspace.Settings{}, "p.jsonl", `{"id":"P","text":"Invasive ductal carcinoma of the left breast. Adenocarcinoma of the sigmoid colon."}`, "P")
	d := s.desk
	s.sees("C50.9 left · 8500/3 malignant")
	s.run("Certificate's lines, or tumours")
	s.sees("Not confirmed")
	s.write(" ")
	s.write("upper outer")
	s.sees("is coded C50.412")
	s.press(fyne.KeyReturn)
	s.sees("Read as C50.9 left")
	s.press(fyne.KeyDown)
	s.press(fyne.KeyReturn)
	s.until("both codes", func() bool { return slices.Equal(d.report.Codes, []report.Code{"C50.412", "C18.7"}) })
	s.run(undoCommand)
	s.until("one tumour", func() bool { return len(d.report.Tumours) == 1 })

	s.drop("icdo.tsv", "morphology\tterm\n8140/3\tGlandular carcinoma\n")
	s.sees("ICD-O terms")
	s.tap("Close")
	s.sees("8140/3 · malignant · Glandular carcinoma")
}
