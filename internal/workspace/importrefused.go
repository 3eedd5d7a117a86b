package workspace

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"icdesk/internal/exchange"
	"icdesk/internal/safefile"
)

// RefusedEnding is the ending that suits the file of SaveRefused.
func (r ImportResult) RefusedEnding() string {
	if len(r.Refused) == 0 {
		return ""
	}
	return r.Refused[0].original.Ending()
}

// SaveRefused writes the refused rows, each with its reason, as a file to correct and import again, which only its
// owner can read. Rows of another layout go to new files beside it. It returns the paths that it wrote.
func (r ImportResult) SaveRefused(path string) (written []string, err error) {
	var files [][]exchange.RefusedRow
	for _, refusal := range r.Refused {
		at := slices.IndexFunc(files, func(rows []exchange.RefusedRow) bool { return rows[0].Alike(refusal.original) })
		if at < 0 {
			at, files = len(files), append(files, nil)
		}
		files[at] = append(files[at], exchange.RefusedRow{Original: refusal.original, Reason: refusal.String()})
	}
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	for i, rows := range files {
		for n := 2; i > 0 && exists(path); n++ {
			path = fmt.Sprintf("%s-%d%s", stem, n, rows[0].Ending())
		}
		if err := safefile.Write(path, func(out io.Writer) error { return exchange.WriteRefused(out, rows) }); err != nil {
			return written, err
		}
		written = append(written, path)
	}
	return written, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
