package publisher

import (
	"archive/zip"
	"bufio"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"icdesk/internal/table"
)

// Read reads files, folders and zips. Files in a folder or zip that hold nothing to import are named
// in skipped. Any damaged or wrong file fails the whole call.
func Read(ctx context.Context, paths []string, o Options) (parts []Part, skipped []string, err error) {
	var files finder
	defer files.close()
	var wanted []recognised
	for _, path := range paths {
		before := len(files.found)
		if err := files.addPath(ctx, path); err != nil {
			return nil, nil, err
		}
		use, unused, err := choose(path, files.found[before:], o)
		if err != nil {
			return nil, nil, err
		}
		wanted, skipped = append(wanted, use...), append(skipped, unused...)
	}
	o.count = counter(wanted, o.Progress)
	parts = make([]Part, len(wanted))
	failures := make([]error, len(wanted))
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), 4))
	for i, file := range wanted {
		group.Go(func() error {
			if parts[i], failures[i] = file.read(ctx, o); len(wanted) > 1 && errors.Is(failures[i], errOtherMap) {
				parts[i], failures[i] = Part{}, nil
			}
			return failures[i]
		})
	}
	if group.Wait() != nil {
		return nil, nil, failures[slices.IndexFunc(failures, func(err error) bool { return err != nil })]
	}
	for i, part := range parts {
		if part.File == "" {
			skipped = append(skipped, wanted[i].name)
		}
	}
	return slices.DeleteFunc(parts, func(part Part) bool { return part.File == "" }), skipped, nil
}

// counter tells progress each time that another hundredth of the files has been read.
func counter(files []recognised, progress func(float64)) func(bytes int) {
	total := int64(1)
	for _, file := range files {
		total += file.size
	}
	var read atomic.Int64
	return func(bytes int) {
		if now := read.Add(int64(bytes)); progress != nil && now*100/total > (now-int64(bytes))*100/total {
			progress(float64(now) / float64(total))
		}
	}
}

func (r recognised) read(ctx context.Context, o Options) (part Part, err error) {
	if r.size > maxFileBytes {
		return Part{}, fileError(r.source, tooLarge(maxFileBytes))
	}
	if r.parse == nil {
		part, err = readList(ctx, r.source, o)
	} else if part, err = r.readStream(ctx, o); err != nil {
		err = fileError(r.source, err)
	}
	part.File, part.Edition.Classification = r.name, o.Classification
	return part, err
}

func (r recognised) readStream(ctx context.Context, o Options) (Part, error) {
	file, err := r.open()
	if err != nil {
		return Part{}, err
	}
	defer file.Close()
	text, err := table.Decode(stoppable{ctx, file, o.count}, o.Encoding)
	if err != nil {
		return Part{}, err
	}
	return r.parse(text, r.source, o)
}

// damaged words the fault of a file that is not as its publisher issued it.
func damaged(format string, args ...any) error {
	return fmt.Errorf("it is truncated or damaged (%s); download it again", fmt.Sprintf(format, args...))
}

func fileError(s source, err error) error {
	var corrupt flate.CorruptInputError
	if errors.Is(err, zip.ErrFormat) || errors.Is(err, zip.ErrChecksum) || errors.Is(err, io.ErrUnexpectedEOF) || errors.As(err, &corrupt) {
		err = damaged("the zip cannot be unpacked")
	}
	return fmt.Errorf("%s: %w", s.name, err)
}

// line is one line of a text file that is not blank.
type line struct {
	number int
	text   string
	ended  bool // by a line break, which a file that was cut short seldom is
}

func lines(r io.Reader) iter.Seq2[line, error] {
	return func(yield func(line, error) bool) {
		buffered := bufio.NewReaderSize(r, 1<<20)
		for number := 1; ; number++ {
			raw, err := buffered.ReadSlice('\n')
			switch {
			case errors.Is(err, bufio.ErrBufferFull):
				yield(line{}, damaged("line %d has no end", number))
				return
			case err != nil && !errors.Is(err, io.EOF):
				yield(line{}, err)
				return
			case !utf8.Valid(raw):
				yield(line{}, table.EncodingError(fmt.Sprintf("line %d", number)))
				return
			}
			text := strings.TrimRight(string(raw), " \r\n\x1a")
			if text != "" && !yield(line{number, text, err == nil}, nil) || err != nil {
				return
			}
		}
	}
}
