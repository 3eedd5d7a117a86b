package evaluate

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"icdesk/internal/report"
)

// caseOf takes codes as letters. In the ranking a capital is proposed, and each is half as likely as the one before.
func caseOf(group int, right, ranking string) Case {
	c := Case{Group: Fingerprint(group)}
	for _, letter := range right {
		c.Codes, c.Lead = append(c.Codes, report.Code(letter)), report.Code(right[:1])
	}
	for i, letter := range strings.ToUpper(ranking) {
		c.Ranking = append(c.Ranking, Ranked{report.Code(letter), 0.92 / float64(int(1)<<i), byte(letter) == ranking[i]})
	}
	return c
}

func find(t *testing.T, estimates []Estimate, key string) Estimate {
	t.Helper()
	at := slices.IndexFunc(estimates, func(e Estimate) bool { return e.Key == key })
	if at < 0 {
		t.Fatalf("no measure %s", key)
	}
	return estimates[at]
}

func TestAWorkedExample(t *testing.T) {
	cases := []Case{caseOf(1, "AB", "ACb"), caseOf(2, "A", "Ba"), caseOf(3, "A", "A"), caseOf(4, "", "C")}
	a := Analyse(cases, Background{Uses: map[report.Code]int{"A": 9, "B": 1}, Kin: func(_, _ report.Code) bool { return false }, Beta: 2})
	for key, want := range map[string]float64{
		"map": (5.0/6 + 0.5 + 1) / 3, "top1": 2.0 / 3, "top3": 1, "lead": 2.0 / 3, "exact": 1.0 / 3,
		"precision": 0.4, "recall": 0.5, "f1": 4.0 / 9, "f4": 0.5, "micro_fbeta": 10.0 / 21, "report_precision": 0.5,
		"common_precision": 1, "common_recall": 2.0 / 3, "rare_recall": 0, "macro_precision": 1.0 / 3, "macro_fbeta": 5.0 / 21,
	} {
		if got := find(t, slices.Concat(a.Headlines, a.Averages), key).Value; math.Abs(got-want) > 1e-9 {
			t.Errorf("%s is %v, want %v", key, got, want)
		}
	}
	if want := []Confusion{{"A", "B", 1}, {"B", "C", 1}}; !slices.Equal(a.Confusions, want) {
		t.Errorf("confusions %v, want %v", a.Confusions, want)
	}
	if want := []Point{{0.92, 0.5, 0.5}, {0.46, 0.5, 0.75}, {0.23, 4.0 / 7, 1}}; !slices.Equal(a.Curve, want) {
		t.Errorf("curve %v, want %v", a.Curve, want)
	}
	if sure, likely := a.FirstRight[1], a.FirstRight[2]; !sure.Right.Unmeasured || likely.Reports != 4 || likely.Right.Value != 0.5 {
		t.Errorf("from 95%%: %+v; from 90%%: %+v", sure, likely)
	}
	if a.Codes[0].Thin() || !a.Codes[1].Thin() || a.Codes[2].Thin() {
		t.Errorf("only B has too little history: %+v", a.Codes)
	}
}

func TestAFewRightReportsProveLittle(t *testing.T) {
	got := estimate(Label{}, slices.Repeat([]fraction{{1, 1}}, 10)).Interval
	if math.Abs(got[0]-0.7225) > 1e-4 || got[1] < 0.9999 { // Wilson's interval for 10 of 10
		t.Errorf("interval %v", got)
	}
}

// drawn has 100 reports with three copies each, and a first suggestion that is right with the given chance.
func drawn(random *rand.Rand, chance float64) (cases []Case) {
	for group := range 100 {
		ranking := "B"
		if random.Float64() < chance {
			ranking = "A"
		}
		cases = append(cases, slices.Repeat([]Case{caseOf(group, "A", ranking)}, 3)...)
	}
	return cases
}

func TestIntervalsAndTestsKeepTheirLevelAmongDuplicates(t *testing.T) {
	const rounds = 400
	random := rand.New(rand.NewPCG(2, 2))
	groups := func(chance float64) []fraction { return top1.byGroup(tallies(drawn(random, chance), nil)) }
	var covered, falseAlarms, found float64
	for range rounds {
		x := groups(0.7)
		interval := estimate(Label{}, x).Interval
		covered += indicator(interval[0] <= 0.7 && 0.7 <= interval[1]) / rounds
		falseAlarms += indicator(randomisation(x, groups(0.7)) < 0.05) / rounds
		found += indicator(randomisation(x, groups(0.4)) < 0.05) / rounds
	}
	if covered < 0.92 || covered > 0.98 || falseAlarms > 0.07 || found < 0.95 {
		t.Errorf("covered %.3f, false alarms %.3f, real differences found %.3f", covered, falseAlarms, found)
	}
}

func TestThePairedTestIsMcNemarsForRightOrWrong(t *testing.T) {
	var a, b []Case
	for i, pair := range slices.Concat(slices.Repeat([]string{"AB"}, 9), []string{"BA"}, slices.Repeat([]string{"AA"}, 30)) {
		a, b = append(a, caseOf(i, "A", pair[:1])), append(b, caseOf(i, "A", pair[1:]))
	}
	if d := Compare(a, b)[1]; math.Abs(d.Value-0.2) > 1e-9 || math.Abs(d.P-22.0/1024) > 0.008 || d.Interval[0] <= 0 {
		t.Errorf("%+v", d)
	}
	if d := Compare(a, a)[0]; d.Value != 0 || d.P != 1 {
		t.Errorf("a method differs from itself: %+v", d)
	}
}

func TestCopiesShareAFingerprint(t *testing.T) {
	original := FingerprintOf("03/04/2026. Fractura de fémur.\n")
	if original != FingerprintOf("5/4/2026  FRACTURA DE FE\u0301MUR\r\n") || original == FingerprintOf("03/04/2026. Sin fractura de fémur.\n") {
		t.Error("a copy must match, and a denial must not")
	}
}
