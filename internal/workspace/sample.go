package workspace

import (
	"errors"
	"fmt"

	"icdesk/assets/sample"
	"icdesk/internal/exchange"
)

// ErrRealInSample keeps patients' reports out of the sample.
var ErrRealInSample = errors.New("the sample is not encrypted and takes no real reports; create a workspace for them")

// OpenSample opens the sample workspace in dir, and makes it first if need be. It has no passphrase.
func OpenSample(dir, coder string) (*Workspace, error) {
	notSample := fmt.Errorf("%s holds a real workspace, not the sample", dir)
	var w *Workspace
	var err error
	if Exists(dir) {
		w, err = Open(dir, coder, func() (string, error) { return "", notSample })
	} else {
		w, err = Create(dir, Settings{Sample: true}, Protection{NoEncryption: true}, coder)
	}
	if err != nil {
		return nil, err
	}
	if !w.settings.Sample {
		return nil, errors.Join(notSample, w.Close())
	}
	// Importing again adds nothing, and completes a sample whose first opening was cut short.
	rows := exchange.ReadJSONL(sample.Reports(), "the sample", w.ReadOptions(exchange.Options{}))
	result, err := w.importRows(w.open, "the sample", rows)
	if err == nil && result.History > 0 {
		err = w.learnImported(w.open, func(float64) {})
	}
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}
