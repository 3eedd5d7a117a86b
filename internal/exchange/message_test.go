package exchange

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"icdesk/internal/table"
)

// described gives a line for each row, with everything that a message can set.
func described(path string, o Options) string {
	var lines []string
	for row, err := range Read(path, o) {
		r := row.Report
		age := ""
		if r.Age != nil {
			age = fmt.Sprint(*r.Age)
		}
		line := fmt.Sprintf("%s %q %v ", r.ID, r.Text, r.Codes) + strings.Join(strings.Fields(fmt.Sprintln(r.Status, r.Date, r.Patient, r.Sex, age, row.Remark)), " ")
		if err := cmp.Or(err, row.Refused); err != nil {
			line = err.Error()
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// expect checks that the rows hold the pieces of want, which "…" parts, in order and from the start.
func expect(t *testing.T, content string, o Options, want string) {
	t.Helper()
	got := described(saved(t, "a", content), o)
	rest := got
	for i, piece := range strings.Split(want, "…") {
		before, after, found := strings.Cut(rest, piece)
		if rest = after; !found || i == 0 && before != "" {
			t.Errorf("%.300q:\ngot  %s\nwant %s", content, got, want)
			return
		}
	}
	if strings.Count(got, "\n") != strings.Count(want, "\n") {
		t.Errorf("%.300q:\ngot  %s\nwant %s", content, got, want)
	}
}

func b64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

const (
	hl7Header  = "MSH|^~\\&|RIS||||20260315||ORU^R01|1|P|2.5\r"
	hl7Patient = "PID|1||111^^^^SS~0042^^^^MR||Doe^Jan||19800315|F|||1 High St\r"
	hl7Start   = hl7Header + hl7Patient + "OBR|1|P1|R1||||20260314\r"
	hl7Clean   = hl7Start + "OBX|1|TX|1^Findings||Fièvre\\.br\\A \\T\\ B||||||F\rOBX|2|TX|2^Impression||Pneumonia||||||F\rDG1|1||J18.9^^I10\r"
)

func TestHL7AsSystemsSaveIt(t *testing.T) {
	for _, content := range []string{
		hl7Clean,
		strings.ReplaceAll(hl7Clean, "\r", "\n"),
		"\uFEFF\r\n" + strings.ReplaceAll(hl7Clean, "\r", "\r\n\r\n"),
		strings.ReplaceAll(hl7Clean, "\r", "<CR>\n"),
		"Received 09:30\n\x0b" + strings.TrimSpace(hl7Clean) + "\x1c\rClosed\n",
		"FHS|^~\\&\rBHS|^~\\&\r" + hl7Clean + "BTS|1\rFTS|1\r",
		strings.NewReplacer("|", "#", "^", "$", "\\", "@").Replace(hl7Clean),
		strings.Replace(hl7Clean, "\\.br\\", "\n", 1),
		strings.Replace(hl7Clean, "\\.br\\", "~", 1),
		strings.Replace(hl7Clean, "\\.br\\", "\\X0D0A\\", 1),
		strings.Replace(hl7Clean, "\\.br\\", "||||||F\rOBX|1|TX|1^Findings||", 1),
		strings.Replace(hl7Clean, "è", "\\XC3\\\\XA8\\", 1),
		strings.Replace(hl7Clean, "è", "\\H\\\\XE8\\\\N\\", 1),
		strings.Replace(hl7Clean, "Pneu", "Pneu\rADD|", 1),
		strings.Replace(hl7Clean, "2.5", "2.5||||||8859/1", 1),
		encoded(charmap.Windows1252, hl7Clean),
		encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), hl7Clean),
	} {
		expect(t, content, Options{}, `R1 "Findings: Fièvre\nA & B\nImpression: Pneumonia" [J18.9] new 2026-03-14 0042 female 45`)
	}
}

func TestHL7(t *testing.T) {
	text := func(words, status string) string { return "OBX|1|TX|||" + words + "||||||" + status + "\r" }
	mdm := func(event, id, parent string) string {
		return strings.Replace(hl7Header, "ORU^R01", "MDM^"+event, 1) + hl7Patient + "TXA|1|DS||20260301||||||||" + id + "|" + parent + "\r"
	}
	rtf := b64(`{\rtf1 Acute appendicitis}`)
	for _, c := range [][2]string{
		{encoded(charmap.ISO8859_5, strings.Replace(hl7Start, "2.5", "2.5||||||8859/5", 1)+text("кашель", "F")), `R1 "кашель"`},
		{hl7Start + text(`L4\L5 and 10^9, a\b`, "F"), `R1 "L4\\L5 and 10^9, a\\b"`},
		{hl7Start + text(`{\E\rtf1 a\E\par b}`, "F"), `R1 "a\nb"`},
		{hl7Start + text(`{\rtf1 a\par`, "F") + text(`b}`, "F"), `R1 "a\nb"`},
		{hl7Start + "OBX|1|ED|||^TEXT^RTF^Base64^" + rtf[:10] + "\rOBX|2|ED|||^TEXT^RTF^Base64^" + rtf[10:], `R1 "Acute appendicitis"`},
		{hl7Start + "OBX|1|ED|||^IM^GIF^Base64^" + b64("GIF89a\x00\x01"), "the document in it is a picture"},
		{hl7Start + text("a", "F") + "OBX|2|ED|||^AP^PDF^Base64^?", `R1 "a\n[An attachment was not read`},
		{hl7Start + "OBX|1|NM|1^Hb||13|g/dL\rOBX|2|XAD|||1 High St\r", "it has no report text"},
		{hl7Start + "OBX|1|NM|1^Size||13|mm\rOBX|2|XPN|||Doe\rOBX|3|CWE|2^Dx||K35.80^Appendicitis^I10C\r", `R1 "Size: 13 mm\nDx: Appendicitis" [K35.80] new`},
		{strings.Replace(hl7Clean, "ORU^R01", "ADT^A01", 1), `it is a message of type "ADT"`},
		{hl7Start + text("a", "F") + "OBR|2||R1|^Addendum\r" + text("b", "F") + "OBR|3||R2\r" + text("c", "F"), "R1 \"a\\nAddendum\\nb\"…\nR2 \"c\"…0042"},
		{hl7Start + text("a", "P") + hl7Start + text("b", "C") + hl7Start + text("", "U"), "skipped: the last version…\nR1 \"b\"…\nskipped"},
		{hl7Start + text("final", "F") + strings.Replace(hl7Start, "20260315", "20260314", 1) + text("early", "P"), "R1 \"final\"…\nskipped"},
		{hl7Start + text("a", "F") + strings.Replace(hl7Start, "R1|", "R1|FLOW", 1) + text("b", "F"), "R1 \"a\"…\nR1/FLOW \"b\""},
		{hl7Start + text("a", "F") + text("b", "D") + "NTE|1||c\r", `R1 "a" `},
		{hl7Start + text("a", "F") + hl7Start + text("a", "W"), "skipped…withdraws…\nskipped: report \"R1\" was withdrawn"},
		{hl7Start + text("a", "F") + "DG1|1||V30.00^^I9C\rDG1|2||540.9^^I9^K35.80^^I10\rDG1|3||1^^SCT", `R1 "a" [K35.80] new…"V30.00" is an ICD-9 code`},
		{mdm("T02", "D1", "") + text("a", "F") + mdm("T10", "D2", "D1") + text("b", "F"), "skipped…replaces…\nD2 \"b\" [] new 2026-03-01 0042"},
		{mdm("T11", "D1", ""), `skipped: report "D1" was withdrawn`},
		{hl7Start + text(strings.Repeat("a", 41<<20), "F"), "a: a message is longer than 40 MB"},
	} {
		expect(t, c[0], Options{}, c[1])
	}
	expect(t, hl7Clean, Options{FinalCodes: true}, "R1…[J18.9] 2026")
	expect(t, hl7Clean+"DG1|2|I9|486", Options{FinalCodes: true}, `"486" is an ICD-9 code`)
}

const (
	fhirPerson = `{"resourceType":"Patient","id":"p","name":[{"family":"Doe"}],"gender":"male","birthDate":"1980-03-14",` +
		`"identifier":[{"system":"http://hl7.org/fhir/sid/us-ssn","value":"111"},{"value":"0042"}]}`
	fhirFinding = `{"resourceType":"Observation","id":"o","code":{"text":"Findings"},"valueString":"Dilated"}`
	fhirResults = `{"id":"R1","status":"final","subject":{"reference":"Patient/p"},"effectiveDateTime":"2026-03-14T23:00:00-05:00",` +
		`"result":[{"reference":"Observation/o"}],"conclusion":"Appendicitis","resourceType":"DiagnosticReport",` +
		`"conclusionCode":[{"coding":[{"system":"http://snomed.info/sct","code":"1"},{"system":"http://hl7.org/fhir/sid/icd-10-cm","code":"K35.80"}]}]}`
	fhirWanted = `R1 "Findings: Dilated\nConclusion: Appendicitis" [K35.80] new 2026-03-14 0042 male 46`
)

func bundle(resources ...string) string {
	return `{"entry":[{"resource":` + strings.Join(resources, "},\n"+`{"resource":`) + `}],"type":"collection","resourceType":"Bundle"}`
}

func TestFHIR(t *testing.T) {
	note := func(fields, attachment string) string {
		return `{"resourceType":"DocumentReference","id":"D1",` + fields + `"content":[{"attachment":{` + attachment + `}}]}`
	}
	plain := `"data":"` + b64("Cough") + `"`
	for _, c := range [][2]string{
		{bundle(fhirResults, fhirPerson, fhirFinding), fhirWanted},
		{bundle(bundle(fhirResults, fhirPerson, fhirFinding), bundle(strings.Replace(fhirPerson, "0042", "7", 1))), fhirWanted},
		{"[" + fhirResults + "," + fhirPerson + "," + fhirFinding + "]", fhirWanted},
		{fhirPerson + "\r\n{oops\r\n" + fhirResults + "\r\n" + fhirFinding, "it is not one whole FHIR resource\n" + fhirWanted},
		{fhirResults, `R1 "[Some of its results were not in the files.]\nConclusion: Appendicitis" [K35.80] new 2026-03-14 p`},
		{note("", plain), `D1 "Cough"`},
		{note("", `"contentType":"text/plain; charset=windows-1251","data":"`+b64("\xea\xe0\xf8\xe5\xeb\xfc")+`"`), `D1 "кашель"`},
		{note("", `"contentType":"text/html","data":"`+b64("<b>a</b><br>b")+`"`), `D1 "a\nb"`},
		{note("", `"contentType":"application/xml","data":"`+b64(cdaClean)+`"`), `D1 "Note\n\nFindings:`},
		{bundle(note("", `"url":"Binary/b"`), `{"resourceType":"Binary","id":"b",`+plain+`}`), `D1 "Cough"`},
		{note("", `"url":"https://ehr.invalid/Binary/b"`), "it has no report text, only a link"},
		{note(`"docStatus":"entered-in-error",`, plain), `skipped: report "D1" was withdrawn`},
		{bundle(`{"resourceType":"MessageHeader"}`, fhirPerson, note("", ""), fhirFinding), `D1 "Dilated" [] new 0042 male`},
		{bundle(note(`"meta":{"lastUpdated":"2026-03-14T10:00:00Z"},`, plain), note(`"meta":{"lastUpdated":"2026-03-14T09:00:00Z"},`, plain)), "D1…\nskipped"},
		{fhirPerson, "a is FHIR, but holds no"},
		{bundle(note("", plain), fhirPerson)[:150], "D1…\na: it is damaged or incomplete"},
		{`{"id":"J1","text":"a","resourceType":"note"}`, `J1 "a"`},
	} {
		expect(t, c[0], Options{}, c[1])
	}
}

const (
	cdaHeader = `<?xml version="1.0" encoding="UTF-8"?><ClinicalDocument xmlns="urn:hl7-org:v3"><id root="1.2" extension="C1"/><title>Note</title>
<effectiveTime value="202603140930"/><recordTarget><patientRole><id root="2.16.840.1.113883.4.1" extension="111"/><id root="1.3" extension="0042"/>
<patient><name>Doe</name><administrativeGenderCode code="F"/><birthTime value="20000101"/></patient></patientRole></recordTarget>`
	cdaClean = cdaHeader + `<component><structuredBody><component><section><title>Findings</title><text>Fièvre</text>
<entry><observation><value code="1" codeSystem="2.16.840.1.113883.6.96"><translation code="R50.9" codeSystem="2.16.840.1.113883.6.90"/></value></observation></entry>
<entry><observation negationInd="true"><value code="J18.9" codeSystem="2.16.840.1.113883.6.90"/></observation></entry>
<entry><organizer><subject/><component><observation><value code="C50.9" codeSystem="2.16.840.1.113883.6.90"/></observation></component></organizer></entry>
<component><section><title>Chest</title><text><paragraph>Clear</paragraph></text></section></component>
</section></component></structuredBody></component></ClinicalDocument>`
)

func TestCDA(t *testing.T) {
	const want = `C1 "Note\n\nFindings:\nFièvre\n\nChest:\nClear" [R50.9] new 2026-03-14 0042 female 26`
	body := func(text string) string {
		return cdaHeader + "<component><nonXMLBody>" + text + "</nonXMLBody></component></ClinicalDocument>"
	}
	for _, c := range [][2]string{
		{cdaClean, want},
		{encoded(charmap.ISO8859_1, strings.Replace(cdaClean, "UTF-8", "ISO-8859-1", 1)), want},
		{encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), strings.Replace(cdaClean, "UTF-8", "UTF-16", 1)), want},
		{body(`<text representation="B64">` + b64(`{\rtf1 Cough}`) + `</text>`), `C1 "Note\n\nCough"`},
		{body(`<text><reference value="a.pdf"/></text>`), "it has no report text, only a link"},
		{body(""), "it has no report text"},
		{cdaClean[:600], "it is a damaged or incomplete CDA"},
	} {
		expect(t, c[0], Options{}, c[1])
	}
}

