package guideline

import (
	"testing"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

const (
	cm  = codebook.ICD10CM
	who = codebook.ICD10
)

func TestJudge(t *testing.T) {
	const (
		past     = analysis.Historical
		over     = analysis.Historical | analysis.Resolved
		relative = analysis.Family
	)
	for _, c := range []struct {
		in      codebook.Classification
		code    report.Code
		a       analysis.Assertion
		reason  Reason
		instead report.Code
	}{
		{cm, "J18.9", 0, "", ""},
		{cm, "J18.9", analysis.Negated | past, Negated, ""},
		{cm, "J18.9", past, Historical, "Z87.01"},
		{cm, "J06.9", past, Historical, ""},
		{cm, "C50.911", past, Historical, "Z85.3"},
		{cm, "C50.911", past | analysis.Treated, "", ""},
		{cm, "C50.911", past | analysis.Uncertain, Uncertain, ""},
		{cm, "I21.9", past, Historical, "I25.2"},
		{cm, "I63.9", past, Historical, "Z86.73"},
		{cm, "I10", past, "", ""},
		{cm, "F17.210", past, "", ""},
		{cm, "F17.210", over, Historical, "Z87.891"},
		{cm, "F10.21", over, "", ""},
		{cm, "R05.9", past, "", ""},
		{cm, "R05.9", over, Historical, ""},
		{cm, "I25.2", over, "", ""},
		{cm, "Z90.49", over, "", ""},
		{cm, "S72.001S", over, "", ""},
		{cm, "S72.001A", past, Historical, "Z87.81"},
		{cm, "Z79.01", past, "", ""},
		{cm, "Z79.01", over, Historical, ""},
		{cm, "C18.9", relative | past, Family, "Z80.0"},
		{cm, "Z85.3", relative | past, Family, "Z80.3"},
		{cm, "E11.9", relative | analysis.Treated, Family, "Z83.3"},
		{cm, "C18.9", relative | analysis.Negated, Negated, ""},
		{cm, "C18.9", relative | analysis.Uncertain, Family, ""},
		{cm, "Z80.0", relative | past, "", ""},
		{cm, "Z80.0", analysis.SomeoneElse, SomeoneElse, ""},
		{cm, "C18.9", analysis.SomeoneElse, SomeoneElse, ""},
		{cm, "Z20.822", analysis.SomeoneElse | analysis.Uncertain, "", ""},
		{cm, "C18.9", analysis.Hypothetical, Hypothetical, ""},
		{cm, "Z12.11", analysis.Hypothetical, "", ""},
		{who, "C61", past, Historical, "Z85.4"},
		{who, "I64", relative, Family, "Z82.3"},
		{who, "E14.9", past, "", ""},
		{codebook.None, "I21.9", past, "", ""},
		{codebook.None, "I21.9", over, Historical, ""},
		{codebook.None, "Z80.0", relative, Family, ""},
	} {
		if reason, instead := For(c.in).Judge(c.code, c.a, report.Outpatient); reason != c.reason || instead != c.instead {
			t.Errorf("%s %s %010b: got %q %q, want %q %q", c.in, c.code, c.a, reason, instead, c.reason, c.instead)
		}
	}
}

func TestUncertainFollowsTheCareSetting(t *testing.T) {
	for _, c := range []struct {
		setting report.CareSetting
		code    report.Code
		a       analysis.Assertion
		want    Reason
	}{
		{report.Outpatient, "J18.9", analysis.Likely, Uncertain},
		{"", "J18.9", analysis.Likely, Uncertain},
		{report.Inpatient, "J18.9", 0, ""},
		{report.Inpatient, "J18.9", analysis.Queried, Uncertain},
		{report.Inpatient, "B20", analysis.Likely, Uncertain},
		{report.Inpatient, "U07.1", 0, Uncertain},
		{report.Inpatient, "J11.1", 0, ""},
		{report.CancerRegistry, "C61", 0, Uncertain},
		{report.CancerRegistry, "C61", analysis.Likely, ""},
		{report.CancerRegistry, "C61", analysis.Likely | analysis.Queried, Uncertain},
	} {
		if got, _ := For(cm).Judge(c.code, c.a|analysis.Uncertain, c.setting); got != c.want {
			t.Errorf("%s %s %010b: got %q, want %q", c.setting, c.code, c.a, got, c.want)
		}
	}
}

func BenchmarkJudge(b *testing.B) {
	rules := For(cm)
	for b.Loop() {
		rules.Judge("S72.001A", analysis.Historical, report.Outpatient)
	}
}
