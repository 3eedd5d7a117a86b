package phrase

import (
	"strings"
	"testing"
)

func TestALineOfManyAlternativesHasFewWays(t *testing.T) {
	tokens, _ := englishWording().essential(strings.Repeat("arm or leg pain, ", 80)) // every way would be 2^80
	if ways := englishWording().ways(tokens); len(ways) != mostWays {
		t.Errorf("got %d ways", len(ways))
	}
}
