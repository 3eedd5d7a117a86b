package table

import (
	"archive/zip"
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// heldStringBytes is how much of a workbook's text stays in memory.
const heldStringBytes = 16 << 20

// sharedStrings is the list in which Excel keeps the text of all cells, and which they refer to in any order.
// What is too much to hold goes to a temporary file, encrypted with a key that is never written down.
type sharedStrings struct {
	held      []string
	heldBytes int

	spill *os.File
	ends  []int64 // of each further string, in spill
	key   cipher.AEAD
}

func (s *sharedStrings) read(part *zip.File) (fault error) {
	if part == nil {
		return nil
	}
	err := eachElement(part, "si", func(text richText, _ float64) bool {
		fault = s.add(text.String())
		return fault == nil
	})
	return cmp.Or(fault, err)
}

func (s *sharedStrings) add(text string) error {
	const overhead = 16
	if s.heldBytes < heldStringBytes {
		s.held, s.heldBytes = append(s.held, text), s.heldBytes+len(text)+overhead
		return nil
	}
	if s.spill == nil {
		if err := s.startSpill(); err != nil {
			return err
		}
	}
	written, err := s.spill.Write(s.key.Seal(nil, nil, []byte(text), nil))
	s.ends = append(s.ends, s.ends[len(s.ends)-1]+int64(written))
	return err
}

func (s *sharedStrings) startSpill() error {
	secret := make([]byte, 32)
	_, _ = rand.Read(secret) // never fails
	block, err := aes.NewCipher(secret)
	if err != nil {
		return err
	}
	if s.key, err = cipher.NewGCMWithRandomNonce(block); err != nil {
		return err
	}
	if s.spill, err = os.CreateTemp("", "icdesk-"); err != nil {
		return err
	}
	s.ends = []int64{0}
	_ = os.Remove(s.spill.Name()) // so that a crash leaves nothing; Windows only allows it after close
	return nil
}

func (s *sharedStrings) at(index string) (string, error) {
	i, err := strconv.Atoi(strings.TrimSpace(index))
	if err != nil || i < 0 || i >= len(s.held)+max(0, len(s.ends)-1) {
		return "", fmt.Errorf("its text, number %.20q, is missing", index)
	}
	if i < len(s.held) {
		return s.held[i], nil
	}
	i -= len(s.held)
	sealed := make([]byte, s.ends[i+1]-s.ends[i])
	_, readErr := s.spill.ReadAt(sealed, s.ends[i])
	text, err := s.key.Open(sealed[:0], nil, sealed, nil)
	return string(text), errors.Join(readErr, err)
}

func (s *sharedStrings) close() error {
	if s.spill == nil {
		return nil
	}
	defer os.Remove(s.spill.Name())
	return s.spill.Close()
}
