package phrase

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/guideline"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

var (
	testShelf  = sync.OnceValue(func() *codebook.Shelf { return codebook.NewShelf(codebook.ICD10CM, nil, "", nil) })
	testReader = sync.OnceValue(func() *concept.Reader { return concept.NewReader(analysis.English, NewDictionary(testShelf()), nil) })
	testBook   = sync.OnceValue(func() *Book {
		return NewBook(testShelf().Default(), analysis.English, testReader, []Own{{"gammy leg", "M79.606"}}, nil)
	})
)

func find(memory *Memory, text string) *source.Candidates {
	found := &source.Candidates{}
	finder := Finder{Book: testBook(), Memory: memory, Rules: guideline.For(codebook.ICD10CM), Setting: report.Outpatient}
	finder.Nominate(source.NewDocument(testReader(), text), found)
	return found
}

func featuresOf(memory *Memory, text string) map[report.Code]source.Features {
	all := map[report.Code]source.Features{}
	for _, c := range find(memory, text).List {
		all[c.Code] = c.Features
	}
	return all
}

var (
	someText = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(strings.Fields("cough fever no left knee pain wobbles tibia fracture CKD . ,")), 1, 8),
		func(words []string) string { return strings.Join(words, " ") })
	someCodes = rapid.SliceOfNDistinct(rapid.SampledFrom([]report.Code{"R05.9", "R50.9", "M25.562", "R42", "N18"}), 0, 3, rapid.ID)
)

func drawLesson(t *rapid.T, key int) source.Lesson {
	text, codes := someText.Draw(t, fmt.Sprint("text", key)), someCodes.Draw(t, fmt.Sprint("codes", key))
	lesson := source.Lesson{Document: source.NewDocument(testReader(), text), Key: report.Key(key), Complete: rapid.Bool().Draw(t, "complete")}
	accepted := rapid.IntRange(0, len(codes)).Draw(t, "accepted")
	lesson.Codes, lesson.Rejected = codes[:accepted], codes[accepted:]
	for _, code := range lesson.Codes {
		if end := rapid.IntRange(0, len(text)).Draw(t, "end"); end > 0 {
			lesson.Evidence = append(lesson.Evidence, report.Evidence{Code: code, Parts: []report.Span{{End: end}}})
		}
	}
	return lesson
}

func TestForgetLeavesTheMemoryAsIfItHadNeverLearned(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		with, without := NewMemory(), NewMemory()
		count := rapid.IntRange(1, 6).Draw(t, "lessons")
		odd := rapid.IntRange(1, count).Draw(t, "forgotten")
		var forgotten source.Lesson
		for key := 1; key <= count; key++ {
			lesson := drawLesson(t, key)
			if with.Learn(lesson); key == odd {
				forgotten = lesson
			} else {
				without.Learn(lesson)
			}
		}
		texts := []string{forgotten.Source, someText.Draw(t, "query")}
		find(with, texts[0]) // fills whatever is cached
		with.Forget(forgotten)
		for _, text := range texts {
			if got, want := featuresOf(with, text), featuresOf(without, text); !reflect.DeepEqual(got, want) {
				t.Fatalf("%q gives\n%v, want\n%v", text, got, want)
			}
		}
		if with.Lessons() != without.Lessons() || len(with.spans.phrases) != len(without.spans.phrases) {
			t.Fatal("the lesson or its phrases are still counted")
		}
	})
}

func TestPhraseIsLearnedFromEvidenceOrGivenByTheUser(t *testing.T) {
	const text = "wobbles"
	memory := NewMemory()
	if find(memory, text).Find("R42") != nil {
		t.Fatal("known before it was learned")
	}
	memory.Learn(source.Lesson{
		Document: source.NewDocument(testReader(), text), Key: 1, Codes: []report.Code{"R42"},
		Evidence: []report.Evidence{{Code: "R42", Parts: []report.Span{{End: len(text)}}}},
	})
	if c := find(memory, "has the wobbles").Find("R42"); c == nil || c.Source != source.LearnedPhrase {
		t.Errorf("got %+v, want a learned phrase", c)
	}
	if c := find(memory, "gammy left leg").Find("M79.605"); c == nil || c.Source != source.OwnPhrase {
		t.Errorf("got %+v, want the user's phrase with its side", c)
	}
}

func TestIndexCommaPartsOnlyFormsOfOneWord(t *testing.T) {
	for title, want := range map[string][]string{
		"Bronchus, bronchial":      {"bronchus", "bronchial"},
		"Stimulation, ovary":       {"stimulation, ovary"},
		"Ulcer, ulcerated, tongue": {"ulcer, tongue", "ulcerated, tongue"},
		"Alcohol, alcoholic liver": {"alcohol liver", "alcoholic liver"},
	} {
		if got := alternatives(title); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", title, got, want)
		}
	}
}
