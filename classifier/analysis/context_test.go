package analysis

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// A mention in testdata/context is {words} or {words=flags}. A ~ before a word leaves it out of the mention.
var marked = regexp.MustCompile(`\{([^{}=]*)(?:=([a-z +-]*))?\}`)

type markedMention struct {
	words      string
	start, end int
	skipped    []int
	want       Assertion
}

func unmark(t *testing.T, line string) (text string, mentions []markedMention) {
	line = strings.ReplaceAll(line, "¶", "\n")
	at := 0
	for _, m := range marked.FindAllStringSubmatchIndex(line, -1) {
		text += line[at:m[0]]
		mention := markedMention{words: line[m[2]:m[3]], start: len(text)}
		for i, part := range strings.Split(mention.words, "~") {
			if i > 0 {
				mention.skipped = append(mention.skipped, len(text))
			}
			text += part
		}
		mention.end, at = len(text), m[1]
		if m[4] >= 0 {
			for name := range strings.FieldsSeq(line[m[4]:m[5]]) {
				if assertionNames[name] == 0 {
					t.Fatalf("%s: no flag is called %q", line, name)
				}
				mention.want |= assertionNames[name]
			}
		}
		mentions = append(mentions, mention)
	}
	return text + line[at:], mentions
}

func flagNames(a Assertion) (names []string) {
	for name, flags := range assertionNames {
		if a&flags == flags {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func markedLines(t testing.TB, l Language) []string {
	data, err := os.ReadFile(filepath.Join("testdata", "context", string(l)+".txt"))
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(strings.Split(string(data), "\n"), func(line string) bool { return line == "" || line[0] == '#' })
}

func TestAssertions(t *testing.T) {
	for _, l := range Languages {
		t.Run(string(l), func(t *testing.T) {
			for _, line := range markedLines(t, l) {
				source, mentions := unmark(t, line)
				text := For(l).Analyze(source)
				context := For(l).Context(text)
				for _, m := range mentions {
					var tokens []int
					for i, token := range text.Tokens {
						if start := int(token.Start); m.start <= start && start < m.end && !slices.Contains(m.skipped, start) {
							tokens = append(tokens, i)
						}
					}
					if got := context.Assert(tokens); got != m.want || len(tokens) == 0 {
						t.Errorf("%s: %q is %v", line, m.words, flagNames(got))
					}
				}
			}
		})
	}
}

func TestSentences(t *testing.T) {
	sections := []string{"", "indication:", "findings:", "conclusion:", "history:", "family:", "plan:"}
	for source, want := range map[string]string{
		"Seen by Dr. Lee. E. coli grew, approx. 10 colonies. Flu vs. cold": "Seen by Dr. Lee|E. coli grew, approx. 10 colonies|Flu vs. cold",
		"Hepatitis B. No fever": "Hepatitis B|No fever",
		"Ia) Sepsis\n1b Pneumonia\n(II) Diabetes\n- gout\n2. Asthma":    "Sepsis|Pneumonia|Diabetes|gout|Asthma",
		"1) sepsis 2) pneumonia (type 2) here":                          "sepsis|pneumonia (type 2) here",
		"C. difficile colitis\n3 day cough":                             "C. difficile colitis|3 day cough",
		"The scan of the abdomen shows a thick and inflamed\nappendix.": "The scan of the abdomen shows a thick and inflamed\nappendix",
		"cough\nfever\nPulse: 80":                                       "cough|fever|Pulse: 80",
		`Indication: pain\par Findings: mass\par CONCLUSION\par Cancer`: "indication:pain|findings:mass|conclusion:|conclusion:Cancer",
		"40YOM FELL OFF LADDER DX WRIST FX":                             "40YOM FELL OFF LADDER|conclusion:WRIST FX",
		"Findings:\nLiver: cyst\nSigned by:\nLee":                       "findings:|findings:Liver: cyst|Signed by|Lee",
		"PMH: asthma. Gout. Presents with pain. FHx: cancer\nPlan: CT":  "history:asthma|history:Gout|Presents with pain|family:cancer|plan:CT",
	} {
		text := For(English).Analyze(source)
		var got []string
		for _, s := range For(English).Context(text).Sentences {
			body := ""
			if s.Body < s.End {
				body = source[text.Tokens[s.Body].Start:text.Tokens[s.End-1].End]
			}
			got = append(got, sections[s.Section]+body)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, want %q", source, strings.Join(got, "|"), want)
		}
	}
}

func TestCueIsOnlyTheTellingWords(t *testing.T) {
	text := For(English).Analyze("No change in history of gout")
	context := For(English).Context(text)
	for i, token := range text.Tokens {
		if context.Cue(i) != (token.Form == "history") {
			t.Errorf("Cue(%q) = %v", token.Form, context.Cue(i))
		}
	}
}

func TestSentencesCoverAnyText(t *testing.T) {
	for _, l := range Languages {
		words := strings.Fields(marked.ReplaceAllString(strings.Join(markedLines(t, l), " "), "$1"))
		gaps := []string{" ", " ", " ", " ", " ", ", ", "\n", ":\n", " (", ") ", "?", " -", " (-) ", `\par `, "\n\n1. "}
		rapid.Check(t, func(t *rapid.T) {
			var source strings.Builder
			for range rapid.IntRange(0, 200).Draw(t, "length") {
				source.WriteString(rapid.SampledFrom(gaps).Draw(t, "gap") + rapid.SampledFrom(words).Draw(t, "word"))
			}
			text := For(l).Analyze(source.String() + rapid.SampledFrom(gaps).Draw(t, "end"))
			context, at := For(l).Context(text), 0
			for _, s := range context.Sentences {
				if s.First != at || s.Body < s.First || s.Body > s.End || s.End <= s.First || s.End-s.First > maxSentence {
					t.Fatalf("sentence %+v after token %d", s, at)
				}
				at = s.End
			}
			if at != len(text.Tokens) {
				t.Fatalf("sentences end at %d of %d", at, len(text.Tokens))
			}
			for i := range text.Tokens {
				if said := context.Assert([]int{i}); !context.Cue(i) && said != context.At(i) {
					t.Fatalf("token %d: Assert %v, At %v", i, said, context.At(i))
				}
			}
		})
	}
}

func BenchmarkContext(b *testing.B) {
	const report = `Indication: 54-year-old man with two days of right lower quadrant pain and vomiting. Rule out appendicitis.
Findings: The liver, spleen and pancreas are normal. The appendix measures 13 mm, with a thickened wall and stranding of the
surrounding fat. There is no free air, abscess or bowel obstruction. A simple cyst of 2 cm lies in the upper pole of the left
kidney. Scattered diverticula of the sigmoid colon. Degenerative changes of the lower lumbar spine.
Conclusion: Acute appendicitis without perforation.
`
	text := For(English).Analyze(strings.Repeat(report, 5))
	b.ReportAllocs()
	for b.Loop() {
		For(English).Context(text)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(text.Tokens)), "ns/token")
}

func BenchmarkGrammar(b *testing.B) {
	for b.Loop() {
		English.grammar()
	}
}

func TestAnEmptyBoxDeniesOnlyItsOwnLine(t *testing.T) {
	for _, lineBreak := range []string{"\n", "\r\n", "\r", "\u2028", "\u2029"} {
		text := For(English).Analyze(strings.Join([]string{"☒ cough", "☐ fever", "Pneumonia"}, lineBreak))
		context := For(English).Context(text)
		for i, token := range text.Tokens {
			if context.At(i).Has(Negated) != (token.Form == "fever") {
				t.Errorf("with %q, %s is %v", lineBreak, token.Form, flagNames(context.At(i)))
			}
		}
	}
}
