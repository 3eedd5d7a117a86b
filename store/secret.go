package store

import (
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"slices"
	"strings"
	"unicode"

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

// wrappedKey is the random data key, sealed with a key that is derived from the passphrase or the recovery key.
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
	if dataKey == nil {
		return nil, ErrNotEncrypted
	}
	salt := randomBytes(saltSize)
	s, err := passphraseSealer(passphrase, salt)
	if err != nil {
		return nil, err
	}
	return &wrappedKey{Salt: salt, Sealed: s.seal(nil, dataKey)}, nil
}

// unwrap returns nil for a wrong secret.
func (w *wrappedKey) unwrap(secret string) []byte {
	s, err := passphraseSealer(secret, w.Salt)
	if err != nil {
		return nil
	}
	key, _ := s.open(nil, w.Sealed)
	return key
}

// Secret unlocks an encrypted workspace or backup.
type Secret interface{ unlock(header) ([]byte, error) }

// Passphrase is asked for only if one is needed.
type Passphrase func() (string, error)

func (ask Passphrase) unlock(head header) ([]byte, error) {
	if head.Passphrase == nil {
		return nil, nil
	}
	typed, err := ask()
	if err != nil {
		return nil, err
	}
	if key := head.Passphrase.unwrap(typed); key != nil {
		return key, nil
	}
	return nil, ErrWrongPassphrase
}

// RecoveryKey stands in for a forgotten passphrase. Case, spaces and hyphens do not matter.
type RecoveryKey string

// Crockford's alphabet has no letters that handwriting confuses with digits.
var (
	recoveryAlphabet = base32.NewEncoding("0123456789ABCDEFGHJKMNPQRSTVWXYZ")
	lookalikes       = strings.NewReplacer("O", "0", "I", "1", "L", "1")
)

func newRecoveryKey() RecoveryKey {
	var groups []string
	for group := range slices.Chunk([]byte(recoveryAlphabet.EncodeToString(randomBytes(20))), 4) {
		groups = append(groups, string(group))
	}
	return RecoveryKey(strings.Join(groups, "-"))
}

func (k RecoveryKey) canonical() string {
	separator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return lookalikes.Replace(strings.Join(strings.FieldsFunc(strings.ToUpper(string(k)), separator), ""))
}

func (k RecoveryKey) unlock(head header) ([]byte, error) {
	if head.Recovery == nil {
		return nil, ErrNotEncrypted
	}
	if key := head.Recovery.unwrap(k.canonical()); key != nil {
		return key, nil
	}
	return nil, ErrWrongRecoveryKey
}

// Check reports whether a secret opens this workspace.
func (s *Store) Check(secret Secret) error {
	head, err := s.header()
	if err == nil {
		_, err = secret.unlock(head)
	}
	return err
}

// SetPassphrase replaces the passphrase. The old one stays in free pages until Scrub.
func (tx *Tx) SetPassphrase(passphrase string) error {
	wrapped, err := wrap(tx.dataKey, passphrase)
	if err != nil {
		return err
	}
	return tx.editHeader(func(head *header) { head.Passphrase, head.Unscrubbed = wrapped, true })
}

// RenewRecoveryKey replaces the recovery key, which is kept nowhere. The old one stays in free pages until Scrub.
func (tx *Tx) RenewRecoveryKey() (RecoveryKey, error) {
	key := newRecoveryKey()
	wrapped, err := wrap(tx.dataKey, key.canonical())
	if err != nil {
		return "", err
	}
	return key, tx.editHeader(func(head *header) { head.Recovery, head.Unscrubbed = wrapped, true })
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
