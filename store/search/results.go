package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	bleve "github.com/blevesearch/bleve/v2/search"
	"github.com/blevesearch/bleve/v2/search/collector"
	"github.com/blevesearch/bleve/v2/search/query"
	index "github.com/blevesearch/bleve_index_api"

	"icdesk/internal/report"
)

// Results is one page of the reports that a query found.
type Results struct {
	Total int // on all pages
	Hits  []Hit
}

// Hit is a report that was found, with the words of its text that matched, in text order.
type Hit struct {
	Key   report.Key
	Words []report.Span
}

// Search finds reports: the best match first, then the latest by date and by arrival.
func (r *Reports) Search(ctx context.Context, q Query) (results Results, err error) {
	err = r.read(q.Text, func(reader index.IndexReader, text query.Query) error {
		results, err = searchPage(ctx, reader, text, q)
		return err
	})
	return results, err
}

// Matching returns every report that a Query's Text finds, in no order.
func (r *Reports) Matching(ctx context.Context, words string) (keys []report.Key, err error) {
	err = r.read(words, func(reader index.IndexReader, text query.Query) error {
		searcher, err := filtered(text, nil).Searcher(ctx, reader, nil, bleve.SearcherOptions{Score: "none"})
		if err != nil {
			return err
		}
		defer searcher.Close()
		state := &bleve.SearchContext{DocumentMatchPool: bleve.NewDocumentMatchPool(searcher.DocumentMatchPoolSize()+1, 0), IndexReader: reader}
		for {
			match, err := searcher.Next(state)
			if err := cmp.Or(err, ctx.Err()); err != nil || match == nil {
				return err
			}
			id, err := reader.ExternalID(match.IndexInternalID)
			if err != nil {
				return err
			}
			keys = append(keys, keyOf(id))
			state.DocumentMatchPool.Put(match)
		}
	})
	return keys, err
}

// read hands use the index as it is now, and the query for some words; nil for none.
func (r *Reports) read(words string, use func(index.IndexReader, query.Query) error) error {
	text, err := r.textQuery(words)
	if err != nil {
		return err
	}
	r.closing.RLock()
	defer r.closing.RUnlock()
	if r.index == nil {
		return errClosed
	}
	reader, err := r.index.Reader()
	if err == nil {
		defer reader.Close()
		err = use(reader, text)
	}
	if err != nil {
		return fmt.Errorf("cannot search the reports: %w", err)
	}
	return nil
}

func searchPage(ctx context.Context, reader index.IndexReader, text query.Query, q Query) (Results, error) {
	order := bleve.SortOrder{&bleve.SortField{Field: orderField, Desc: true, Type: bleve.SortFieldAsString}}
	options := bleve.SearcherOptions{Score: "none"}
	if text != nil {
		order, options = append(bleve.SortOrder{&bleve.SortScore{Desc: true}}, order...), bleve.SearcherOptions{}
	}
	page := collector.NewTopNCollector(cmp.Or(max(q.Limit, 0), DefaultLimit), max(q.Offset, 0), order)
	if err := collect(ctx, reader, filtered(text, q.filters()), options, page); err != nil {
		return Results{}, err
	}
	words, err := matchedWords(ctx, reader, text, page.Results())
	if err != nil {
		return Results{}, err
	}
	results := Results{Total: int(page.Total())}
	for _, match := range page.Results() {
		results.Hits = append(results.Hits, Hit{Key: keyOf(match.ID), Words: words[match.ID]})
	}
	return results, nil
}

// filtered narrows the text's matches without changing their scores.
func filtered(text query.Query, filters []query.Query) query.Query {
	switch {
	case text == nil && len(filters) == 0:
		return query.NewMatchAllQuery()
	case text == nil:
		return query.NewConjunctionQuery(filters)
	case len(filters) == 0:
		return text
	}
	both := query.NewBooleanQuery([]query.Query{text}, nil, nil)
	both.AddFilter(query.NewConjunctionQuery(filters))
	return both
}

// matchedWords searches again within one page, since reading the offsets of every match is slow.
func matchedWords(ctx context.Context, reader index.IndexReader, text query.Query, page bleve.DocumentMatchCollection) (map[string][]report.Span, error) {
	if text == nil || len(page) == 0 {
		return nil, nil
	}
	ids := make([]string, len(page))
	for i, match := range page {
		ids[i] = match.ID
	}
	onPage := query.NewConjunctionQuery([]query.Query{query.NewDocIDQuery(ids), text})
	located := collector.NewTopNCollector(len(ids), 0, bleve.SortOrder{&bleve.SortScore{}})
	if err := collect(ctx, reader, onPage, bleve.SearcherOptions{IncludeTermVectors: true}, located); err != nil {
		return nil, err
	}
	words := map[string][]report.Span{}
	for _, match := range located.Results() {
		var spans []report.Span
		for _, places := range match.Locations[textField] {
			for _, place := range places {
				spans = append(spans, report.Span{Start: int(place.Start), End: int(place.End)})
			}
		}
		slices.SortFunc(spans, func(a, b report.Span) int { return a.Start - b.Start })
		words[match.ID] = slices.Compact(spans)
	}
	return words, nil
}

func collect(ctx context.Context, reader index.IndexReader, q query.Query, options bleve.SearcherOptions, into *collector.TopNCollector) error {
	searcher, err := q.Searcher(ctx, reader, nil, options) // every query names its field, so needs no mapping
	if err != nil {
		return err
	}
	defer searcher.Close()
	return into.Collect(ctx, searcher, reader)
}
