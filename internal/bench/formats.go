//go:build linux

package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// formats times each reader by importing uncoded reports into an empty workspace, where nothing is trained.
func (b *bench) formats() {
	timeImport := func(format string, s series, save func(a archive, folder string)) {
		s.unseen = true
		b.attempt("import, "+format, func(b *bench) {
			b.growths = append(b.growths, b.compare("import, "+format, s, func(a archive) usage {
				folder, dir := b.newFolder(), b.emptyWorkspace()
				defer os.RemoveAll(folder)
				defer os.RemoveAll(dir)
				save(a, folder)
				return b.cli("import", "-w", dir, folder)
			})...)
		})
	}
	for _, s := range []series{someReports, longReports} {
		for _, format := range []string{"jsonl", "csv", "xlsx", "fhir"} {
			timeImport(format, s, func(a archive, folder string) {
				b.cli("export", "-w", b.workspace(a).dir, "--format", format, "-o", filepath.Join(folder, "reports"))
			})
		}
		for _, d := range documents {
			if d.format == "pdf" && s.joined == 0 {
				s.count /= 10
			}
			timeImport(d.format, s, func(a archive, folder string) {
				for r := range records(b.file(a)) {
					r.Text = markup.ReplaceAllString(r.Text, " ")
					check(os.WriteFile(filepath.Join(folder, r.ID+"."+d.format), []byte(d.content(r)), 0o600))
				}
			})
		}
	}
}

// markup is what some format would need escaped.
var markup = regexp.MustCompile(`[^\w .,:;%/-]`)

// documents are the formats that ICDesk reads but does not write.
var documents = []struct {
	format  string
	content func(record) string
}{
	{"txt", func(r record) string { return r.Text }},
	{"rtf", func(r record) string { return `{\rtf1\ansi ` + sentences(`%s\par `, r) + "}" }},
	{"hl7", func(r record) string {
		return "MSH|^~\\&|||||20260314||ORU^R01|" + r.ID + "|P|2.5\rOBR|1||" + r.ID + "\r" + sentences("OBX||TX|||%s||||||F\r", r)
	}},
	{"cda", func(r record) string {
		return `<ClinicalDocument xmlns="urn:hl7-org:v3"><id root="1.2" extension="` + r.ID + `"/><component><structuredBody><component><section><text>` +
			sentences("<paragraph>%s</paragraph>", r) + "</text></section></component></structuredBody></component></ClinicalDocument>"
	}},
	{"docx", docx},
	{"pdf", pdf},
}

func sentences(pattern string, r record) string {
	return strings.Join(each(pattern, strings.SplitAfter(r.Text, ". ")...), "")
}

func docx(r record) string {
	var file bytes.Buffer
	parts := zip.NewWriter(&file)
	must(fmt.Fprint(must(parts.Create("word/document.xml")), `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>`,
		sentences(`<w:p><w:r><w:t>%s</w:t></w:r></w:p>`, r), "</w:body></w:document>"))
	check(parts.Close())
	return file.String()
}

func pdf(r record) string {
	const linesPerPage = 60
	objects, pages := []string{"<</Type/Catalog/Pages 2 0 R>>", ""}, []string{}
	for lines := range slices.Chunk(strings.SplitAfter(r.Text, ". "), linesPerPage) {
		content := "BT /F 4 Tf 12 TL 20 770 Td " + strings.Join(each("(%s)' ", lines...), "") + "ET"
		objects = append(objects, fmt.Sprintf("<</Length %d>>stream\n%s\nendstream", len(content), content),
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents %d 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>", len(objects)+1))
		pages = append(pages, fmt.Sprintf("%d 0 R", len(objects)))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids%v/Count %d>>", pages, len(pages))
	file, places := bytes.NewBufferString("%PDF-1.4\n"), ""
	for i, object := range objects {
		places += fmt.Sprintf("%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(file, "xref\n0 %d\n0000000000 65535 f \n%strailer<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n", len(objects)+1, places, file.Len())
	return file.String()
}
