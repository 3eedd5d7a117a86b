package codebook

import (
	"cmp"
	"strings"
	"sync"

	"icdesk/assets/codebooks"
	"icdesk/internal/report"
)

// lettersPrecede gives, for the start of a code, the digit before which its lettered subdivisions are printed.
var lettersPrecede = sync.OnceValue(func() map[report.Code]byte {
	digits := map[report.Code]byte{}
	for _, row := range codebooks.Rules("order") {
		for start := range strings.FieldsSeq(row[1]) {
			digits[report.Code(start)] = row[0][0]
		}
	}
	return digits
})

// Compare orders codes as the book prints them, which puts C4A between C43 and C44.
func Compare(a, b report.Code) int {
	for at := range min(len(a), len(b)) {
		switch x, y := a[at], b[at]; {
		case x == y:
		case x > '9' && y <= '9':
			return letterAgainst(y, a[:at])
		case y > '9' && x <= '9':
			return -letterAgainst(x, a[:at])
		default:
			return int(x) - int(y)
		}
	}
	return len(a) - len(b)
}

func letterAgainst(digit byte, start report.Code) int {
	if before := cmp.Or(lettersPrecede()[start], lettersPrecede()[Category(start)]); before != 0 && digit >= before {
		return -1
	}
	return 1
}
