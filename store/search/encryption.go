package search

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	index "github.com/blevesearch/bleve_index_api"
)

const (
	keyBytes = 32
	// sealedID marks encrypted files. With an empty id, bleve would write fresh segments in clear.
	sealedID = "aes-gcm"
)

// ciphers holds the cipher of each open index by its folder; nil for one without encryption.
// bleve's hooks are process-wide, and are told only the path of the file at hand.
var ciphers = struct {
	sync.RWMutex
	byFolder map[string]cipher.AEAD
}{byFolder: map[string]cipher.AEAD{}}

func init() {
	index.WriterHook = sealer
	index.ReaderHook = opener
}

func useKey(folder string, key []byte) error {
	aead, err := newCipher(key)
	if err != nil {
		return err
	}
	ciphers.Lock()
	defer ciphers.Unlock()
	if _, open := ciphers.byFolder[folder]; open {
		return errors.New("it is already open")
	}
	ciphers.byFolder[folder] = aead
	return nil
}

func forgetKey(folder string) {
	ciphers.Lock()
	defer ciphers.Unlock()
	delete(ciphers.byFolder, folder)
}

// newCipher derives a key of the index's own, so that its many random nonces do not wear out the store's.
func newCipher(key []byte) (cipher.AEAD, error) {
	if key == nil {
		return nil, nil
	}
	if len(key) != keyBytes {
		return nil, fmt.Errorf("its key has %d bytes, not %d", len(key), keyBytes)
	}
	own, err := hkdf.Expand(sha256.New, key, "search index encryption", keyBytes)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(own)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// cipherFor refuses a file outside every open index, so that nothing is ever written in clear by mistake.
func cipherFor(path []byte) (cipher.AEAD, error) {
	ciphers.RLock()
	defer ciphers.RUnlock()
	aead, open := ciphers.byFolder[filepath.Dir(string(path))]
	if !open {
		return nil, fmt.Errorf("%s belongs to no open search index", path)
	}
	return aead, nil
}

func sealer(path []byte) (string, func([]byte) []byte, error) {
	aead, err := cipherFor(path)
	if aead == nil {
		return "", nil, err
	}
	return sealedID, func(plain []byte) []byte { return aead.Seal(nil, nil, plain, nil) }, nil
}

func opener(id string, path []byte) (func([]byte) ([]byte, error), error) {
	if id == "" { // a segment in memory, or an index without encryption
		return nil, nil
	}
	aead, err := cipherFor(path)
	if aead == nil {
		return nil, errors.Join(fmt.Errorf("no key for %s", path), err)
	}
	return func(sealed []byte) ([]byte, error) {
		if len(sealed) == 0 { // bleve also passes what it never wrote
			return sealed, nil
		}
		return aead.Open(nil, nil, sealed, nil)
	}, nil
}
