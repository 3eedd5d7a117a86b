package exchange

import (
	"fmt"
	"slices"
	"strings"

	"icdesk/internal/report"
)

// diagnosis is a code, and the classification that its sender names.
type diagnosis struct {
	code   string
	system codeSystem
}

type codeSystem int

const (
	otherSystem codeSystem = iota
	icd9System
	icd10System
)

// or chooses between two codings of one diagnosis: ICD-10 before ICD-9, and that before any other.
func (d diagnosis) or(code, system string) diagnosis {
	if other := (diagnosis{code, namedSystem(system)}); other.system > d.system {
		return other
	}
	return d
}

// code gives the record the message's diagnoses. A provisional code that the workspace cannot take is
// left out with a remark. A final one refuses the report, which would teach half its codes.
func (m message) code(rec *record, o Options) (remark string, err error) {
	var faults []string
	for _, d := range m.diagnoses {
		if d.system == otherSystem || d.code == "" {
			continue
		}
		code, err := o.parseCode(d.code)
		if d.system == icd9System { // a V or E code would pass for ICD-10
			err = fmt.Errorf("%s is an ICD-9 code; convert it to ICD-10", quote(d.code))
		}
		switch {
		case err == nil:
			rec.Codes.listed = append(rec.Codes.listed, code)
		case o.FinalCodes:
			return "", err
		case len(faults) < 10 && !slices.Contains(faults, err.Error()):
			faults = append(faults, err.Error())
		}
	}
	if !o.FinalCodes {
		rec.Status = scalar(report.New)
	}
	if len(faults) > 0 {
		remark = "codes were left out: " + strings.Join(faults, ". ")
	}
	return remark, nil
}

var systemPunctuation = strings.NewReplacer("-", "", "_", "", " ", "")

// namedSystem knows HL7's names, FHIR's addresses and CDA's identifiers for ICD diagnoses.
func namedSystem(name string) codeSystem {
	name = strings.TrimPrefix(name, "urn:oid:")
	plain := systemPunctuation.Replace(strings.ToUpper(name[strings.LastIndexByte(name, '/')+1:]))
	has := func(starts ...string) bool {
		return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(plain, start) })
	}
	switch {
	case has("I10P", "ICD10P", "I9CP"): // procedures
		return otherSystem
	case has("I10", "ICD10", "CIM10", "CIE10", "CID10", "2.16.840.1.113883.6.3."),
		name == "2.16.840.1.113883.6.90", name == "2.16.840.1.113883.6.3":
		return icd10System
	case has("I9", "ICD9", "CIE9"), name == "2.16.840.1.113883.6.103", name == "2.16.840.1.113883.6.2", name == "2.16.840.1.113883.6.42":
		return icd9System
	}
	return otherSystem
}
