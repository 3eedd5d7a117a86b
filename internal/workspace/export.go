package workspace

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"unicode/utf8"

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
	// Encrypt makes it an age file, which opens with Passphrase.
	Encrypt    bool
	Passphrase string
}

// Check refuses options that cannot be meant.
func (o ExportOptions) Check() error {
	if (o.Encrypt || o.Passphrase != "") && utf8.RuneCountInString(o.Passphrase) < MinPassphrase {
		return fmt.Errorf("a passphrase needs at least %d characters", MinPassphrase)
	}
	return Period{From: o.From, To: o.To}.Check()
}

// EncryptedEnding follows the format's own in the name of an encrypted export.
const EncryptedEnding = ".age"

var codeSystems = map[codebook.Classification]string{
	codebook.ICD10CM: "http://hl7.org/fhir/sid/icd-10-cm",
	codebook.ICD10:   "http://hl7.org/fhir/sid/icd-10",
}

// Export writes reports with the codes that coders gave them, never with suggestions, and counts them.
// It writes the workspace as it was at the start, whatever coders do meanwhile.
func (w *Workspace) Export(ctx context.Context, out io.Writer, o ExportOptions, progress Progress) (written int, err error) {
	if err := o.Check(); err != nil {
		return 0, err
	}
	var start uint64
	var last report.Key
	if err := w.store.View(func(tx *store.Tx) error {
		start, last = tx.Sequence(), tx.LastKey()
		return nil
	}); err != nil {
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
	err = safefile.Write(path, func(out io.Writer) error {
		written, err = w.Export(ctx, out, o, progress)
		return err
	})
	return written, err
}
