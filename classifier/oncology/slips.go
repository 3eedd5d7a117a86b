package oncology

import (
	"strings"

	lists "icdesk/assets/oncology"
)

// addSlips lets the words that make a tumour malignant survive a slip of the pen. It comes last, so that a real word wins.
func (r *Reader) addSlips() {
	for _, line := range lists.Lines("misspelt") {
		for _, form := range r.forms(line) {
			atoms, _ := r.lookUp(tokensOf(form), 0)
			for _, slip := range slipsOf(form) {
				if k := keyOf(slip); r.wordings[k] == nil {
					r.addWording(wording{keys: []key{k}, atoms: atoms})
				}
			}
		}
	}
}

// slipsOf leaves out a letter, swaps two or mistakes a vowel. Another consonant makes another word: "cancel", "canker".
func slipsOf(word string) (slips []string) {
	const vowels = "aeiou"
	for at := 1; at < len(word); at++ {
		slips = append(slips, word[:at]+word[at+1:])
		if at+1 < len(word) {
			slips = append(slips, word[:at]+word[at+1:at+2]+word[at:at+1]+word[at+2:])
		}
		if strings.IndexByte(vowels, word[at]) >= 0 {
			for _, vowel := range vowels {
				slips = append(slips, word[:at]+string(vowel)+word[at+1:])
			}
		}
	}
	return slips
}
