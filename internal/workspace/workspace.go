// Package workspace holds ICDesk's use cases. The window and the command line both call it, and nothing else.
package workspace

import (
	"errors"
	"fmt"
	"os/user"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"icdesk/classifier"
	"icdesk/internal/codebook"
	"icdesk/store"
)

// MinPassphrase is the least number of characters in a new passphrase.
const MinPassphrase = 8

// Reasons why a workspace does not open.
var (
	ErrInUse           = store.ErrInUse
	ErrNotWorkspace    = store.ErrNotWorkspace
	ErrWrongPassphrase = store.ErrWrongPassphrase
)

// Workspace is an open workspace. It is safe for concurrent use, and any method may
// wait for the disk, so the window calls none on its UI goroutine.
type Workspace struct {
	dir      string
	store    *store.Store
	settings Settings
	coder    string

	// mu makes a change to the store and its echo in the model and the catalogue one step.
	mu        sync.RWMutex
	model     *classifier.Model // nil until first needed
	unsaved   int               // reports that the model has learned since its snapshot
	catalogue *catalogue        // nil until first needed

	shelving sync.Mutex // one change of code books at a time
	shelf    atomic.Pointer[codebook.Shelf]

	archive archive
	codes   codeSearch
}

// Protection says how a new workspace is kept: with a passphrase, or explicitly without encryption.
type Protection struct {
	Passphrase   string
	NoEncryption bool
}

// Exists reports whether dir holds a workspace.
func Exists(dir string) bool { return store.Exists(dir) }

// Create makes a workspace in a new or empty folder, and opens it. An empty coder means the system user.
func Create(dir string, settings Settings, protection Protection, coder string) (*Workspace, error) {
	settings, err := settings.withDefaults()
	if err != nil {
		return nil, err
	}
	if protection.NoEncryption {
		protection.Passphrase = ""
	} else if utf8.RuneCountInString(protection.Passphrase) < MinPassphrase {
		return nil, fmt.Errorf("a passphrase needs at least %d characters", MinPassphrase)
	}
	w := &Workspace{dir: dir, settings: settings, coder: coderName(coder)}
	w.store, err = store.Create(dir, protection.Passphrase, func(tx *store.Tx) error {
		return errors.Join(settingsDocument.Save(tx, settings), tx.Record(w.entry(Created)))
	})
	if err != nil {
		return nil, err
	}
	w.shelf.Store(library{}.shelve(settings.Classification))
	return w, nil
}

// Open opens a workspace. It calls passphrase only if one is needed. An empty coder means the system user.
func Open(dir, coder string, passphrase func() (string, error)) (*Workspace, error) {
	s, err := store.Open(dir, passphrase)
	if err != nil {
		return nil, err
	}
	w := &Workspace{dir: dir, store: s, coder: coderName(coder)}
	err = s.View(func(tx *store.Tx) (err error) {
		w.settings, err = settingsDocument.Load(tx)
		return err
	})
	lib, libraryErr := w.readLibrary()
	if err := errors.Join(err, libraryErr); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	w.shelf.Store(lib.shelve(w.settings.Classification))
	return w, nil
}

// Close releases the workspace. Every decision is on disk already.
func (w *Workspace) Close() error {
	err := w.archive.close()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.saveModelIfBehind()
	return errors.Join(err, w.store.Close())
}

// Dir is the workspace's folder.
func (w *Workspace) Dir() string { return w.dir }

// Settings describes the workspace.
func (w *Workspace) Settings() Settings { return w.settings }

// Encrypted reports whether the workspace has a passphrase.
func (w *Workspace) Encrypted() bool { return w.store.Encrypted() }

// Coder is the name under which actions are recorded.
func (w *Workspace) Coder() string { return w.coder }

func coderName(given string) string {
	if given = strings.TrimSpace(given); given != "" {
		return given
	}
	if current, err := user.Current(); err == nil {
		return current.Username
	}
	return "unknown"
}

// Action names a kind of change in the audit trail.
type Action = store.Action

// The actions.
const (
	Created   Action = "create"
	Imported  Action = "import"
	Written   Action = "write"
	Edited    Action = "edit"
	Accepted  Action = "accept"
	Rejected  Action = "reject"
	Finalised Action = "finalise"
	Reopened  Action = "reopen"
	Undone    Action = "undo"

	EditionImported Action = "import code book"
	DefaultChosen   Action = "choose default edition"
)

func (w *Workspace) entry(action Action) store.Entry {
	return store.Entry{Time: time.Now().UTC().Truncate(time.Second), Coder: w.coder, Action: action}
}
