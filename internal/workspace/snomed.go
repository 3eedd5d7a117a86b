package workspace

import "icdesk/classifier/koopman"

// snomedConcepts reads the imported concepts anew, so that only Koopman's method has them in memory.
// A concept's terms and its ICD-O codes come from different files.
func (w *Workspace) snomedConcepts() (concepts []koopman.Concept, err error) {
	lib, err := w.readLibrary()
	if err != nil {
		return nil, err
	}
	mapped := map[string][]string{}
	for _, v := range lib.Volumes {
		for _, part := range v.parts {
			for _, c := range part.Concepts {
				if c.Terms != nil {
					concepts = append(concepts, koopman.Concept{ID: c.ID, Terms: c.Terms})
				}
				if c.ICDO != nil {
					mapped[c.ID] = c.ICDO
				}
			}
		}
	}
	for i := range concepts {
		concepts[i].ICDO = mapped[concepts[i].ID]
	}
	return concepts, nil
}