func TestRTFInACell(t *testing.T) {
	expect(t, "id,text\n1,{\\rtf1 lesión\\par caf\\'e9}\n2,{\\rtf1 }\n", Options{}, "1 \"lesión\\ncafé\"…\nit has no report text")
}

func fuzzMessages(f *testing.F, k kind, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		s := newSource(table.InMemory("a", content, table.Encoding{}), Options{}, newSurvey(), func(row Row) bool {
			if r := row.Report; row.Refused == nil && (r.ID == "" || r.Text == "" || !utf8.ValidString(r.Text)) {
				t.Errorf("took %+v", r)
			}
			return true
		})
		s.kind = k
		_ = s.surveyAndRead()
	})
}

func FuzzHL7(f *testing.F) {
	fuzzMessages(f, hl7Kind, hl7Clean, "\x0b"+hl7Start+"OBX|1|ED|||^TEXT^HTML^A^<p>\\XE9\\\rADD|a\rNTE|1||b\x1c")
}
func FuzzFHIR(f *testing.F) {
	fuzzMessages(f, fhirKind, bundle(fhirResults, fhirPerson, fhirFinding), fhirPerson+"\n"+fhirResults)
}
func FuzzCDA(f *testing.F) { fuzzMessages(f, cdaKind, cdaClean) }

func BenchmarkReadHL7(b *testing.B) {
	var file strings.Builder
	for i := range 100_000 {
		file.WriteString(strings.Replace(hl7Clean, "R1", fmt.Sprint("R", i), 1))
		file.WriteString(strings.Repeat("OBX|3|TX|3^Comment||The appendix is dilated, with stranding of the fat around it.||||||F\r", 10))
	}
	benchmarkRead(b, saved(b, "a.hl7", file.String()))
}

func benchmarkRead(b *testing.B, path string) {
	for b.Loop() {
		for row, err := range Read(path, Options{}) {
			if err := cmp.Or(err, row.Refused); err != nil {
				b.Fatal(err)
			}
		}
	}
}
