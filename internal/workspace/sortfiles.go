package workspace

import (
	"context"

	"icdesk/internal/codebook/publisher"
	"icdesk/internal/exchange"
)

// SortedFiles are files by what they hold.
type SortedFiles struct {
	CodeBooks, Reports []string
	Either             []string // tables that only the coder can tell
}

// SortFiles tells code books from reports by their content. It changes nothing.
func (w *Workspace) SortFiles(ctx context.Context, paths []string) (SortedFiles, error) {
	var sorted SortedFiles
	for _, path := range paths {
		pile := &sorted.Reports
		switch publisher.Sniff(ctx, path, publisher.Options{Classification: w.settings.Classification}) {
		case publisher.Published:
			pile = &sorted.CodeBooks
		case publisher.LikeList:
			if pile = &sorted.CodeBooks; w.readsAsReports(path) {
				pile = &sorted.Either
			}
		case publisher.BrokenList:
			if !w.readsAsReports(path) {
				pile = &sorted.Either
			}
		}
		if _, isTerms := w.readTermTable(ctx, path, ""); isTerms && !w.readsAsReports(path) {
			pile = &sorted.CodeBooks
		}
		*pile = append(*pile, path)
	}
	return sorted, ctx.Err()
}

func (w *Workspace) readsAsReports(path string) bool {
	for _, err := range exchange.Read(path, exchange.Options{IgnoreCodes: true, Certificates: w.HoldsCertificates()}) {
		return err == nil
	}
	return false
}
