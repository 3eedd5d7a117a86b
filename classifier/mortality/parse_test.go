package mortality

import (
	"fmt"
	"strings"
	"testing"

	"icdesk/classifier/analysis"
)

// outline writes a certificate as "Ia one, two <cause [interval] | II other".
func outline(text string, c Certificate) string {
	var lines []string
	for _, line := range c.Lines {
		var conditions []string
		for _, x := range line.Conditions {
			written := strings.Repeat("<", x.Depth) + text[x.Start:x.End]
			if x.Interval.End > 0 {
				written += fmt.Sprintf(" [%s]", text[x.Interval.Start:x.Interval.End])
			}
			conditions = append(conditions, written)
		}
		lines = append(lines, line.Label()+" "+strings.Join(conditions, ", "))
	}
	return strings.Join(lines, " | ")
}

const usual = "Ia sepsis | Ib pneumonia | II gout"

var layouts = []struct {
	language   analysis.Language
	text, want string
}{
	{"en", "(I) A) sepsis\nB) pneumonia\n(II) gout", usual},
	{"en", "(I) A) sepsis B) pneumonia (II) gout", usual},
	{"en", "1a sepsis\r\n1b pneumonia\r\n1c\r\n2 gout\r\n", usual},
	{"en", "1a sepsis 1b pneumonia 2 gout", usual},
	{"en", "1(a) sepsis; 1(b) pneumonia; 2. gout", usual},
	{"en", "I a. sepsis\nI b. pneumonia\nII. gout", usual},
	{"en", "Ia: sepsis, Ib: pneumonia, II: gout", usual},
	{"en", "Ib) pneumonia\nIa) sepsis\nIIa) gout", usual},
	{"en", "PART I\n(a) sepsis\n(b) pneumonia\nPART II\ngout", usual},
	{"en", "Part 1: a. sepsis\nb. pneumonia\nPart 2: gout", usual},
	{"en", "Part I\nsepsis\npneumonia\nPart II\ngout", usual},
	{"en", "Name: A Person\nCause of death\nLine a: sepsis\nDue to (or as a consequence of):\nLine b: pneumonia\nOther significant conditions contributing to death: gout\nCertified by: Dr Parkinson", usual},
	{"en", "Immediate cause: sepsis\nUnderlying cause: pneumonia\nContributing: gout\nManner of death: natural", usual},
	{"en", "Ia) sepsis\ndue to\nIb) pneumonia\nIc) nil\nII) gout", usual},
	{"en", "Ia) E. coli sepsis\nII) C. difficile colitis", "Ia E. coli sepsis | II C. difficile colitis"},
	{"en", "Ia) cervical cancer stage Ib with ascites\nII) type II diabetes", "Ia cervical cancer stage Ib, ascites | II type II diabetes"},
	{"en", "a) cirrhosis (hepatitis B) and varices", "Ia cirrhosis (hepatitis B, varices"},
	{"en", "B-cell lymphoma", "Ia B-cell lymphoma"},
	{"en", "Ia) carcinoma of the\nlung", "Ia carcinoma of the\nlung"},
	{"en", "Ia) sepsis (2 days)\nIb) COVID-19 10 days\nIc) type 2 diabetes - years", "Ia sepsis [2 days] | Ib COVID-19 [10 days] | Ic type 2 diabetes [years]"},
	{"en", "Cause of death: embolism due to thrombosis secondary to cancer (about 8 months)", "Ia embolism, <thrombosis, <<cancer [about 8 months]"},
	{"en", "Stroke leading to pneumonia, on a background of gout", "Ia <Stroke, pneumonia | II gout"},
	{"es", "PARTE I\na) sepsis debida a neumonía (3 días)\nPARTE II\ngota y asma", "Ia sepsis, <neumonía [3 días] | II gota, asma"},
	{"nl", "Deel I\n1a sepsis ten gevolge van pneumonie\nDeel II jicht", "Ia sepsis, <pneumonie | II jicht"},
	{"de", "Teil I\nIa) Sepsis infolge Pneumonie (2 Wochen)\nTeil II Gicht", "Ia Sepsis, <Pneumonie [2 Wochen] | II Gicht"},
	{"fr", "Partie I\na) sepsis dû à pneumonie\nPartie II : goutte", "Ia sepsis, <pneumonie | II goutte"},
	{"pt", "Parte I\nLinha a: sepse devido a pneumonia\nParte II: gota", "Ia sepse, <pneumonia | II gota"},
	{"ru", "I а) сепсис\nб) пневмония 5 дней\nв) грипп\nII подагра", "Ia сепсис | Ib пневмония [5 дней] | Ic грипп | II подагра"},
}

func TestParseReadsTheUsualLayouts(t *testing.T) {
	for _, c := range layouts {
		if got := outline(c.text, Parse(c.text, c.language)); got != c.want {
			t.Errorf("%q:\n got %q\nwant %q", c.text, got, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for i, c := range layouts {
		f.Add(c.text, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, language uint8) {
		for _, line := range Parse(text, analysis.Languages[int(language)%len(analysis.Languages)]).Lines {
			end := line.Start
			for _, c := range line.Conditions {
				if c.Start < end || c.End <= c.Start || c.End > line.End || c.Depth < 0 || c.Duration < 0 || c.Interval.End > len(text) {
					t.Fatalf("%+v is out of place in %+v", c, line.Span)
				}
				end = c.End
			}
			if len(line.Conditions) == 0 || line.End > len(text) || (line.Part == PartI) != (line.Letter >= 'a' && line.Letter <= 'z') {
				t.Fatalf("%+v is no line", line)
			}
		}
	})
}
