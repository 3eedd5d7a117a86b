package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
)

// packed makes a workbook of one sheet's rows and the shared strings. Style 1 is a date, 2 pads with zeros, 3 is General by name.
func packed(rows, shared string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range map[string]string{
		workbookPart: `<workbook xmlns:r="r"><workbookPr date1904="1"/><sheets><sheet name="Old" state="hidden" r:id="x"/><sheet name="A" r:id="a"/></sheets></workbook>`,
		linksPart: `<Relationships><Relationship Id="a" Target="/xl/a.xml"/><Relationship Type="x/sharedStrings" Target="text.xml"/>` +
			`<Relationship Type="x/styles" Target="styles.xml"/></Relationships>`,
		"xl/a.xml":    "<worksheet><sheetData>" + rows + "</sheetData></worksheet>",
		"xl/Text.xml": "<sst>" + shared + "</sst>",
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/><numFmt numFmtId="165" formatCode="General"/></numFmts>` +
			`<cellXfs><xf/><xf numFmtId="22"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`,
	} {
		part, _ := archive.Create(name)
		_, _ = io.WriteString(part, content)
	}
	_ = archive.Close()
	return file.Bytes()
}

// cellsOf gives the header and every row.
func cellsOf(file *File) (all [][]string, err error) {
	tables, err := file.Tables(func([]string) int { return 1 })
	for _, table := range tables {
		all = append(all, table.Header)
		for row, err := range table.Rows() {
			if err != nil {
				return all, err
			}
			all = append(all, row.Cells)
		}
	}
	return all, err
}

const everyKindOfCell = `<row><c t="s"><v>0</v></c><c r="C1" t="inlineStr"><is><t>a_x000D__x005F_x000D_</t></is></c><c t="b"><v>1</v></c>` +
	`<c t="str"><f>A1</f><v>b</v></c><c s="1"><v>44623.5</v></c><c s="2"><v>7</v></c><c s="3"><v>1.23456789012345E14</v></c><c><v>2.2999999999999998</v></c></row>`

func TestWorkbookCells(t *testing.T) {
	got, err := cellsOf(InMemory("a", packed(everyKindOfCell, `<si><r><t>Fi</t></r><r><t>èvre</t></r><rPh><t>x</t></rPh></si>`), Encoding{}))
	if want := `[["Fièvre" "" "a\r_x000D_" "TRUE" "b" "2026-03-04" "007" "123456789012345" "2.3"]]`; fmt.Sprintf("%q", got) != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestDamageInASheetIsNotItsEnd(t *testing.T) {
	for _, rows := range []string{`<row><c><v>1</v></c></row><row><c><v>2</c></row>`, `<row><c t="s"><v>5</v></c></row>`} {
		if got, err := cellsOf(InMemory("a", packed(rows, ""), Encoding{})); err == nil || !strings.Contains(err.Error(), "a is damaged") {
			t.Errorf("%s: got %q, %v", rows, got, err)
		}
	}
}

func TestLargeWorkbookLeavesNoTextOnDisk(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TMP", temporary)
	filler := "<si><t>" + strings.Repeat("a", heldStringBytes) + "</t></si>"
	file := InMemory("a", packed(`<row><c t="s"><v>2</v></c><c t="s"><v>1</v></c></row>`, filler+"<si><t>appendicitis</t></si><si><t>cough</t></si>"), Encoding{})
	if got, err := cellsOf(file); fmt.Sprint(got) != "[[cough appendicitis]]" || err != nil {
		t.Fatal(got, err)
	}
	spilled, err := io.ReadAll(io.NewSectionReader(file.workbook.shared.spill, 0, 1<<10))
	if err != nil || len(spilled) == 0 || bytes.Contains(spilled, []byte("appendicitis")) {
		t.Errorf("the temporary file holds %q, %v", spilled, err)
	}
	closeErr := file.Close()
	if left, err := os.ReadDir(temporary); len(left) > 0 || errors.Join(err, closeErr) != nil {
		t.Error(left, err, closeErr)
	}
}

func FuzzWorkbook(f *testing.F) {
	f.Add(everyKindOfCell, "<si><t>a</t></si>")
	f.Fuzz(func(t *testing.T, rows, shared string) {
		got, _ := cellsOf(InMemory("a", packed(rows, shared), Encoding{}))
		for _, row := range got {
			if len(row) != len(got[0]) {
				t.Errorf("%q does not fit under %q", row, got[0])
			}
		}
	})
}
