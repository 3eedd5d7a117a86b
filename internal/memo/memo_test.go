package memo

import "testing"

func TestAFullMapStartsAfresh(t *testing.T) {
	var m Map[int, int]
	for key := 1; key <= most; key++ {
		if _, known := m.Load(1); known != (key > 1) {
			t.Fatalf("before entry %d, the first is known: %v", key, known)
		}
		m.Store(key, -key)
	}
	_, first := m.Load(1)
	if last, _ := m.Load(most); first || last != -most {
		t.Errorf("the first is known: %v; the last is %d", first, last)
	}
}
