package workspace

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"

	"icdesk/internal/codebook"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/internal/safefile"
)

// ExportOptions say which reports to write, and how.
type ExportOptions struct {
	Filter
	Format      exchange.Format
	WithoutText bool
	// Encrypt makes it an age file, which opens with Passphrase.
	Encrypt    bool
	Passphrase string
}

// Check refuses options that cannot be meant.
func (o ExportOptions) Check() error {
	if err := checkNewPassphrase(o.Passphrase); err != nil && (o.Encrypt || o.Passphrase != "") {
		return err
	}
	return Period{From: o.From, To: o.To}.Check()
}

// EncryptedEnding follows the format's own in the name of an encrypted export.
const EncryptedEnding = exchange.EncryptedEnding

var codeSystems = map[codebook.Classification]string{
	codebook.ICD10CM: "http://hl7.org/fhir/sid/icd-10-cm",
	codebook.ICD10:   "http://hl7.org/fhir/sid/icd-10",
}

// Export writes reports with the codes that coders gave them, never with suggestions, and counts them.
// It writes the workspace as it was at the start, whatever coders do meanwhile.
func (w *Workspace) Export(ctx context.Context, out io.Writer, o ExportOptions, progress Progress) (written int, err error) {
	return w.export(ctx, out, "standard output", o, progress)
}

func (w *Workspace) export(ctx context.Context, out io.Writer, name string, o ExportOptions, progress Progress) (written int, err error) {
	if err := o.Check(); err != nil {
		return 0, err
	}
	start, last, err := w.recordExport(o.Filter, fmt.Sprintf("%s to %s", o.Format, name))
	if err != nil {
		return 0, err
	}
	reports := func(yield func(report.Report, error) bool) {
		written = 0 // a writer may read them twice
		for r, err := range w.store.ReportsAt(start) {
			if err = cmp.Or(err, ctx.Err()); err != nil {
				yield(r, err)
				return
			}
			if r.Key%batchReports == 0 {
				progress(float64(r.Key) / float64(last))
			}
			if !o.picks(r.Summary()) {
				continue
			}
			if written++; !yield(r, nil) {
				return
			}
		}
	}
	err = exchange.Write(out, o.Format, reports, exchange.WriteOptions{
		WithoutText: o.WithoutText, Title: w.Title, CodeSystem: codeSystems[w.settings.Classification],
		Certificates: w.HoldsCertificates(), Tumours: w.HoldsTumours(), Passphrase: o.Passphrase,
	})
	return written, err
}

// ExportFile exports to a file that only its owner can read, whole or not at all.
func (w *Workspace) ExportFile(ctx context.Context, path string, o ExportOptions, progress Progress) (written int, err error) {
	err = safefile.WriteUncached(path, func(out io.Writer) error {
		written, err = w.export(ctx, out, filepath.Base(path), o, progress)
		return err
	})
	return written, err
}
