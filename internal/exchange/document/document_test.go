package document

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"icdesk/internal/report"
)

// check takes a want that starts with "!" as part of an error.
func check(t *testing.T, input, got string, err error, want string) {
	t.Helper()
	if fault, ok := strings.CutPrefix(want, "!"); ok && (err == nil || !strings.Contains(err.Error(), fault)) || !ok && (err != nil || got != want) {
		t.Errorf("%.120q: got %.120q, %v; want %q", input, got, err, want)
	}
}

func section(content []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content)))
}

var rtfCases = map[string]string{
	`{\rtf1\ansi{\fonttbl{\f0 Arial;}}{\colortbl;\red0;}{\info{\author A}}Fi\'e8vre\par\b No\b0  cough\line 5\~mm \{a\}}`: "Fièvre\nNo cough\n5 mm {a}",
	`{\rtf1\ansicpg1251 \'ea\'e0\'f8\'e5\'eb\'fc}`:                                     "кашель",
	`{\rtf1{\fonttbl\f0\fcharset0 A;\f1\fcharset204 B;}\f0\'e9{\f1\'e9}\'e9}`:          "éйé",
	`{\rtf1\ansicpg932 \'94\'78}`:                                                      "肺",
	`{\rtf1\mac \'8e}`:                                                                 "é",
	`{\rtf1 \u1078?a{\uc2\u1078\'3f\'3fb}{\uc0\u233 c}\u-10179?\u-8704?}`:              "жaжbéc😀",
	`{\rtf1{\fonttbl{\f1\fcharset2{\*\panose 05}Symbol;}}5 {\f1 m}g {\f1\u-3917\'b3}}`: "5 µg ≥",
	`{\rtf1\trowd\cellx9 Site\cell Result\cell\row\trowd\cell Benign\cell\row End}`:    "Site\tResult\n\tBenign\nEnd",
	`{\rtf1 a{\*\footnote b}\par\trowd\cell{c\par}\cell d\cell\row}`:                   "a b\n\tc\td",
	`{\rtf1{\header Name\par}{\footer Page\par}Body}`:                                  "Body",
	`{\rtf1{\field{\*\fldinst HYPERLINK "x"}{\fldrslt Seen}}}`:                         "Seen",
	`{\rtf1 a{\pict\bin3 }}{ 0a0b}{\*\unknown b}c}`:                                    "ac",
	`{\rtf1 {\deleted Malignant }{\v note }\strike Acute \strike0 Benign}`:             "Benign",
	`{\rtf1 a{\shp{\*\shpinst{\sp{\sn x}}{\shptxt box}}{\shprslt box}}}`:               "a box",
	"{\\rtf1 one\\\ntw\r\no}\r\n{\\rtf1 three}\x00":                                    "one\ntwo\nthree",
	`{\rtf1 No {\b evidence`:                                                           "!cut short",
	`{\rtf1 a}\par b}`:                                                                 "!braces",
	`{\rtf1\ansicpg9 \'e9}`:                                                            "!code page 9",
}

func TestRTF(t *testing.T) {
	for input, want := range rtfCases {
		got, err := RTF(strings.NewReader(input))
		check(t, input, got, err, want)
	}
	for input, want := range map[string]string{
		"Findings: {\\rtf1\\ansi lesión}\nImpression: {\\rtf1 caf\\'e9\\par}": "Findings: lesión\nImpression: café",
		RTFStart + strings.Repeat("{", MaxNesting):                            "!nested",
		RTFStart + "1 " + strings.Repeat("a ", report.MaxTextBytes):           "!5 MB",
	} {
		got, err := RTFText(input)
		check(t, input, got, err, want)
	}
}

func docx(body string) *io.SectionReader {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range map[string]string{"word/document.xml": body, "word/header1.xml": "<w:t>Name</w:t>"} {
		part, _ := archive.Create(name)
		fmt.Fprintf(part, `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">%s</w:document>`, content)
	}
	archive.Close()
	return section(file.Bytes())
}

func TestDOCX(t *testing.T) {
	run := func(text string) string { return "<w:r><w:t>" + text + "</w:t></w:r>" }
	cell := func(text string) string { return "<w:tc><w:p>" + run(text) + "</w:p></w:tc>" }
	for _, c := range [][2]string{
		{"<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>" + run("Fiè") + run("vre") + "<w:r><w:tab/><w:t>a</w:t><w:br/></w:r></w:p><w:p>" + run("b") + "</w:p>", "Fièvre\ta\n\nb"},
		{"<w:tbl><w:tr>" + cell("Site") + cell("Result") + "</w:tr><w:tr>" + cell("") + cell("Benign") + "</w:tr></w:tbl>", "Site\tResult\n\tBenign"},
		{"<w:del><w:r><w:delText>Malignant</w:delText></w:r></w:del><w:moveFrom>" + run("x") + "</w:moveFrom><w:ins>" + run("Benign") + "</w:ins>", "Benign"},
		{`<w:r><w:rPr><w:vanish/></w:rPr><w:t>a</w:t></w:r><w:r><w:rPr><w:strike w:val="0"/></w:rPr><w:instrText>PAGE</w:instrText><w:t>b</w:t></w:r>`, "b"},
		{"<mc:Choice>" + run("box") + "</mc:Choice><mc:Fallback>" + run("box") + "</mc:Fallback>", "box"},
		{`<w:checkBox><w:default w:val="0"/></w:checkBox><w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox><w:sym w:font="Symbol" w:char="F06D"/>`, "☐☒µ"},
		{"<w:p>", "!damaged"},
		{"<w:altChunk/>", "!another format"},
		{strings.Repeat("<w:p>", MaxNesting), "!nested"},
	} {
		got, err := DOCX(docx(c[0]))
		check(t, c[0], got, err, c[1])
	}
}

