package workspace

import (
	"os/user"
	"slices"
	"strings"

	"icdesk/internal/report"
	"icdesk/store"
)

// Place is where a coder left off. It is sealed like the reports, since its filter can name a patient.
type Place struct {
	Coder  string     `json:"coder"`
	Report report.Key `json:"report,omitempty"`
	View   View       `json:"view"`
}

// The places stand with the latest first.
const placesDocument store.Document[[]Place] = "places"

// Coder is the name under which actions are recorded. It does not wait.
func (w *Workspace) Coder() string { return *w.coder.Load() }

// SetCoder hands the workspace to another coder. An empty name means the system user.
func (w *Workspace) SetCoder(name string) {
	if name = strings.Join(strings.Fields(name), " "); name == "" {
		name = "unknown"
		if current, err := user.Current(); err == nil {
			name = current.Username
		}
	}
	w.coder.Store(&name)
}

func (w *Workspace) places() (places []Place, err error) {
	err = w.store.View(func(tx *store.Tx) error {
		places, err = placesDocument.Load(tx)
		return err
	})
	return places, err
}

// Coders lists who has sat at this workspace, the latest first, and then whoever else its reports name.
func (w *Workspace) Coders() ([]string, error) {
	places, err := w.places()
	if err != nil {
		return nil, err
	}
	var names []string
	known := map[string]bool{"": true}
	meet := func(name string) {
		if !known[name] {
			known[name], names = true, append(names, name)
		}
	}
	for _, p := range places {
		meet(p.Coder)
	}
	if len(places) == 0 {
		meet(w.Coder())
	}
	seated := len(names)
	err = w.withCatalogue(func(c *catalogue) {
		for i := range c.summaries {
			meet(c.summaries[i].Coder)
		}
	})
	slices.Sort(names[seated:])
	return names, err
}

// Place returns where the coder left off. A newcomer starts on the reports that are to do.
func (w *Workspace) Place() (Place, error) {
	places, err := w.places()
	if at := slices.IndexFunc(places, func(p Place) bool { return p.Coder == w.Coder() }); at >= 0 {
		return places[at], err
	}
	return Place{Coder: w.Coder(), View: View{Filter: Filter{Statuses: ToDo}}}, err
}

// KeepPlace remembers the coder's report and view of the queue. It is no decision, so the audit trail does not hear of it.
func (w *Workspace) KeepPlace(key report.Key, view View) error {
	place := Place{w.Coder(), key, view}
	return w.store.Update(func(tx *store.Tx) error {
		places, err := placesDocument.Load(tx)
		if err != nil {
			return err
		}
		others := slices.DeleteFunc(places, func(p Place) bool { return p.Coder == place.Coder })
		return placesDocument.Save(tx, append([]Place{place}, others...))
	})
}
