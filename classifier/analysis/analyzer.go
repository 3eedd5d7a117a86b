package analysis

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	bleve "github.com/blevesearch/bleve/v2/analysis"

	"icdesk/assets/languages"
)

// maxChunks bounds the memory of an analyzer; past it, the analyzer starts remembering afresh.
const maxChunks = 400_000

// Analyzer is the chain for one language. It is safe for concurrent use.
type Analyzer struct {
	stemmers   []bleve.TokenFilter
	unstemmed  []string
	respelling *strings.Replacer
	grammar    func() *grammar

	// A text looks up every one of its chunks, so they share one lock and a plain map, and are no memo.Map.
	mu     sync.RWMutex
	chunks map[string]*chunk
}

var analyzers = PerLanguage(func(l Language) *Analyzer {
	return &Analyzer{
		stemmers: l.stemmers(), unstemmed: languages.Lines(string(l), "unstemmed"), respelling: respelling(l),
		grammar: sync.OnceValue(l.grammar), chunks: map[string]*chunk{},
	}
})

// For returns the shared analyzer of one of the Languages.
func For(l Language) *Analyzer { return analyzers(l) }

// Analyze finds the words of a text.
func (a *Analyzer) Analyze(source string) *Text {
	return &Text{Source: source, Tokens: a.appendTokens(make([]Token, 0, len(source)/5+1), source)}
}

func (a *Analyzer) appendTokens(tokens []Token, source string) []Token {
	var gap Gap
	a.mu.RLock()
	defer a.mu.RUnlock()
	for at := 0; at < len(source); {
		end := chunkEnd(source, at)
		if end == at {
			r, size := utf8.DecodeRuneInString(source[at:])
			at += size
			if r == '\n' || r == '\u2028' || r == '\u2029' || r == '\r' && !strings.HasPrefix(source[at:], "\n") {
				if gap&Line != 0 {
					gap |= Paragraph
				}
				gap |= Line
			}
			gap |= Space
			continue
		}
		c := a.chunks[source[at:end]]
		if c == nil {
			a.mu.RUnlock()
			c = a.remember(strings.Clone(source[at:end]))
			a.mu.RLock()
		}
		for _, token := range c.tokens {
			token.Start += int32(at)
			token.End += int32(at)
			token.Gap |= gap
			tokens, gap = append(tokens, token), 0
		}
		gap |= c.after
		at = end
	}
	return tokens
}

// chunkEnd finds the next white space. Unreadable bytes count as such, since bleve's tokenizer stops at them.
func chunkEnd(source string, at int) int {
	for at < len(source) {
		if b := source[at]; b < utf8.RuneSelf {
			if b <= ' ' {
				break
			}
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(source[at:])
		if r == utf8.RuneError || unicode.IsSpace(r) {
			break
		}
		at += size
	}
	return at
}

func (a *Analyzer) remember(text string) *chunk {
	c := a.newChunk(text)
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.chunks) >= maxChunks {
		clear(a.chunks)
	}
	a.chunks[text] = c
	return c
}