func TestDOCXPastTheLimitIsRefusedUnopened(t *testing.T) {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "word/document.xml", Method: zip.Deflate, UncompressedSize64: maxUnzippedBytes + 1})
	archive.Close()
	got, err := DOCX(section(file.Bytes()))
	check(t, "", got, err, "!200 MB")
}

func TestMarkup(t *testing.T) {
	for input, want := range map[string]string{
		"<html><title>x</title><style>p{}</style><p>No\n  <b>a</b>cute&nbsp;change<br>3 &lt; 4</p><pre>a  b\nc</pre>":            "No acute change\n3 < 4\na  b\nc",
		`<list><item>a</item><item><content revised="delete"><content>b</content>c</content>d</item></list>`:                     "a\nd",
		"<table><tr>\n<th>Site</th> <th>Result</th></tr>\n<tr><td><paragraph>Skin</paragraph></td><td>Benign</td></tr></table>z": "Site\tResult\nSkin\tBenign\nz",
		"<v3:paragraph><![CDATA[a < b]]></v3:paragraph><title/>c":                                                                "a < b\nc",
	} {
		got, err := Markup(input)
		check(t, input, got, err, want)
	}
}

// pdf has no cross-reference table, which PDFium rebuilds.
func pdf(trailer string, pages ...string) *io.SectionReader {
	var objects, kids string
	for i, content := range pages {
		kids += fmt.Sprintf("%d 0 R ", 10+2*i)
		objects += fmt.Sprintf("%d 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>> endobj\n", 10+2*i, 11+2*i)
		objects += fmt.Sprintf("%d 0 obj <</Length %d>> stream\n%s\nendstream endobj\n", 11+2*i, len(content), content)
	}
	return section(fmt.Appendf(nil, "%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[%s]/Count %d>> endobj\n"+
		"3 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>> endobj\n%strailer <</Root 1 0 R%s>>\n%%%%EOF\n",
		kids, len(pages), objects, trailer))
}

const typedPage = `BT /F 12 Tf 50 700 Td (Fi\350vre.) Tj 0 -20 Td (No cough.) Tj ET`

func TestPDF(t *testing.T) {
	const scan = "600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
	key := strings.Repeat("k", 32)
	for _, c := range []struct {
		file *io.SectionReader
		want string
	}{
		{section([]byte("%PDF-1.4\n1 0 obj")), "!damaged"},
		{pdf("/Encrypt<</Filter/Standard/V 1/R 2/P -4/O("+key+")/U("+key+")>>/ID[(a)(a)]", typedPage), "!encrypted"},
		{pdf("", scan), "!scanned"},
		{pdf("", typedPage, typedPage), "Fièvre.\nNo cough.\nFièvre.\nNo cough."},
		{pdf("", typedPage, scan), "Fièvre.\nNo cough.\n\n[Page 2 is a picture, and words in it may be missing here.]"},
	} {
		got, err := PDF(c.file)
		check(t, "", got, err, c.want)
	}
}

func BenchmarkPDF(b *testing.B) {
	page := "BT /F 9 Tf 50 750 Td " + strings.Repeat("(The appendix is dilated, with stranding of the fat around it.) Tj 0 -12 Td ", 50) + "ET"
	if _, err := pdfEngine(); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := PDF(pdf("", page)); err != nil {
			b.Fatal(err)
		}
	}
}

func fuzzText(f *testing.F, read func(string) (string, error)) {
	f.Fuzz(func(t *testing.T, input string) {
		if text, _ := read(input); !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\r") {
			t.Errorf("read %q", text)
		}
	})
}

func FuzzRTF(f *testing.F) {
	for input := range rtfCases {
		f.Add(input)
	}
	fuzzText(f, func(input string) (string, error) { return RTF(strings.NewReader(input)) })
}

func FuzzDOCX(f *testing.F) {
	f.Add(`<tr><tc><p><r><rFonts ascii="Symbol"/><t>a</t><sym char="F06D"/></r><del><t>b</t></del></p></tc></tr>`)
	fuzzText(f, func(input string) (string, error) {
		var r wordReader
		_ = r.read(strings.NewReader(input))
		return r.result()
	})
}

func FuzzMarkup(f *testing.F) {
	f.Add(`<tr><td><pre>a</pre></td></tr><content revised="delete">b</content>`)
	fuzzText(f, Markup)
}
