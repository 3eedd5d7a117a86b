package source

import "icdesk/internal/report"

// CodeTable numbers codes, and counts the reports that have each. The numbers depend on the order
// of learning, so they serve as indexes only, and never break a tie.
type CodeTable struct {
	Numbers map[report.Code]int32
	Codes   []report.Code
	Counts  []int32
}

// Len is the number of codes ever seen.
func (t *CodeTable) Len() int { return len(t.Codes) }

// Code returns the code with a number.
func (t *CodeTable) Code(number int32) report.Code { return t.Codes[number] }

// Reports is how many reports have a code.
func (t *CodeTable) Reports(code report.Code) int32 {
	if number, known := t.Numbers[code]; known {
		return t.Counts[number]
	}
	return 0
}

// Count changes the count of each code, and returns their numbers.
func (t *CodeTable) Count(codes []report.Code, change int32) []int32 {
	if len(codes) == 0 {
		return nil
	}
	numbers := make([]int32, len(codes))
	for i, code := range codes {
		number, known := t.Numbers[code]
		if !known {
			if t.Numbers == nil {
				t.Numbers = map[report.Code]int32{}
			}
			number = int32(len(t.Codes))
			t.Numbers[code], t.Codes, t.Counts = number, append(t.Codes, code), append(t.Counts, 0)
		}
		t.Counts[number] += change
		numbers[i] = number
	}
	return numbers
}
