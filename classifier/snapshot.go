package classifier

import (
	"encoding/gob"
	"errors"
	"io"

	"icdesk/assets/codebooks"
	"icdesk/assets/languages"
	certificates "icdesk/assets/mortality"
	tumours "icdesk/assets/oncology"
	"icdesk/assets/vocabulary"
	"icdesk/classifier/bayes"
	"icdesk/classifier/knn"
	"icdesk/classifier/linear"
	"icdesk/classifier/mortality"
	"icdesk/classifier/phrase"
)

// Version tells snapshots that would not match a model made now. Raise revision when the analysis or a source changes.
func Version() uint64 {
	const revision = 2
	return revision<<32 | uint64(languages.Checksum()^vocabulary.Checksum()^certificates.Checksum()^codebooks.Checksum()^tumours.Checksum())
}

// Save writes the model for Load.
func (m *Model) Save(w io.Writer) error {
	out := gob.NewEncoder(w)
	return errors.Join(m.index.Save(out), m.lines.Save(out), m.memory.Save(out), m.counts.Save(out), m.practice.Save(out),
		m.fitted.Machines.Save(out), out.Encode(m.calendar), out.Encode(m.fitted.Ranker))
}

// Load reads a model that Save wrote with the same Setup.
func Load(r io.Reader, k *Knowledge) (m *Model, err error) {
	m, in := &Model{Knowledge: k}, gob.NewDecoder(r)
	if m.index, err = knn.Load(in); err != nil {
		return nil, err
	}
	if m.lines, err = knn.LoadLines(in); err != nil {
		return nil, err
	}
	if m.memory, err = phrase.LoadMemory(in); err != nil {
		return nil, err
	}
	if m.counts, err = bayes.Load(in); err != nil {
		return nil, err
	}
	if m.practice, err = mortality.LoadPractice(in); err != nil {
		return nil, err
	}
	if m.fitted.Machines, err = linear.Load(in); err != nil {
		return nil, err
	}
	return m, errors.Join(in.Decode(&m.calendar), in.Decode(&m.fitted.Ranker))
}
