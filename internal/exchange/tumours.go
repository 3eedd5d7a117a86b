package exchange

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"icdesk/classifier/oncology"
	"icdesk/internal/report"
)

// tumourRecord is a confirmed tumour. Behaviour is for the reader; an import takes it from the morphology.
type tumourRecord struct {
	report.Tumour
	Time      moment `json:"time,omitzero"`
	Behaviour string `json:"behaviour,omitempty"`
}

func tumourRecords(tumours []report.Tumour) (all []tumourRecord) {
	for _, t := range tumours {
		all = append(all, tumourRecord{t, moment{t.Time}, oncology.MorphologyOf(t.ICDO).Behaviour.String()})
	}
	return all
}

// tumours leaves out those whose code was taken off the report.
func (rec record) tumours(codes []report.Code, o Options) ([]report.Tumour, error) {
	if len(rec.Tumours) > maxCodes {
		return nil, fmt.Errorf("it has more than %d tumours, the limit for one report", maxCodes)
	}
	var all []report.Tumour
	for _, given := range rec.Tumours {
		t := given.Tumour
		t.Time = given.Time.Time
		var err error
		if t.ICDO, err = oncology.ParseICDO(t.ICDO); err == nil && t.Code != "" {
			t.Code, err = o.parseCode(string(t.Code))
		}
		if err != nil {
			return nil, fmt.Errorf("tumours: %w", err)
		}
		if (t.Code == "" || slices.Contains(codes, t.Code)) && !slices.ContainsFunc(all, func(other report.Tumour) bool { return other.ICDO == t.ICDO }) {
			all = append(all, t)
		}
	}
	return all, nil
}

func (rec record) machineCause(o Options) (cause report.MachineCause, err error) {
	if rec.MachineCause.value() == "" {
		return cause, nil
	}
	if cause.Code, err = o.parseCode(rec.MachineCause.value()); err != nil {
		return cause, fmt.Errorf("machine-only cause: %w", err)
	}
	percent, err := strconv.ParseFloat(rec.MachinePercent.value(), 64)
	if err == nil && percent >= 1 && percent < 100 {
		cause.Percent = int(math.Floor(percent))
	}
	return cause, nil
}

// The first of these hold a value for each tumour, in the same order. An import reads only the last.
var tumourHeader = []string{"tumour site", "tumour morphology", "tumour behaviour", "tumour laterality", "tumours"}

func tumourCells(tumours []tumourRecord) []string {
	var sites, morphologies, behaviours, sides []string
	for _, t := range tumours {
		if t.Laterality == "" {
			t.Laterality = "none"
		}
		sites, morphologies = append(sites, t.Site), append(morphologies, t.Morphology)
		behaviours, sides = append(behaviours, t.Behaviour), append(sides, t.Laterality)
	}
	join := func(values []string) string { return strings.Join(values, "; ") }
	return []string{join(sites), join(morphologies), join(behaviours), join(sides), listCell(tumours)}
}
