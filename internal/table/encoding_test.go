package table

import (
	"errors"
	"io"
	"testing"

	"golang.org/x/text/encoding/charmap"
)

func readIn(t *testing.T, page *charmap.Charmap, text string, expected Encoding) (string, error) {
	t.Helper()
	saved, err := page.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	read, err := InMemory("a.csv", saved, expected).Text()
	if err != nil {
		return "", err
	}
	all, err := io.ReadAll(read)
	return string(all), err
}

var russian = Encoding{Usual: "windows-1251"}

func TestTheUsualCodePageNeedsNoName(t *testing.T) {
	for _, text := range []string{
		"é", "café", "38°C", "50 µg ± 5", "½ tablet", "Sjögren’s syndrome", "patient’s knee – “locked”…", "Ménière", "œdème aigu du poumon",
		"NEUMONÍA, DAÑO CEREBRAL, INFECCIÓN", "Übelkeit, Größe 180 cm, Füße geschwollen", "infecção, hipertensão, coração", "patiënt met ileïtis", "2 cm² ¿sí?",
	} {
		if got, err := readIn(t, charmap.Windows1252, "id,text\n1,"+text, Encoding{}); err != nil || got != "id,text\n1,"+text {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	for _, text := range []string{"кашель", "Жалобы на боль в пояснице", "насморк и температура"} {
		if got, err := readIn(t, charmap.Windows1251, "id,text\n1,"+text, russian); err != nil || got != "id,text\n1,"+text {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestAnotherCodePageIsAskedAboutAndThenRead(t *testing.T) {
	const complaint = "id,text\n1,Жалобы на кашель и боль в горле"
	for _, c := range []struct {
		page       *charmap.Charmap
		name, text string
		expected   Encoding
	}{
		{charmap.Windows1251, "windows-1251", complaint, Encoding{}},
		{charmap.KOI8R, "koi8-r", complaint, russian},
		{charmap.CodePage866, "cp866", complaint, russian},
		{charmap.Windows1252, "windows-1252", "id,text\n1,neumonía e infección", russian},
		{charmap.Macintosh, "macintosh", "id,text\n1,fièvre et céphalées", Encoding{}},
		{charmap.CodePage850, "cp850", "id,text\n1,Übelkeit und Rückenschmerzen", Encoding{}},
	} {
		got, err := readIn(t, c.page, c.text, c.expected)
		if unclear, is := errors.AsType[*AmbiguityError](err); !is || unclear.Option != EncodingOption {
			t.Errorf("%s: got %q, %v", c.name, got, err)
		}
		c.expected.Named = c.name
		if got, err := readIn(t, c.page, c.text, c.expected); err != nil || got != c.text {
			t.Errorf("named %s: got %q, %v", c.name, got, err)
		}
	}
}
