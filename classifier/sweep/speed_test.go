package sweep

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"icdesk/classifier/analysis"
	"icdesk/classifier/knn"
	"icdesk/internal/report"
	"icdesk/internal/testkit"
)

// thesisSized is as many real reports as van Bodegom's larger set.
func thesisSized(b *testing.B) Data {
	lines, err := os.ReadFile(testkit.Data(b, "corpora/codiesp-en/train.jsonl"))
	d, in := Data{Language: analysis.English, Reports: make([]report.Report, 442)}, json.NewDecoder(bytes.NewReader(lines))
	for i := 0; i < len(d.Reports) && err == nil; i++ {
		var line struct {
			Text  string
			Codes []report.Code
		}
		err = in.Decode(&line)
		d.Reports[i].Text, d.Reports[i].Codes = line.Text, line.Codes
	}
	if err != nil {
		b.Fatal(err)
	}
	return d
}

func BenchmarkBodegom(b *testing.B) {
	d := thesisSized(b)
	codes := Target{Labels: func(codes []report.Code) []report.Code { return codes }}
	for b.Loop() {
		if _, err := Bodegom(b.Context(), d, knn.Bodegom{}, []Target{codes}, func(float64) {}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkKleverwal(b *testing.B) {
	d := thesisSized(b)
	for b.Loop() {
		if _, err := Kleverwal(b.Context(), d, func(float64) {}); err != nil {
			b.Fatal(err)
		}
	}
}
