package exchange

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"icdesk/internal/report"
)

func saved(t testing.TB, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// outcome describes each row in a line.
func outcome(path string, o Options) (string, error) {
	var lines []string
	for row, err := range Read(path, o) {
		if err != nil {
			return strings.Join(lines, "\n"), err
		}
		r := row.Report
		line := strings.TrimSpace(fmt.Sprintf("%s %q %v %s %s%s", r.ID, r.Text, r.Codes, r.Date, r.Sex, r.Status))
		if row.Refused != nil {
			line = fmt.Sprintf("%s: %v", row.Where, row.Refused)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n"), nil
}

func encoded(e encoding.Encoding, text string) string {
	out, _ := e.NewEncoder().String(text)
	return out
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	const clean = "id,text,codes,date\n007,\"Fièvre,\ntoux\",J18.9 R05,2026-03-04\n008,Pain,,2026-03-14\n"
	const want = "007 \"Fièvre,\\ntoux\" [J18.9 R05] 2026-03-04\n008 \"Pain\" [] 2026-03-14"
	for name, content := range map[string]string{
		"clean.csv":     clean,
		"windows.csv":   encoded(charmap.Windows1252, strings.ReplaceAll(clean, "\n", "\r\n")),
		"mac.csv":       strings.ReplaceAll(clean, "\n", "\r"),
		"unicode.txt":   encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "ID\tReport_Text\tICD10\tDate\n007\t\"Fièvre,\ntoux\"\tJ18.9,R05\t3/4/2026 9:30 AM\n008\tPain\tNULL\t3/14/26\n"),
		"title.csv":     "\uFEFFReport;;;;\nWeek 10, east wing;;;;\n\nVerslagnummer;Tekst;Nevendiagnose 1;Hoofddiagnose;Datum\n007;\"Fièvre,\ntoux\";R05;J18.9;4 mrt 2026\n;;;;\n008;Pain;;;14-03-2026\n",
		"further.csv":   "id,text,code,date\n007,\"Fièvre,\ntoux\",J18.9,20260304\n008,Pain,,\"March 14th, 2026\"\n007,,R05,\n007,\"Fièvre,\ntoux\",J18.9,20260304\n",
		"merged.csv":    "ID|Текст|Код МКБ-10|Дата\n007|\"Fièvre,\ntoux\"|J18.9|04.03.2026\n||R05|\n008|Pain||14 марта 2026 г.\n",
		"pieces.csv":    "id,text 1,text 2,codes,date,status\n007,\"Fièvre,\",toux,\"['J18.9', 'R05']\",46085,signed\n008,Pain,,,2026/3/14,signed\n",
		"lenient.jsonl": `{"id":"007","text":"Fièvre,\ntoux","codes":"J18.9, R05, R05","date":"2026-03-04T23:00:00-05:00","sex":null}` + "\r\n\r\n" + `{"id":"008","text":"Pain","codes":null,"date":20260314,"other":{}}`,
	} {
		if got, err := outcome(saved(t, name, content), Options{}); got != want || err != nil {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
	}
}

func TestRows(t *testing.T) {
	for _, c := range []struct {
		name, content, want string
		options             Options
	}{
		{name: "a.csv", content: "id,Findings,Impression,status\n1,5\" nail,Wound,Final\n", want: `1 "Findings: 5\" nail\nImpression: Wound" []`},
		{name: "a.csv", content: "id,texto,sexo\n1,a,M\n2,b,H\n", want: "1 \"a\" []  female\n2 \"b\" []  male"},
		{name: "a.csv", content: "id,text,sex\n1,a,M\n", want: `1 "a" []  male`},
		{name: "a.csv", content: "id,text,sex,age\n1,a,Ｆ,4.5E+01\n", want: `1 "a" []  female`},
		{name: "a.csv", content: "Patient number,ICD-10 code,Report\n7,D18.0,a\n7,M51.4,\n7,I26,b\n", want: `-2 "a" [D18.0 M51.4]`},
		{name: "a.csv", content: "Patient number,ICD-10 code,Report\n7,D18.0,a\n8,M51.4,\n", want: "row 3: it has no report text"},
		{name: "a.csv", content: "id,text\n=\"01\",a\n'02,b\n", want: "01 \"a\" []\n02 \"b\""},
		{name: "a.csv", content: "id,text,code\n1,a,I21.9 (ruled out)\n", want: "[I21.9 (ruled out)]"},
		{name: "a.csv", content: "id,line,text\n1,1,a\n", want: `1 "a"`},
		{name: "a.csv", content: "id,text,code\n1,a,\"R05 - Cough, dry; Fever (R50.9)|I10: Hypertension\"\n", want: "[R05 R50.9 I10]"},
		{name: "a.csv", content: "id,text,code\n1,a,\"R05 - Cough, I10\"\n", want: "[R05 - Cough I10]"},
		{name: "a.csv", content: "id,text,date\n1,a,0000-00-00\n2,b,14MAR2026:09:30:00\n", want: "1 \"a\" []\n2 \"b\" [] 2026-03-14"},
		{name: "a.jsonl", content: `{"id":1,"text":"NaN","age":NaN,"codes":["A"],"decisions":[{"code":"A","verdict":"added","time":"2026-03-14 09:00:00+0000"}]}`, want: `1 "NaN" [A]`},
		{name: "a.csv", content: "id,text\n1,a\n1,b\n", want: "a.csv, row 3: row 2 has the same id"},
		{name: "a.csv", content: "id,text\n\n1,a,b\n2,c\n", want: "a.csv, row 3: it has 3 cells"},
		{name: "a.csv", content: "id,text\n1.23457E+11,a\n", want: "rounded the id"},
		{name: "a.csv", content: "id,text\n1\x00\x00,a\n", want: `1 "a"`},
		{name: "a.csv", content: "id, text\n1, a \x00\n", want: `1 "a"`},
		{name: "a.csv", content: "text\nfever, cough\n", want: `-2 "fever, cough"`},
		{name: "a.csv", content: "id,text,date\n1,a,2026-02-30\n", want: "is not a date"},
		{name: "a.csv", content: "id,text,date\n1,a,03/04/2026\n", want: "2026-04-03", options: Options{DateOrder: DayFirst}},
		{name: "a.csv", content: "k,blurb\n1,a\n", want: `1 "a"`, options: Options{Columns: Columns{ID: "K", Text: []string{"blurb"}}}},
		{name: "a.csv", content: encoded(charmap.Windows1251, "id,text\n1,кашель\n"), want: "кашель", options: Options{Encoding: "windows-1251"}},
		{name: "a.txt", content: strings.Repeat("a ", 1<<19+9) + "é", want: `a é"`},
		{name: "a.txt", content: strings.Repeat("a ", 1<<19+9) + "\xe9", want: `a é"`},
		{name: "a.txt", content: "é", want: `"é"`, options: Options{Encoding: "windows-1251"}},
		{name: "a.txt", content: "BMI 31.\r\nHistory, findings\r\n", want: `-1 "BMI 31.\nHistory, findings\n"`},
		{name: "a.txt", content: strings.Repeat("a", report.MaxTextBytes+1), want: "longer than 5 MB"},
		{name: "a.jsonl", content: `{"text":` + "\n" + `{"id":12,"text":"a"}`, want: "input)\n12 \"a\""},
		{name: "a.jsonl", content: `{"text":"ab","codes":["A"],"evidence":[{"code":"A","parts":[[0,1],[1,1]]}]}`, want: `"ab" [A]`},
		{name: "a.jsonl", content: `{"text":" "}`, want: "line 1: it has no report text"},
		{name: "a.jsonl", content: `{"text":"é","codes":["A"],"evidence":[{"code":"A","start":"0","end":2.0}]}`, want: "outside the text of 1"},
		{name: "a.jsonl", content: `{"id":1,"text":"a","codes":{},"evidence":3}`, want: `1 "a" []`, options: Options{IgnoreCodes: true}},
		{name: "a.jsonl", content: `{"text":"a","codes":["A"],"decisions":[{"code":"A","verdict":"rejected"}]}`, want: "both among the codes and rejected"},
	} {
		if got, err := outcome(saved(t, c.name, c.content), c.options); !strings.Contains(got, c.want) || err != nil {
			t.Errorf("%.80q: got %.200q, %v; want %q", c.content, got, err, c.want)
		}
	}
}

func TestAmbiguityComesBeforeAnyRowAndNamesItsOption(t *testing.T) {
	for content, want := range map[string]Option{
		"text,date\na,2026-01-01\nb,03/04/2026\n":               DateOrderOption,
		"text,date\na,13/01/2026\nb,01/13/2026\nc,03/04/2026\n": DateOrderOption,
		"id,blurb\n1,a\n": TextColumnOption,
		"text\né\n" + strings.Repeat("a\n", 5000) + "caf\xe9 noir\n": EncodingOption,
		"t\x00e\x00x\x00t\x00\n\x00a\x00":                            EncodingOption,
	} {
		got, err := outcome(saved(t, "a.csv", content), Options{})
		if unclear, ok := errors.AsType[*AmbiguityError](err); got != "" || !ok || unclear.Option != want {
			t.Errorf("%.60q: got %.60q, %v", content, got, err)
		}
	}
}

func TestCodePageOfTheLanguageLeavesUnicodeAlone(t *testing.T) {
	const clean = "text\nкашель"
	for _, content := range []string{clean, encoded(charmap.Windows1251, clean)} {
		if got, err := outcome(saved(t, "a.csv", content), Options{UsualCodePage: "windows-1251"}); err != nil || !strings.Contains(got, `"кашель"`) {
			t.Errorf("%q: got %q, %v", content, got, err)
		}
	}
	if got, err := outcome(saved(t, "a.csv", "text\ncafé"), Options{}); err != nil || !strings.Contains(got, `"café"`) {
		t.Errorf("an accent that ends the file: got %q, %v", got, err)
	}
}

func TestWorkbookCellsMeanWhatTheyShow(t *testing.T) {
	book := excelize.NewFile()
	padded, _ := book.NewStyle(&excelize.Style{CustomNumFmt: new("00000")})
	european, _ := book.NewStyle(&excelize.Style{CustomNumFmt: new("dd/mm/yy")})
	bold, _ := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	_, err := book.NewSheet("Legend")
	day, path := time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC), filepath.Join(t.TempDir(), "a.xlsx")
	if err := errors.Join(err,
		book.SetSheetRow("Legend", "A1", &[]any{"Code", "Description"}), book.SetSheetRow("Legend", "A2", &[]any{"R05", "Cough"}),
		book.SetCellStr("Sheet1", "A1", "March"), book.SetSheetRow("Sheet1", "B3", &[]any{"ID", "Text", "Date"}),
		book.SetSheetRow("Sheet1", "B4", &[]any{7, "a", day}), book.SetSheetRow("Sheet1", "B6", &[]any{123456789012345, "b", day}),
		book.SetCellStyle("Sheet1", "B4", "B4", padded), book.SetCellStyle("Sheet1", "D4", "D4", european),
		book.SetCellStyle("Sheet1", "B6", "B6", bold), book.SaveAs(path),
	); err != nil {
		t.Fatal(err)
	}
	if got, err := outcome(path, Options{}); got != "00007 \"a\" [] 2026-03-04\n123456789012345 \"b\" [] 2026-03-04" || err != nil {
		t.Error(got, err)
	}
}

func TestOtherFilesAreRefusedWhole(t *testing.T) {
	for content, want := range map[string]string{
		`{\rtf1 a`: "RTF", "FHS|^~\\&|": "HL7", `{"resourceType":"Bundle"}`: "FHIR", "": "empty",
		"<html><p>a</p>": "HTML", "PK\x03\x04\x00": "zip", "id,text\n1,a\n2,\"b\n3,c\n": "not closed",
	} {
		if got, err := outcome(saved(t, "a.txt", content), Options{}); got != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v", content, got, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("a.csv", "id;text;codes;date;age;sex\n1;\"é\";A00;3 mar 26;6 mo;M\n")
	f.Add("a.jsonl", `{"text":"é","codes":["A"],"evidence":[{"code":"A","parts":[[0,1]]}]}`)
	f.Fuzz(func(t *testing.T, name, content string) {
		if name != "a.jsonl" {
			name = "a.csv"
		}
		for row, err := range Read(saved(t, name, content), Options{}) {
			if r := row.Report; cmp.Or(err, row.Refused) == nil && (r.ID == "" || r.Text == "" || !utf8.ValidString(r.Text)) {
				t.Errorf("took %+v", r)
			}
		}
	})
}

func BenchmarkReadJSONL(b *testing.B) {
	line := `{"id":"R-1","text":"` + strings.Repeat(`Sin lesión focal.\n`, 100) + `","codes":["K35.80","I10"],"date":"2026-03-14"}` + "\n"
	path := saved(b, "a.jsonl", strings.Repeat(line, 5000))
	b.SetBytes(int64(len(line)) * 5000)
	for b.Loop() {
		for row, err := range Read(path, Options{}) {
			if err := cmp.Or(err, row.Refused); err != nil {
				b.Fatal(err)
			}
		}
	}
}

func TestAnAssumedCodePageIsToldOnceWithAWord(t *testing.T) {
	for _, content := range []string{"text\ntos\nuna lesión leve\notra lesión", hl7Start + "OBX|1|TX|||una lesión leve||||||F\r"} {
		path := saved(t, "a.csv", encoded(charmap.Windows1252, content))
		for encoding, want := range map[string]int{"": 1, "windows-1252": 0} {
			told := 0
			for row, err := range Read(path, Options{Encoding: encoding}) {
				if err != nil {
					t.Fatal(err)
				}
				if strings.Contains(row.Remark, `windows-1252 it reads "lesión"`) {
					told++
				}
			}
			if told != want {
				t.Errorf("%q with %q: told %d times", content, encoding, told)
			}
		}
	}
}
