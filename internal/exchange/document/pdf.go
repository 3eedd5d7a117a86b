package document

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	maxPDFPages       = 2000
	maxPDFMemoryPages = 1 << 30 >> 16
	maxPDFTime        = 2 * time.Minute
	// stampLetters is the most that a fax header or a page stamp adds to a scanned page.
	stampLetters = 120
)

var (
	errScanned      = errors.New("it is a scanned PDF, with no text layer; run text recognition (OCR) on it first")
	errEncryptedPDF = errors.New("it is an encrypted PDF; save a copy without the password")
	errLongPDF      = fmt.Errorf("it has more than %d pages, the limit for a PDF", maxPDFPages)
)

// pdfEngine compiles PDFium on first use, which takes seconds. It runs in a sandbox that sees no files.
var pdfEngine = sync.OnceValues(func() (pdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		Context: experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(maxPDFMemoryPages).WithCloseOnContextDone(true),
		MaxIdle: 1, MaxTotal: 1, ReuseWorkers: true,
		FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
	})
})

// PDF reads a PDF's text layer. A scanned page among others is marked in the text.
func PDF(content *io.SectionReader) (string, error) {
	engine, err := pdfEngine()
	if err != nil {
		return "", fmt.Errorf("the PDF reader did not start: %w", err)
	}
	instance, err := engine.GetInstanceWithContext(context.Background())
	if err != nil {
		return "", fmt.Errorf("the PDF reader did not start: %w", err)
	}
	deadline := time.AfterFunc(maxPDFTime, func() { _ = instance.Kill() })
	text, err := readPDF(instance, content)
	switch {
	case !deadline.Stop():
		return "", fmt.Errorf("it took more than %.0f minutes to read, the limit for a PDF", maxPDFTime.Minutes())
	case err == nil, errors.Is(err, errScanned), errors.Is(err, errLongPDF), errors.Is(err, ErrLongText):
		return text, errors.Join(err, instance.Close())
	}
	_ = instance.Kill() // the next file gets a fresh engine
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return "", errEncryptedPDF
	}
	return "", fmt.Errorf("it is a damaged or incomplete PDF; save or copy it again (%.60w)", err)
}

func readPDF(engine pdfium.Pdfium, content *io.SectionReader) (string, error) {
	opened, err := engine.OpenDocument(&requests.OpenDocument{FileReader: content, FileReaderSize: content.Size()})
	if err != nil {
		return "", err
	}
	count, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return "", err
	}
	if count.PageCount > maxPDFPages {
		return "", errLongPDF
	}
	var out page
	hasWords := false
	for i := 0; i < count.PageCount && !out.full(); i++ {
		sheet := requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}}
		layer, err := engine.GetPageText(&requests.GetPageText{Page: sheet})
		if err != nil {
			return "", err
		}
		hasWords = hasWords || strings.ContainsFunc(layer.Text, unicode.IsLetter)
		out.add(layer.Text + "\n")
		if len(layer.Text) < stampLetters && isPicture(engine, sheet) {
			out.add(fmt.Sprintf("[Page %d is a picture, and words in it may be missing here.]\n", i+1))
		}
	}
	if !hasWords {
		return "", errScanned
	}
	return out.result()
}

// isPicture reports whether one image, or a form that may wrap one, fills most of the page.
func isPicture(engine pdfium.Pdfium, sheet requests.Page) bool {
	size, sizeErr := engine.GetPageSize(&requests.GetPageSize{Page: sheet})
	objects, err := engine.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: sheet})
	if err != nil || sizeErr != nil {
		return false
	}
	for i := range objects.Count {
		object, err := engine.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: sheet, Index: i})
		if err != nil {
			continue
		}
		kind, kindErr := engine.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
		box, err := engine.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object.PageObject})
		if err == nil && kindErr == nil && (kind.Type == enums.FPDF_PAGEOBJ_IMAGE || kind.Type == enums.FPDF_PAGEOBJ_FORM) &&
			float64((box.Right-box.Left)*(box.Top-box.Bottom)) > size.Width*size.Height/2 {
			return true
		}
	}
	return false
}
