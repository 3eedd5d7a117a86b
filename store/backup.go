package store

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// A backup is this line, the header, and then sealed blocks as in a cache. They hold each value of the store
// as three fields (bucket, key, value), and an empty field last. A field is its length, then its bytes.
const (
	backupMark   = "ICDesk backup\n"
	restoreBatch = 16 << 20
	maxField     = 1 << 30
	maxHeader    = 1 << 16
)

// Reasons why a backup does not restore.
var (
	ErrNotBackup     = errors.New("this file is not an ICDesk backup")
	ErrDamagedBackup = errors.New("this backup is damaged or incomplete; use another")
)

func writeFields(out io.Writer, fields ...[]byte) error {
	for _, field := range fields {
		if _, err := out.Write(binary.BigEndian.AppendUint32(nil, uint32(len(field)))); err != nil {
			return err
		}
		if _, err := out.Write(field); err != nil {
			return err
		}
	}
	return nil
}

func readField(in io.Reader, limit uint32) ([]byte, error) {
	var size uint32
	if err := binary.Read(in, binary.BigEndian, &size); err != nil || size > limit {
		return nil, unreadable(err)
	}
	field := make([]byte, size)
	if _, err := io.ReadFull(in, field); err != nil {
		return nil, unreadable(err)
	}
	return field, nil
}

// unreadable blames the backup, unless the drive is at fault.
func unreadable(err error) error {
	if errors.As(err, new(*fs.PathError)) {
		return err
	}
	return ErrDamagedBackup
}

// Backup writes the store's present state, while work goes on. It fails rather than copy a damaged value.
func (s *Store) Backup(ctx context.Context, file io.Writer, progress func(done float64)) error {
	return s.viewChecked(func(tx *Tx) error {
		head, err := tx.header()
		if err != nil {
			return err
		}
		if _, err := io.WriteString(file, backupMark); err != nil {
			return err
		}
		if err := writeFields(file, head.encode()); err != nil {
			return err
		}
		return writeBlocks(file, s.sealer, func(out io.Writer) error { return tx.writeValues(ctx, out, progress) })
	})
}

func (tx *Tx) writeValues(ctx context.Context, out io.Writer, progress func(float64)) error {
	done, all := 0, float64(tx.Sequence())+2*float64(tx.LastKey())
	for _, bucket := range numberedBuckets {
		for number, last := uint64(1), tx.last(bucket); number <= last; number++ {
			value, err := tx.numbered(bucket, number)
			if err := cmp.Or(err, ctx.Err(), writeFields(out, bucket, numberKey(number), value)); err != nil {
				return err
			}
			if done++; done%1000 == 0 {
				progress(float64(done) / all)
			}
		}
	}
	for _, bucket := range namedBuckets {
		if err := tx.eachNamed(bucket, func(name, value []byte) error { return writeFields(out, bucket, name, value) }); err != nil {
			return err
		}
	}
	return writeFields(out, nil)
}

// backup is a backup file, read as far as its header.
type backup struct {
	*os.File
	head header
}

func openBackup(path string) (b backup, err error) {
	if b.File, err = os.Open(path); err != nil {
		return b, err
	}
	mark := make([]byte, len(backupMark))
	var sealed []byte
	if _, short := io.ReadFull(b, mark); short != nil || string(mark) != backupMark {
		err = ErrNotBackup
	} else if sealed, err = readField(b, maxHeader); err == nil {
		if b.head, err = decodeHeader(sealed); errors.Is(err, ErrDamaged) {
			err = ErrDamagedBackup
		}
	}
	if err != nil {
		b.Close()
		return b, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

// IsBackup reports whether a file is a backup, if perhaps a damaged one.
func IsBackup(path string) bool {
	b, err := openBackup(path)
	if err == nil {
		b.Close()
	}
	return err == nil || errors.Is(err, ErrDamagedBackup)
}

type storedValue struct{ bucket, key, value []byte }

// readValues hands over the backup's values in batches.
func (b backup) readValues(s sealer, use func([]storedValue) error) error {
	var useErr error
	err := readBlocks(b, s, func(blocks io.Reader) error {
		in := bufio.NewReader(blocks)
		var batch []storedValue
		for size := 0; ; {
			bucket, err := readField(in, maxField)
			if err != nil {
				return err
			}
			if len(bucket) == 0 || size >= restoreBatch {
				if useErr = use(batch); useErr != nil || len(bucket) == 0 {
					return useErr
				}
				batch, size = nil, 0
			}
			key, keyErr := readField(in, maxField)
			value, valueErr := readField(in, maxField)
			if err := cmp.Or(keyErr, valueErr); err != nil {
				return err
			}
			batch, size = append(batch, storedValue{bucket, key, value}), size+len(value)+64
		}
	})
	if err != nil && useErr == nil {
		return fmt.Errorf("%s: %w", b.Name(), unreadable(err))
	}
	return err
}

// CheckBackup reads one of this workspace's backups to its end.
func (s *Store) CheckBackup(ctx context.Context, path string) error {
	b, err := openBackup(path)
	if err != nil {
		return err
	}
	defer b.Close()
	return b.readValues(s.sealer, func([]storedValue) error { return ctx.Err() })
}
