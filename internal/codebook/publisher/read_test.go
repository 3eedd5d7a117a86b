package publisher

import (
	"context"
	"errors"
	"strings"
	"testing"

	"icdesk/internal/codebook"
)

func TestNestedZips(t *testing.T) {
	path := save(t, "all.zip", zipped("guide.pdf", "%PDF-1.4", "inner.zip", zipped("a.xsd", "<xsd:schema/>", "x", fixture("index.xml"))))
	parts, skipped, err := Read(t.Context(), []string{path}, Options{Classification: cm})
	if err != nil {
		t.Fatal(err)
	}
	same(t, skipped, []string{"all.zip/guide.pdf", "all.zip/inner.zip/a.xsd"})
	same(t, parts[0].File, "all.zip/inner.zip/x")
}

func TestRefusals(t *testing.T) {
	half := func(content string) string { return content[:len(content)/2] }
	order := fixture("order_2024.txt")
	for name, c := range map[string]struct {
		classification codebook.Classification
		content, cause string
	}{
		"cut XML":         {cm, half(fixture("tabular.xml")), "truncated"},
		"cut zip":         {cm, half(zipped("a", order)), "truncated"},
		"cut member":      {cm, zipped("a", order, "b", half(fixture("index.xml"))), "truncated"},
		"cut at line end": {cm, strings.Split(order, "00004")[0], "Z99.89"},
		"lost line":       {cm, strings.Replace(order, "00002", "00003", 1), "line 2"},
		"lost chapter U":  {cm, fixture("codes.txt") + "D5703   Crisis\n", "U07.1"},
		"cut last title":  {cm, fixture("codes.txt") + "U071    COV", "truncated"},
		"cut OBO":         {who, half(fixture("terms.obo")), "truncated"},
		"cut RF2":         {who, fixture("map.txt")[:150], "truncated"},
		"CM in WHO":       {who, order, "is for ICD-10-CM"},
		"WHO in CM":       {cm, fixture("claml.xml"), "is for ICD-10,"},
		"WHO map in CM":   {cm, fixture("map.txt"), "is for ICD-10,"},
		"procedures":      {who, `<ClaML><Title name="OPS"/></ClaML>`, "not ICD-10"},
		"PDF":             {cm, "%PDF-1.7", "PDF"},
		"empty":           {cm, "", "empty"},
		"addenda":         {cm, "Add:         B8801   Mites\n", "addenda"},
		"ICD-9 text":      {cm, "0010  One\n0011  Two\n0019  Three\n00320 Four\n", "ICD-9"},
		"ICD-9 list":      {cm, "code,title\n401.9,Hypertension\n", "ICD-9"},
		"reports":         {cm, "id,text,codes\n1,Cough.,R05\n", "reports"},
		"label reports":   {labels, "text,label\nFell down,Fall\n", "reports"},
		"JSON reports":    {labels, `{"id":"1","text":"Cough"}`, "reports"},
		"one report":      {labels, "The patient fell at home today.\n", "report"},
		"nothing inside":  {cm, zipped("a.pdf", "%PDF", "b.pdf", "%PDF"), "no code book"},
		"deep zips":       {cm, zipped("a", zipped("b", zipped("c", zipped("d", order)))), "nested"},
	} {
		parts, _, err := Read(t.Context(), []string{save(t, "chosen", c.content)}, Options{Classification: c.classification})
		if parts != nil || err == nil || !strings.Contains(err.Error(), c.cause) || !strings.Contains(err.Error(), "chosen") {
			t.Errorf("%s: got %v, want the file's name and %q", name, err, c.cause)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err := Read(ctx, []string{"testdata/tabular.xml"}, Options{Classification: cm})
	same(t, errors.Is(err, context.Canceled), true)
}
