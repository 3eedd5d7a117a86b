package workspace

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"icdesk/internal/codebook"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/internal/testkit"
)

type codedText struct {
	ID    string        `json:"id"`
	Text  string        `json:"text"`
	Codes []report.Code `json:"codes"`
	Date  report.Date   `json:"date"`
}

// BenchmarkSecondLookFindsPlantedCodes swaps a code in one dev report of ten, and examines dev with train as further history.
func BenchmarkSecondLookFindsPlantedCodes(b *testing.B) {
	for name, settings := range map[string]Settings{
		"neiss":      {Profile: TriageProfile, Classification: codebook.None},
		"sinadef":    {Language: "es", Classification: codebook.ICD10},
		"rumedtop3":  {Language: "ru", Classification: codebook.ICD10},
		"codiesp-en": {},
	} {
		b.Run(name, func(b *testing.B) {
			const examinedDay = "2026-02-02"
			history, examined := readSplit(b, name, "train", "2026-01-01"), readSplit(b, name, "dev", examinedDay)
			planted := plantWrongCodes(examined, history)
			w := workspaceOf(b, settings, slices.Concat(history, examined))
			var look SecondLook
			for b.Loop() {
				var err error
				if look, err = w.SecondLook(b.Context(), Period{From: examinedDay}, func(float64) {}); err != nil {
					b.Fatal(err)
				}
			}
			var found, foundFirst float64
			for rank, d := range look.Doubts {
				if planted[d.Report.ID] {
					if found++; rank < len(planted) {
						foundFirst++
					}
				}
			}
			b.ReportMetric(float64(len(planted)), "planted")
			b.ReportMetric(found, "found")
			b.ReportMetric(foundFirst, "found-at-the-top")
			b.ReportMetric(float64(look.Examined-len(planted)), "untouched")
			b.ReportMetric(float64(len(look.Doubts))-found, "false-alarms")
		})
	}
}

func readSplit(b *testing.B, corpus, split string, day report.Date) (all []codedText) {
	content, err := os.ReadFile(testkit.Data(b, filepath.Join("corpora", corpus, split+".jsonl")))
	if err != nil {
		b.Fatal(err)
	}
	for line := range strings.Lines(string(content)) {
		var r codedText
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			b.Fatal(err)
		}
		if r.Date = day; len(r.Codes) > 0 {
			all = append(all, r)
		}
	}
	return all
}

// plantWrongCodes draws the wrong codes from the history, so that they are as common as right ones.
func plantWrongCodes(reports, history []codedText) map[string]bool {
	random, planted := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for _, at := range random.Perm(len(reports))[:len(reports)/10] {
		for r := reports[at]; !planted[r.ID]; {
			others := history[random.IntN(len(history))].Codes
			if wrong := others[random.IntN(len(others))]; !slices.Contains(r.Codes, wrong) {
				r.Codes[random.IntN(len(r.Codes))], planted[r.ID] = wrong, true
			}
		}
	}
	return planted
}

func workspaceOf(b *testing.B, settings Settings, reports []codedText) *Workspace {
	var lines []byte
	for _, r := range reports {
		line, _ := json.Marshal(r)
		lines = append(append(lines, line...), '\n')
	}
	path := filepath.Join(b.TempDir(), "reports.jsonl")
	if err := os.WriteFile(path, lines, 0o600); err != nil {
		b.Fatal(err)
	}
	w, err := Create(filepath.Join(b.TempDir(), "w"), settings, Protection{NoEncryption: true}, "coder")
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = w.Close() })
	if _, err := w.Import(b.Context(), []string{path}, exchange.Options{}, func(float64) {}); err != nil {
		b.Fatal(err)
	}
	return w
}
