// Package workspace holds ICDesk's use cases. The window and the command line both call it, and nothing else.
package workspace

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"icdesk/classifier"
	"icdesk/classifier/oncology"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/store"
)

// MinPassphrase is the least number of characters in a new passphrase.
const MinPassphrase = 8

// Reasons why a workspace does not open.
var (
	ErrInUse            = store.ErrInUse
	ErrNotWorkspace     = store.ErrNotWorkspace
	ErrWrongPassphrase  = store.ErrWrongPassphrase
	ErrWrongRecoveryKey = store.ErrWrongRecoveryKey
	ErrNewerFormat      = store.ErrNewerFormat
	ErrNotEncrypted     = store.ErrNotEncrypted
	// ErrDamaged can come from any method. AutomaticBackups lists what there is to Restore.
	ErrDamaged = store.ErrDamaged
)

// Workspace is an open workspace. It is safe for concurrent use, and any method may
// wait for the disk, so the window calls none on its UI goroutine.
type Workspace struct {
	dir      string
	store    *store.Store
	settings Settings
	coder    atomic.Pointer[string]

	// mu makes a change to the store and its echo in the model and the catalogue one step.
	mu        sync.RWMutex
	plan      fitPlan
	lists     classifier.Lists
	knowledge *classifier.Knowledge
	terms     []oncology.Term // of the imported ICD-O tables
	learner   *learner        // nil until first needed
	catalogue *catalogue      // nil until first needed

	removals atomic.Uint64 // counts the calls of withdraw, ahead of their commits

	fitting     sync.Mutex      // one fit at a time
	keptPhrases phrasebookStamp // under fitting
	background  sync.WaitGroup
	open        context.Context // ends on Close
	closing     context.CancelFunc

	known    atomic.Pointer[classifier.Knowledge] // knowledge, for what must not wait
	customs  atomic.Pointer[Customs]
	shelving sync.Mutex // one change of code books at a time
	shelf    atomic.Pointer[codebook.Shelf]

	archive  archive
	codes    codeSearch
	sureness sureness

	firstKey  store.RecoveryKey // of a workspace that was just created
	openedAt  uint64            // the store's sequence number
	backingUp sync.Mutex        // one automatic backup at a time
	views     views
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
	return CreateFor("", dir, settings, protection, coder)
}

// CreateFor is Create with a care setting, in the same step.
func CreateFor(setting report.CareSetting, dir string, settings Settings, protection Protection, coder string) (*Workspace, error) {
	settings, err := settings.withDefaults()
	if err != nil {
		return nil, err
	}
	if protection.NoEncryption {
		protection.Passphrase = ""
	} else if err := checkNewPassphrase(protection.Passphrase); err != nil {
		return nil, err
	}
	customs := Customs{Setting: setting}
	w := &Workspace{dir: dir, settings: settings}
	w.SetCoder(coder)
	w.store, w.firstKey, err = store.Create(dir, protection.Passphrase, func(tx *store.Tx) error {
		return errors.Join(settingsDocument.Save(tx, settings), customsDocument.Save(tx, customs), tx.Record(w.entry(Created)))
	})
	if err != nil {
		return nil, err
	}
	w.start(library{}, customs)
	return w, nil
}

// Open opens a workspace. It calls passphrase only if one is needed. An empty coder means the system user.
func Open(dir, coder string, passphrase func() (string, error)) (*Workspace, error) {
	return open(dir, coder, store.Passphrase(passphrase))
}

func open(dir, coder string, secret store.Secret) (*Workspace, error) {
	s, err := store.Open(dir, secret)
	if err != nil {
		return nil, err
	}
	w := &Workspace{dir: dir, store: s}
	w.SetCoder(coder)
	var customs Customs
	err = s.View(func(tx *store.Tx) error {
		w.openedAt = tx.Sequence()
		var errs [4]error
		w.settings, errs[0] = settingsDocument.Load(tx)
		w.plan, errs[1] = planDocument.Load(tx)
		customs, errs[2] = customsDocument.Load(tx)
		w.lists, errs[3] = listsDocument.Load(tx)
		return errors.Join(errs[:]...)
	})
	lib, libraryErr := w.readLibrary()
	if err := cmp.Or(err, libraryErr); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	w.start(lib, customs)
	return w, nil
}

func (w *Workspace) start(lib library, customs Customs) {
	w.open, w.closing = context.WithCancel(context.Background())
	w.shelf.Store(lib.shelve(w.settings.Classification))
	w.customs.Store(&customs)
	w.terms = lib.tumourTerms()
	w.renewKnowledge()
}

// Close releases the workspace. Every decision is on disk already.
func (w *Workspace) Close() error {
	w.closing()
	w.background.Wait()
	err := w.archive.close()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.learner != nil && w.learner.unsaved >= snapshotAfter {
		w.saveSnapshot(w.learner)
	}
	return errors.Join(err, w.store.Close())
}

// Dir is the workspace's folder.
func (w *Workspace) Dir() string { return w.dir }

// Settings describes the workspace.
func (w *Workspace) Settings() Settings { return w.settings }

// Encrypted reports whether the workspace has a passphrase.
func (w *Workspace) Encrypted() bool { return w.store.Encrypted() }
