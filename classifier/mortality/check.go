package mortality

import (
	"fmt"
	"slices"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Forbidden tells why a code is never an underlying cause. It is empty for a code that can be one.
func Forbidden(book *codebook.Book, code report.Code) string {
	if book.Classification == codebook.None {
		return ""
	}
	switch k := traitsOf(code).kind; {
	case k == injury || k == circumstance && code[0] == 'T':
		return "it is the nature of an injury; choose its external cause (V01-Y89)"
	case k == secondary:
		return "it is a metastasis; choose the primary tumour, or C80 if that is unknown"
	case k == circumstance:
		return "it is a circumstance and no disease"
	case k == asterisk || book.MarkOf(code) == codebook.Asterisk:
		return "it is an asterisk code; choose the disease behind it"
	}
	return ""
}

// Check reviews a certificate's underlying cause.
func Check(book *codebook.Book, c report.Coding) []codebook.Finding {
	if c.Underlying == "" {
		if len(c.Codes) < 2 {
			return nil
		}
		return []codebook.Finding{{Error: true, Message: "No underlying cause is chosen."}}
	}
	f := codebook.Finding{Codes: []report.Code{c.Underlying}}
	better := slices.IndexFunc(c.Codes, func(code report.Code) bool { return traitsOf(code).kind == eligible || traitsOf(code).kind == external })
	if why := Forbidden(book, c.Underlying); why != "" {
		f.Error, f.Message = true, fmt.Sprintf("%s cannot be the underlying cause: %s.", c.Underlying, why)
	} else if book.Classification != codebook.None && traitsOf(c.Underlying).kind == illDefined && better >= 0 {
		f.Message = fmt.Sprintf("%s is ill-defined, and WHO's rules pass it over for a condition such as %s.", c.Underlying, c.Codes[better])
	} else {
		return nil
	}
	return []codebook.Finding{f}
}
