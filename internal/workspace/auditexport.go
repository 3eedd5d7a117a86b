package workspace

import (
	"bufio"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"icdesk/internal/safefile"
	"icdesk/internal/table"
	"icdesk/store"
)

// AuditFormat is a way to write the audit trail.
type AuditFormat string

// The formats, named as their files end.
const (
	AuditCSV   AuditFormat = "csv"
	AuditJSONL AuditFormat = "jsonl"
)

// ExportAudit writes the entries that a filter picks, oldest first, with all their values. That is itself recorded.
func (w *Workspace) ExportAudit(ctx context.Context, to io.Writer, format AuditFormat, f AuditFilter) (written int, err error) {
	if err := f.Check(); err != nil {
		return 0, err
	}
	if err := w.record(w.entry(AuditExported)); err != nil {
		return 0, err
	}
	out := bufio.NewWriter(to) // keeps its first error for Flush
	write := func(line AuditLine) error { return json.NewEncoder(out).Encode(line) }
	if format == AuditCSV {
		_, _ = out.WriteString("\uFEFFnumber,time,coder,action,undoes,reports,code,effect,note,before,after,edit,blanked,hash\n")
		table := csv.NewWriter(out) // shares out's buffer
		write = func(line AuditLine) error { return table.Write(line.cells()) }
	}
	err = w.store.View(func(tx *store.Tx) error {
		for entry, err := range tx.Entries(0) {
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			if !f.picks(entry) {
				continue
			}
			line, err := auditLine(tx, entry, math.MaxInt)
			if err == nil {
				err = write(line)
			}
			if written++; err != nil {
				return err
			}
		}
		return nil
	})
	return written, errors.Join(err, out.Flush())
}

func (l AuditLine) cells() []string {
	var undoes, blanked string
	if l.Undoes != 0 {
		undoes = strconv.FormatUint(l.Undoes, 10)
	}
	if l.Blanked {
		blanked = "yes"
	}
	cells := []string{
		strconv.FormatUint(l.Number, 10), l.Time.Format(time.RFC3339), l.Coder, string(l.Action), undoes, l.Subject(), string(l.Code),
		l.Effect, l.Note, jsonCell(l.Before), jsonCell(l.After), jsonCell(l.Edit), blanked, l.Hash,
	}
	for i, cell := range cells {
		cells[i] = table.SafeCell(cell)
	}
	return cells
}

func jsonCell[T any](value *T) string {
	if value == nil {
		return ""
	}
	encoded, _ := json.Marshal(value) // it was read from JSON
	return string(encoded)
}

// ExportAuditFile exports to a private file, whole or not at all, in the format that its name ends in.
func (w *Workspace) ExportAuditFile(ctx context.Context, path string, f AuditFilter) (written int, err error) {
	format := AuditFormat(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	if format != AuditCSV && format != AuditJSONL {
		return 0, fmt.Errorf("%s: end the file's name in .csv or .jsonl", filepath.Base(path))
	}
	err = safefile.Write(path, func(out io.Writer) error {
		written, err = w.ExportAudit(ctx, out, format, f)
		return err
	})
	return written, err
}
