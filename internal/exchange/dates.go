package exchange

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"icdesk/internal/report"
	"icdesk/internal/table"
)

var (
	timeOfDay = regexp.MustCompile(`(?i)[T\s,:]+\d{1,2}[:h]\d\d.*$`)
	// zeroDate is how databases and spreadsheets show a date that was never filled in.
	zeroDate    = regexp.MustCompile(`^(0+[-./]?0+[-./]?0+|1900-01-00|0?0[./]0?1[./]1900|1/0/1900)([T ][0:.]+)?$`)
	dateToken   = regexp.MustCompile(`\d+|[\pL\pM]+`)
	compactDate = regexp.MustCompile(`^((?:19|20)\d\d)(\d\d)(\d\d)(?:T?\d{4,6}(?:[.+Z-].*)?)?$`)
	// serialDate is a spreadsheet's count of days, from 1954 to 2064.
	serialDate  = regexp.MustCompile(`^([2-5]\d{4})(?:[.,]\d+)?$`)
	serialEpoch = time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
)

// parseDate refuses a date that has two readings, unless order picks one.
func parseDate(written string, order DateOrder) (report.Date, error) {
	dayFirst, monthFirst := dateReadings(written)
	switch {
	case written == "", dayFirst == "" && zeroDate.MatchString(written):
		return "", nil
	case dayFirst == "" && monthFirst == "":
		return "", fmt.Errorf("%s is not a date; use a form like 2026-03-14", quote(written))
	case order == DayFirst && dayFirst == "", order == MonthFirst && monthFirst == "":
		return "", fmt.Errorf("%s is not a date in the order %s; use a form like 2026-03-14", quote(written), order)
	case order == MonthFirst, dayFirst == "":
		return monthFirst, nil
	case order == DayFirst, monthFirst == "", dayFirst == monthFirst, strings.Count(timeOfDay.ReplaceAllString(written, ""), ".") >= 2:
		return dayFirst, nil // dots are a day-first habit
	}
	return "", &AmbiguityError{
		Problem: fmt.Sprintf("the date %s could be %s or %s", quote(written), dayFirst, monthFirst),
		Option:  DateOrderOption, Choices: []string{string(DayFirst), string(MonthFirst)},
	}
}

// dateReadings returns the day under each order; a reading that is no day is empty.
func dateReadings(written string) (dayFirst, monthFirst report.Date) {
	both := func(day report.Date) (report.Date, report.Date) { return day, day }
	if match := compactDate.FindStringSubmatch(written); match != nil {
		return both(calendarDay(match[1], match[2], match[3]))
	}
	if match := serialDate.FindStringSubmatch(written); match != nil {
		days, _ := strconv.Atoi(match[1])
		return both(report.DateOf(serialEpoch.AddDate(0, 0, days)))
	}
	var numbers []string
	month := ""
	for _, token := range dateToken.FindAllString(timeOfDay.ReplaceAllString(written, ""), 12) {
		if token[0] <= '9' {
			numbers = append(numbers, token)
		} else if named := monthNamed(token); named > 0 {
			month = strconv.Itoa(named) // the last, since a weekday such as "mar." comes first
		}
	}
	switch {
	case len(numbers) == 3 && len(numbers[0]) == 4:
		return both(calendarDay(numbers[0], numbers[1], numbers[2]))
	case len(numbers) == 3 && month == "":
		return calendarDay(numbers[2], numbers[1], numbers[0]), calendarDay(numbers[2], numbers[0], numbers[1])
	case len(numbers) == 2 && len(numbers[0]) == 4:
		return both(calendarDay(numbers[0], month, numbers[1]))
	case len(numbers) == 2:
		return both(calendarDay(numbers[1], month, numbers[0]))
	}
	return "", ""
}

// monthNamed is zero unless the word names one month, whole or by three letters or more.
func monthNamed(word string) int {
	word = table.Fold(word)
	if len([]rune(word)) < 3 {
		return 0
	}
	var found []int
	for _, language := range languages() {
		for i, names := range language.Months {
			if abbreviates(word, names) {
				found = append(found, i+1)
			}
		}
	}
	if len(slices.Compact(found)) != 1 {
		return 0
	}
	return found[0]
}

func calendarDay(year, month, day string) report.Date {
	layout := "2006-1-2"
	if len(year) == 2 {
		layout = "06-1-2" // 1969 to 2068
	}
	parsed, err := time.Parse(layout, year+"-"+month+"-"+day)
	if err != nil || parsed.Year() < 1800 {
		return ""
	}
	return report.DateOf(parsed)
}

// dateSurvey works out the order of a column's dates from those that have only one reading.
type dateSurvey struct {
	dayFirst, monthFirst bool
	unclear              error // about the first date that needs an order
}

func (s *dateSurvey) add(written string, where func() string) {
	dayFirst, monthFirst := dateReadings(written)
	switch {
	case dayFirst == monthFirst:
	case monthFirst == "":
		s.dayFirst = true
	case dayFirst == "":
		s.monthFirst = true
	case s.unclear == nil:
		if _, err := parseDate(written, ""); err != nil {
			s.unclear = fmt.Errorf("%s: %w", where(), err)
		}
	}
}

func (s *dateSurvey) order() (DateOrder, error) {
	switch {
	case s.dayFirst == s.monthFirst:
		return "", s.unclear
	case s.dayFirst:
		return DayFirst, nil
	}
	return MonthFirst, nil
}
