package store

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"hash/crc32"
)

// sealer is the one seam between values and the disk. A value is bound to its place,
// so one that was altered, or moved to another key, does not open.
type sealer interface {
	seal(place, value []byte) []byte
	// open returns a copy, which outlives the transaction, and is never nil.
	open(place, sealed []byte) ([]byte, error)
}

// sealing is what a secret unlocks.
type sealing struct {
	dataKey []byte // nil without encryption
	sealer  sealer
}

func unlock(head header, secret Secret) (s sealing, err error) {
	if s.dataKey, err = secret.unlock(head); err == nil {
		s.sealer, err = newSealer(s.dataKey)
	}
	return s, err
}

func newSealer(key []byte) (sealer, error) {
	if key == nil {
		return checksummer{}, nil
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return encrypter{aead}, err
}

type encrypter struct{ aead cipher.AEAD }

func (e encrypter) seal(place, value []byte) []byte { return e.aead.Seal(nil, nil, value, place) }

func (e encrypter) open(place, sealed []byte) ([]byte, error) {
	value, err := e.aead.Open([]byte{}, nil, sealed, place)
	if err != nil {
		return nil, ErrDamaged
	}
	return value, nil
}

// checksummer serves unencrypted workspaces, where damage must still not pass for data.
type checksummer struct{}

func checksum(place, value []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(place), crc32.IEEETable, value)
}

func (checksummer) seal(place, value []byte) []byte {
	sealed := binary.BigEndian.AppendUint32(make([]byte, 0, crc32.Size+len(value)), checksum(place, value))
	return append(sealed, value...)
}

func (checksummer) open(place, sealed []byte) ([]byte, error) {
	if len(sealed) < crc32.Size || binary.BigEndian.Uint32(sealed) != checksum(place, sealed[crc32.Size:]) {
		return nil, ErrDamaged
	}
	return append([]byte{}, sealed[crc32.Size:]...), nil
}
