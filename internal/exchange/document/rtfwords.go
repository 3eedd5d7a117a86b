package document

import (
	"cmp"
	"fmt"
	"strconv"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/ianaindex"
)

const macCodePage = 10000

var rtfSigns = map[string]rune{
	"par": '\n', "line": '\n', "sect": '\n', "page": '\n', "column": '\n', "tab": '\t', "nestcell": '\t',
	"emdash": '—', "endash": '–', "emspace": ' ', "enspace": ' ', "qmspace": ' ', "bullet": '•',
	"lquote": '‘', "rquote": '’', "ldblquote": '“', "rdblquote": '”',
}

// rtfCharsets gives the code page of each \fcharset. The others use the document's.
var rtfCharsets = map[int]int{
	0: 1252, 77: macCodePage, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258,
	177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850,
}

var codePageNames = map[int]string{
	437: "ibm437", 850: "ibm850", 852: "ibm852", 866: "ibm866", 932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5",
	macCodePage: "macintosh", 10007: "x-mac-cyrillic", 65001: "utf-8",
}

func fromCodePage(text []byte, codePage int) ([]byte, error) {
	name := cmp.Or(codePageNames[codePage], "windows-"+strconv.Itoa(codePage))
	named, _ := charset.Lookup(name)
	if named == nil {
		named, _ = ianaindex.IANA.Encoding(name)
	}
	if named == nil {
		return nil, fmt.Errorf("it is RTF in code page %d, which ICDesk does not know; save it as .docx", codePage)
	}
	return named.NewDecoder().Bytes(text)
}

func (r *rtfReader) controlWord(word string, number int) {
	switch word {
	case "bin":
		_, _ = r.in.Discard(max(number, 0))
	case "u":
		r.unicode(number)
	case "uc":
		r.fallback = number
	case "ansicpg":
		r.codePage = cmp.Or(number, r.codePage)
	case "mac":
		r.codePage = macCodePage
	case "pc":
		r.codePage = 437
	case "pca":
		r.codePage = 850
	case "fonttbl":
		r.fontTable = true
	case "fcharset":
		r.setFontCodePage(rtfCharsets[number])
	case "cpg":
		r.setFontCodePage(number)
	case "deff":
		r.defaultFont, r.font = number, number
	case "f":
		r.font = number
	case "plain":
		r.font, r.hidden, r.deleted, r.struck = r.defaultFont, false, false, false
	case "v":
		r.hidden = number != 0
	case "deleted", "mvf":
		r.deleted = number != 0
	case "strike", "striked":
		r.struck = number != 0
	case "cell":
		if !r.skipped {
			r.endCell(r.rowStart)
		}
	case "row", "nestrow": // \nestrow stands in a skipped group
		r.addRune('\n')
		r.rowStart = len(r.text)
	case "trowd":
		r.rowStart = len(r.text)
	case "footnote", "shptxt":
		r.space()
	case "colortbl", "stylesheet", "info", "pict", "objdata", "fldinst", "annotation", "xe", "tc", "sp", "shprslt", "nonesttables",
		"header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf", "pntxta", "pntxtb":
		r.skipped = true
	default:
		if sign, ok := rtfSigns[word]; ok {
			r.sign(sign)
		}
	}
}

func (r *rtfReader) setFontCodePage(codePage int) {
	if font := r.fonts[r.font]; r.fontTable {
		font.codePage = codePage
		r.fonts[r.font] = font
	}
}
