package exchange

import (
	"crypto/sha256"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"icdesk/internal/table"
)

// Read streams the reports in a file, whose format it tells from the content, or in all the files of
// a folder. An error means that the file as a whole cannot be read, and ends the sequence; in a
// folder, such a file is a refused row. Faults of encoding, columns, quoting and a table's date order
// come before any row.
func Read(path string, o Options) iter.Seq2[Row, error] {
	return rowsOf(o, func(emit func(Row) bool) error {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return readFolder(path, o, emit)
		}
		file, err := open(path, filepath.Base(path), o)
		if err != nil {
			return err
		}
		defer file.Close()
		return newSource(file, o, newSurvey(), emit).surveyAndRead()
	})
}

// open gives a file the name that messages call it by, and decrypts it if need be.
func open(path, name string, o Options) (*table.File, error) {
	file, err := table.Open(path, o.codePage())
	if err != nil {
		return nil, err
	}
	if file.Name = name; file.IsEncrypted() {
		if err := file.Decrypt(o.Passphrase); err != nil {
			file.Close()
			return nil, err
		}
	}
	return file, nil
}

func (s source) surveyAndRead() error {
	if s.kind.isMessages() {
		first, second := s.options.Progress.passes()
		if err := s.takeSurvey(first); err != nil {
			return err
		}
		s.options.Progress = second
	}
	return s.read()
}

// rowsOf turns a reader, which must stop once emit returns false, into a sequence.
func rowsOf(o Options, read func(emit func(Row) bool) error) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		if o.DateOrder != "" && o.DateOrder != DayFirst && o.DateOrder != MonthFirst {
			yield(Row{}, fmt.Errorf("%q is not a date order; use %s or %s", o.DateOrder, DayFirst, MonthFirst))
			return
		}
		if err := read(func(row Row) bool { return yield(withoutRTF(row), nil) }); err != nil {
			yield(Row{}, err)
		}
	}
}

// source is a file that is being read.
type source struct {
	file    *table.File
	kind    kind
	options Options
	survey  *survey
	hash    func() ([]byte, error)
	out     func(Row) bool
}

func newSource(file *table.File, o Options, known *survey, emit func(Row) bool) source {
	hash := sync.OnceValues(func() ([]byte, error) {
		sum := sha256.New()
		_, err := io.Copy(sum, file.Bytes())
		return sum.Sum(nil), err
	})
	o.within = file
	return source{file: file, kind: kindOf(file), options: o, survey: known, hash: hash, out: emit}
}

// emit hands on a row, with an id if it had none, and reports whether more are wanted.
func (s source) emit(row Row, number int, done float64) bool {
	_ = s.options.Progress.tell(done) // whoever takes the rows can stop them
	if row.Report.Status != "" && !s.kind.isMessages() {
		row.Export = s.file.Name
	}
	if row.Report.ID == "" && row.Refused == nil {
		var hash []byte
		hash, row.Refused = s.hash()
		row.Report.ID = madeUpID(hash, number)
	}
	if s.file.Assumed != "" && row.Remark == "" && !s.survey.toldCodePage {
		if word := accented.FindString(row.Report.Text); word != "" {
			s.survey.toldCodePage = true
			row.Remark = fmt.Sprintf("the file does not say its code page, and as %s it reads %q; if that is misspelt, start over with its text encoding named (--%s)",
				s.file.Assumed, word, EncodingOption)
		}
	}
	return s.out(row)
}

var accented = regexp.MustCompile(`\pL{0,20}[^[:ascii:]]\S{0,20}`)

func madeUpID(hash []byte, row int) string { return fmt.Sprintf("%x-%d", hash[:6], row) }
