package publisher

import (
	"testing"

	"icdesk/internal/codebook"
)

// fuzzRead checks that whatever is accepted has its codes in order and its links within their notes.
func fuzzRead(f *testing.F, c codebook.Classification, seed string) {
	f.Add(seed)
	f.Fuzz(func(t *testing.T, content string) {
		parts, _, _ := Read(t.Context(), []string{save(t, "file", content)}, Options{Classification: c})
		entries := Combine(parts).Entries
		for i, entry := range entries {
			if entry.Code == "" || i > 0 && entries[i-1].Code >= entry.Code {
				t.Fatalf("%q is out of order", entry.Code)
			}
			for _, note := range entry.Notes {
				linked(note)
			}
		}
	})
}

func FuzzOrder(f *testing.F)        { fuzzRead(f, cm, fixture("order_2024.txt")) }
func FuzzCodes(f *testing.F)        { fuzzRead(f, cm, fixture("codes.txt")) }
func FuzzTabular(f *testing.F)      { fuzzRead(f, cm, fixture("tabular.xml")) }
func FuzzIndex(f *testing.F)        { fuzzRead(f, cm, fixture("index.xml")) }
func FuzzClaML(f *testing.F)        { fuzzRead(f, who, fixture("claml.xml")) }
func FuzzOBO(f *testing.F)          { fuzzRead(f, who, fixture("terms.obo")) }
func FuzzDescriptions(f *testing.F) { fuzzRead(f, who, fixture("descriptions.txt")) }
func FuzzMap(f *testing.F)          { fuzzRead(f, who, fixture("map.txt")) }
func FuzzList(f *testing.F)         { fuzzRead(f, who, fixture("list.csv")) }
func FuzzZip(f *testing.F)          { fuzzRead(f, cm, zipped("codes.txt", fixture("codes.txt"))) }
