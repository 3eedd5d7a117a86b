package table

import (
	"fmt"
	"strings"
)

// Option names a setting as the command line spells it, without the dashes.
type Option string

// EncodingOption says how a file's bytes stand for characters.
const EncodingOption Option = "encoding"

// Encodings are the usual answers to EncodingOption.
var Encodings = []string{"windows-1252", "windows-1251", "koi8-r", "cp850", "cp866", "macintosh", "utf-16le", "utf-16be"}

// AmbiguityError says that a file can be read in several ways, and which option settles it.
// A window can show Problem and offer Choices.
type AmbiguityError struct {
	Problem string
	Option  Option
	Choices []string
}

func (e *AmbiguityError) Error() string {
	return fmt.Sprintf("%s; say which with --%s (%s)", e.Problem, e.Option, strings.Join(e.Choices, ", "))
}

// EncodingError asks for the encoding of the file or row that where names.
func EncodingError(where string) error {
	return &AmbiguityError{
		Problem: where + " is not UTF-8 text throughout, and its encoding is unclear",
		Option:  EncodingOption,
		Choices: Encodings,
	}
}
