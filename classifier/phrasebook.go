package classifier

import (
	"encoding/gob"
	"io"

	"icdesk/classifier/concept"
	"icdesk/classifier/phrase"
)

// phrasebook is the part of Knowledge that is slow to gather. It depends on the language, the shelf and the abbreviations.
type phrasebook struct {
	Dictionary *concept.Dictionary
	Phrases    *phrase.Saved // of the default edition
}

// SavePhrasebook writes what Setup.Phrasebook can hand back. It is for Knowledge that has none.
func (k *Knowledge) SavePhrasebook(w io.Writer) error {
	go k.dictionary()
	phrases := k.books[k.Shelf.Default()]().Save()
	return gob.NewEncoder(w).Encode(phrasebook{k.dictionary(), phrases})
}

// HasPhrasebook reports whether Setup.Phrasebook had a sound one.
func (k *Knowledge) HasPhrasebook() bool { return k.saved().Phrases != nil }

func (s Setup) readPhrasebook() (saved phrasebook) {
	if s.Phrasebook == nil || s.Phrasebook(func(r io.Reader) error { return gob.NewDecoder(r).Decode(&saved) }) != nil {
		return phrasebook{}
	}
	return saved
}
