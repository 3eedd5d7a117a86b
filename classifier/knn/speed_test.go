package knn

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/analyzer/custom"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/whitespace"
	"github.com/blevesearch/bleve/v2/index/scorch"

	"icdesk/classifier/analysis"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/internal/testkit"
)

// BenchmarkNeighbours finds 50 neighbours here, and by an OR query in a bleve index of the same terms.
func BenchmarkNeighbours(b *testing.B) {
	const wanted, batchSize = 50, 5000
	archive, queries := testkit.FromBench(b, "ARCHIVE"), testkit.FromBench(b, "QUERIES")
	must := func(err error) {
		if b.Helper(); err != nil {
			b.Fatal(err)
		}
	}
	eachBag := func(path string, use func(Bag)) {
		for row, err := range exchange.Read(path, exchange.Options{}) {
			must(err)
			use(BagOf(analysis.For("en").Analyze(row.Report.Text).Tokens))
		}
	}

	mapping, field := bleve.NewIndexMapping(), bleve.NewTextFieldMapping()
	field.Store, field.IncludeTermVectors, field.IncludeInAll, field.DocValues = false, false, false, false
	must(mapping.AddCustomAnalyzer("terms", map[string]any{"type": custom.Name, "tokenizer": whitespace.Name}))
	mapping.DefaultAnalyzer, mapping.DefaultField = "terms", "text"
	mapping.DefaultMapping.AddFieldMappingsAt("text", field)
	peer, err := bleve.New(b.TempDir(), mapping)
	must(err)
	defer peer.Close()
	ix, batch := New(), peer.NewBatch()
	eachBag(archive, func(bag Bag) {
		ix.Learn(report.Key(ix.Len()+1), bag, nil)
		var text strings.Builder
		for _, entry := range bag {
			text.WriteString(strings.Repeat(spell(entry.Term)+" ", entry.Count))
		}
		if must(batch.Index(strconv.Itoa(ix.Len()), map[string]string{"text": text.String()})); batch.Size() == batchSize {
			must(peer.Batch(batch))
			batch.Reset()
		}
	})
	must(peer.Batch(batch))
	segments, err := peer.Advanced()
	must(err)
	must(segments.(*scorch.Scorch).ForceMerge(b.Context(), nil))

	times := testkit.Timings{}
	for b.Loop() {
		eachBag(queries, func(bag Bag) {
			anyTerm := bleve.NewDisjunctionQuery()
			for _, term := range termsRead(ix, bag) {
				anyTerm.AddQuery(bleve.NewTermQuery(spell(term)))
			}
			var own []Neighbour
			var found *bleve.SearchResult
			times.Time("nearest", func() { own = ix.Nearest(bag, wanted, 0) })
			times.Time("bleve", func() { found, err = peer.Search(bleve.NewSearchRequestOptions(anyTerm, wanted, 0, false)) })
			if must(err); len(own) == 0 || len(own) != len(found.Hits) {
				b.Fatalf("found %d neighbours, and bleve %d", len(own), len(found.Hits))
			}
		})
	}
	times.Report(b)
}

func spell(term analysis.Term) string { return strconv.FormatUint(uint64(term), 36) }

// termsRead spares bleve the commonest terms, which Nearest does not read either.
func termsRead(ix *Index, bag Bag) (terms []analysis.Term) {
	reports := func(entry BagEntry) int { return len(*cmp.Or(ix.postings[entry.Term], new([]posting))) }
	read := 0
	for _, entry := range slices.SortedStableFunc(slices.Values(bag), func(a, b BagEntry) int { return reports(a) - reports(b) }) {
		if read += reports(entry); read <= ix.budget {
			terms = append(terms, entry.Term)
		}
	}
	return terms
}
