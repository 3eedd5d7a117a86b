// Package search finds stored reports by their words, and codes by their titles.
package search

import (
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/blevesearch/bleve/v2/index/scorch"
	index "github.com/blevesearch/bleve_index_api"
	bolterrors "go.etcd.io/bbolt/errors"
	"golang.org/x/sync/errgroup"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

var (
	sequenceKey = []byte("sequence")
	errClosed   = errors.New("the search index is closed")
)

// Reports is the full-text index of a workspace's reports. It is a cache of the store, and holds
// their words but not their text. It is safe for concurrent use.
type Reports struct {
	folder   folder
	analyzer *analysis.Analyzer
	workers  *index.AnalysisQueue
	sequence atomic.Uint64

	updating sync.Mutex
	closing  sync.RWMutex
	index    index.Index // nil once closed
}

// Open opens the index in dir, a folder that must hold nothing else. An index that is missing,
// damaged, or made with another language or key is started afresh, with Sequence 0.
// The key is 32 bytes, or nil for no encryption.
func Open(dir string, lang analysis.Language, key []byte) (*Reports, error) {
	path, err := filepath.Abs(dir)
	if err == nil {
		err = useKey(path, key)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the search index: %w", err)
	}
	r := &Reports{
		folder:   newFolder(path, lang, key),
		analyzer: analysis.For(lang),
		workers:  index.NewAnalysisQueue(runtime.GOMAXPROCS(0)),
	}
	if err := r.start(); err != nil {
		return nil, fmt.Errorf("cannot open the search index: %w", errors.Join(err, r.release()))
	}
	return r, nil
}

func (r *Reports) start() error {
	if r.folder.sound() {
		err := r.load()
		if errors.Is(err, bolterrors.ErrTimeout) {
			return errors.New("it is open in another window")
		}
		if err == nil && r.Sequence() > 0 {
			return r.folder.markOpen()
		}
		_ = r.closeIndex() // it is about to be deleted
	}
	if err := r.folder.empty(); err != nil {
		return err
	}
	if err := r.load(); err != nil {
		return err
	}
	return r.folder.markOpen()
}

// load opens bleve's files. After a crash its bbolt file has no checksum, and bbolt panics on damage.
func (r *Reports) load() (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it is damaged: %v", cause)
		}
	}()
	opened, err := scorch.NewScorch(scorch.Name, map[string]any{"path": r.folder.path, "bolt_timeout": "500ms"}, r.workers)
	if err != nil {
		return err
	}
	if err := opened.Open(); err != nil {
		return err
	}
	r.index = opened
	reader, err := opened.Reader()
	if err != nil {
		return err
	}
	defer reader.Close()
	stamp, err := reader.GetInternal(sequenceKey)
	sequence, _ := binary.Uvarint(stamp)
	r.sequence.Store(sequence)
	return err
}

// Sequence returns the store's sequence number as of the last Update.
func (r *Reports) Sequence() uint64 { return r.sequence.Load() }

// Update adds or replaces reports by key, drops the removed ones, and then stamps the index.
// After a crash in between, the same changes come again, which does no harm.
func (r *Reports) Update(reports []report.Report, sequence uint64, removed ...report.Key) error {
	r.updating.Lock()
	defer r.updating.Unlock()
	r.closing.RLock()
	defer r.closing.RUnlock()
	if r.index == nil {
		return errClosed
	}
	last := index.NewBatch()
	for _, key := range removed {
		last.Delete(documentID(key))
	}
	last.SetInternal(sequenceKey, binary.AppendUvarint(nil, sequence))
	err := r.put(reports)
	if err == nil {
		err = r.index.Batch(last)
	}
	if err != nil {
		return fmt.Errorf("cannot update the search index: %w", err)
	}
	r.sequence.Store(sequence)
	return nil
}

// put indexes parts side by side, since bleve builds a batch's segment on one core.
func (r *Reports) put(reports []report.Report) error {
	const partSize = 1000
	var group errgroup.Group
	for part := range slices.Chunk(reports, partSize) {
		group.Go(func() error {
			batch := index.NewBatch()
			for _, changed := range part {
				batch.Update(r.document(changed))
			}
			return r.index.Batch(batch)
		})
	}
	return group.Wait()
}

// Close waits for running searches and updates. Closing again does nothing.
func (r *Reports) Close() error {
	r.closing.Lock()
	defer r.closing.Unlock()
	if r.index == nil {
		return nil
	}
	if err := r.release(); err != nil {
		return fmt.Errorf("cannot close the search index: %w", err)
	}
	return r.folder.markClosed()
}

func (r *Reports) release() error {
	defer r.workers.Close()
	defer forgetKey(r.folder.path)
	return r.closeIndex()
}

func (r *Reports) closeIndex() error {
	opened := r.index
	if opened == nil {
		return nil
	}
	r.index = nil
	return opened.Close()
}
