package phrase

import (
	"reflect"
	"testing"

	"icdesk/classifier/analysis"
)

func TestARestoredBookHasTheSamePhrasesInTheSameOrder(t *testing.T) {
	gathered := testBook()
	restored := NewBook(gathered.Book, analysis.English, testReader, nil, gathered.Save())
	for _, filed := range restored.lexicon.byWord {
		for _, f := range filed {
			terms := match{phrase: f.phrase, found: 1<<longestPhrase - 1}.terms()
			f.number = gathered.lexicon.phrases[signature(terms)].number // only saving needs it
		}
	}
	if !reflect.DeepEqual(restored.lexicon.byWord, gathered.lexicon.byWord) || !reflect.DeepEqual(restored.common, gathered.common) {
		t.Error("the books differ")
	}
}
