package workspace

import (
	"encoding/binary"
	"errors"
	"io"

	"icdesk/classifier"
)

// phrasebookCache spares each start the gathering of the code book's phrases.
const phrasebookCache = "phrases.cache"

// phrasebookStamp heads the cache. Setup is as in fitPlan.
type phrasebookStamp struct{ Version, Setup uint64 }

// phrasebookOf returns a reader of the cache, which fails unless the cache was made for that setup.
func (w *Workspace) phrasebookOf(setup uint64) func(read func(io.Reader) error) error {
	return func(read func(io.Reader) error) error {
		return w.store.ReadCache(phrasebookCache, func(r io.Reader) error {
			var stamp phrasebookStamp
			if err := binary.Read(r, binary.BigEndian, &stamp); err != nil || stamp != (phrasebookStamp{classifier.Version(), setup}) {
				return errors.New("the phrases are of other code books")
			}
			return read(r)
		})
	}
}

// keepPhrasebook ignores failure, as saveSnapshot does. The caller holds w.fitting.
func (w *Workspace) keepPhrasebook() {
	w.mu.RLock()
	knowledge, stamp := w.knowledge, phrasebookStamp{classifier.Version(), w.plan.Setup}
	w.mu.RUnlock()
	if stamp != w.keptPhrases && !knowledge.HasPhrasebook() {
		w.keptPhrases = stamp
		_ = w.store.WriteCache(phrasebookCache, func(out io.Writer) error {
			return errors.Join(binary.Write(out, binary.BigEndian, stamp), knowledge.SavePhrasebook(out))
		})
	}
}
