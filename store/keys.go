package store

import (
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

const (
	keySize  = 32
	saltSize = 16
)

// The second recommended setting of RFC 9106. It is part of the format.
const (
	argonPasses    = 3
	argonMemoryKiB = 64 << 10
	argonLanes     = 4
)

// wrappedKey is the random data key, sealed with a key that is derived from the passphrase.
type wrappedKey struct {
	Salt   []byte `json:"salt"`
	Sealed []byte `json:"sealed"`
}

func randomBytes(n int) []byte {
	b := make([]byte, n)
	_, _ = rand.Read(b) // documented never to fail
	return b
}

// passphraseSealer normalises first, since keyboards differ in how they send an accented letter.
func passphraseSealer(passphrase string, salt []byte) (sealer, error) {
	return newSealer(argon2.IDKey([]byte(norm.NFC.String(passphrase)), salt, argonPasses, argonMemoryKiB, argonLanes, keySize))
}

func wrap(dataKey []byte, passphrase string) (*wrappedKey, error) {
	salt := randomBytes(saltSize)
	s, err := passphraseSealer(passphrase, salt)
	if err != nil {
		return nil, err
	}
	return &wrappedKey{Salt: salt, Sealed: s.seal(nil, dataKey)}, nil
}

func (w *wrappedKey) unwrap(passphrase string) ([]byte, error) {
	s, err := passphraseSealer(passphrase, w.Salt)
	if err != nil {
		return nil, err
	}
	key, err := s.open(nil, w.Sealed)
	if err != nil {
		return nil, ErrWrongPassphrase
	}
	return key, nil
}

// Encrypted reports whether the workspace has a passphrase.
func (s *Store) Encrypted() bool { return s.dataKey != nil }

// DerivedKey returns the key for one purpose, such as the search index; nil without encryption.
func (s *Store) DerivedKey(purpose string) ([]byte, error) {
	if !s.Encrypted() {
		return nil, nil
	}
	return hkdf.Key(sha256.New, s.dataKey, nil, purpose, keySize)
}
