package workspace

import "testing"

// A clipboard can hold any bytes.
func TestTheStoreWindsBackOverPastedBytesThatAreNoText(t *testing.T) {
	f := newFixture(t, Settings{})
	first := f.did(f.NewReport("Cough\xe9"))
	then, err := f.now()
	f.ok(err)
	const pasted = "Fi\xe8vre, \xe0\xe0"
	if r := f.did(f.SaveText(first.Key, pasted)); len(r.Text) != len(pasted) {
		t.Errorf("%q no longer has the editor's offsets", r.Text)
	}
	for r, err := range f.store.ReportsAt(then.sequence) {
		if f.ok(err); r.Text != first.Text {
			t.Errorf("got %q, want %q", r.Text, first.Text)
		}
	}
}
