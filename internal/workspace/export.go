package workspace

import (
	"context"
	"io"

	"icdesk/internal/codebook"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/internal/safefile"
	"icdesk/store"
)

// ExportOptions say which reports to write, and how.
type ExportOptions struct {
	Filter
	Format      exchange.Format
	WithoutText bool
}

var codeSystems = map[codebook.Classification]string{
	codebook.ICD10CM: "http://hl7.org/fhir/sid/icd-10-cm",
	codebook.ICD10:   "http://hl7.org/fhir/sid/icd-10",
}

// Export writes reports with the codes that coders gave them, never with suggestions, and counts them.
func (w *Workspace) Export(ctx context.Context, out io.Writer, o ExportOptions, progress Progress) (written int, err error) {
	err = w.store.View(func(tx *store.Tx) error {
		last := float64(tx.LastKey())
		reports := func(yield func(report.Report, error) bool) {
			for r, err := range tx.Reports(1) {
				if err == nil {
					err = ctx.Err()
				}
				if r.Key%batchReports == 0 {
					progress(float64(r.Key) / last)
				}
				if err == nil && !o.picks(r.Summary()) {
					continue
				}
				if written++; !yield(r, err) || err != nil {
					return
				}
			}
		}
		return exchange.Write(out, o.Format, reports, exchange.WriteOptions{
			WithoutText: o.WithoutText, Title: w.Title, CodeSystem: codeSystems[w.settings.Classification],
			Certificates: w.HoldsCertificates(), Tumours: w.HoldsTumours(),
		})
	})
	return written, err
}

// ExportFile exports to a file that only its owner can read, whole or not at all.
func (w *Workspace) ExportFile(ctx context.Context, path string, o ExportOptions, progress Progress) (written int, err error) {
	err = safefile.Write(path, func(out io.Writer) error {
		written, err = w.Export(ctx, out, o, progress)
		return err
	})
	return written, err
}
