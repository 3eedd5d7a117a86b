package exchange

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// maxLinkedBytes limits what is held for reports to refer to.
const maxLinkedBytes = 1 << 30

var errManyLinks = fmt.Errorf("it refers to more than %d MB of other resources, the limit; import the files in parts", maxLinkedBytes>>20)

// linked is what a report needs of a resource that it refers to.
type linked struct {
	*person
	*fhirContent
	result   string
	hasWords bool
	members  []fhirLink
}

type fhirLinkKey struct{ scope, reference string }

// fhirLinks finds resources within a Bundle, or among those that stand alone in the files of a bulk export.
type fhirLinks struct {
	resources map[fhirLinkKey]*linked
	messages  map[string]*fhirMessage // by scope
	bytes     int
}

// fhirMessage is a Bundle that was converted from an HL7 message, whose Observations nothing refers to.
type fhirMessage struct {
	reports  int
	lines    []string
	patients []*person
}

func newFHIRLinks() fhirLinks {
	return fhirLinks{resources: map[fhirLinkKey]*linked{}, messages: map[string]*fhirMessage{}}
}

func (l *fhirLinks) add(entry fhirBundleEntry, scope string) {
	r := entry.Resource
	switch message := l.messages[scope]; {
	case r.ResourceType == "MessageHeader" && scope != "":
		l.messages[scope] = &fhirMessage{}
	case message != nil && r.ResourceType == "Patient":
		message.patients = append(message.patients, r.linked().person)
	case message != nil && r.isReport():
		message.reports++
	case message != nil && r.ValueString != "" && r.stands() && !l.full():
		message.lines = append(message.lines, r.ValueString)
	}
	target := r.linked()
	if target == nil || l.full() {
		return
	}
	const overhead = 300
	l.bytes += overhead + len(target.result) + len(r.Data)
	l.resources[fhirLinkKey{scope, r.ResourceType + "/" + r.ID}] = target
	if entry.FullURL != "" {
		l.resources[fhirLinkKey{scope, entry.FullURL}] = target
	}
}

func (l *fhirLinks) full() bool { return l.bytes > maxLinkedBytes }

func (r *fhirResource) linked() *linked {
	switch r.ResourceType {
	case "Patient":
		p := &person{sex: r.Gender, birth: r.BirthDate}
		if i := slices.IndexFunc(r.Identifier, func(id fhirTypedID) bool { return id.is(isRecordNumber) }); i >= 0 {
			p.patient = r.Identifier[i].Value
		} else if i := slices.IndexFunc(r.Identifier, fhirTypedID.keepable); i >= 0 {
			p.patient = r.Identifier[i].Value
		}
		return &linked{person: p}
	case "Binary":
		return &linked{fhirContent: &fhirContent{ContentType: r.ContentType, Data: r.Data}}
	case "Observation":
		if !r.stands() {
			return &linked{}
		}
		target := &linked{members: r.HasMember}
		for _, part := range append([]fhirResult{r.fhirResult}, r.Component...) {
			words := cmp.Or(part.ValueString, part.ValueCodeableConcept.words())
			quantity := part.ValueQuantity
			if value := cmp.Or(words, strings.TrimSpace(quantity.Comparator+string(quantity.Value)+" "+quantity.Unit)); value != "" {
				target.result += strings.TrimPrefix(part.Code.words()+": "+value+"\n", ": ")
			}
			target.hasWords = target.hasWords || words != ""
		}
		return target
	}
	return nil
}

func (id fhirTypedID) is(idType func(string) bool) bool {
	return slices.ContainsFunc(id.Type.Coding, func(c fhirCoding) bool { return idType(c.Code) })
}

func (id fhirTypedID) keepable() bool {
	return id.Value != "" && !id.is(isCivilNumber) && !strings.HasSuffix(id.System, "/us-ssn") && id.System != "urn:oid:"+socialSecurityOID
}

func (c fhirConcept) words() string {
	words := c.Text
	for _, coding := range c.Coding {
		words = cmp.Or(words, coding.Display)
	}
	return words
}

// relative turns a reference into the form Patient/7, without its server or version.
func relative(reference string) string {
	reference, _, _ = strings.Cut(reference, "/_history/")
	parts := strings.Split(reference, "/")
	return strings.Join(parts[max(len(parts)-2, 0):], "/")
}
