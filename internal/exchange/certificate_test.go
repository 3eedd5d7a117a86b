package exchange

import (
	"os"
	"path/filepath"
	"testing"
)

func TestCertificateColumnsBecomeItsLines(t *testing.T) {
	const whole = "Ia) Sepsis; 2 days\nIb) Pneumonia\nIc) Stroke; 3 weeks\nII) Diabetes"
	for name, c := range map[string]struct{ file, id, text string }{
		"marks":      {"id,Ia,Interval a,Ib,Interval b,Ic,Interval c,Id,II\nD1,Sepsis,2 days,Pneumonia,,Stroke,3 weeks,,Diabetes", "D1", whole},
		"line d":     {"Ia,Ib,Ic,Id,id\nA,B,C,Fall,D1", "D1", "Ia) A\nIb) B\nIc) C\nId) Fall"},
		"backwards":  {"Id,Ic,Ib,Ia,id\nFall,C,B,A,D1", "D1", "Ia) A\nIb) B\nIc) C\nId) Fall"},
		"id first":   {"Id,Ia,Ib,Ic\nD1,Sepsis,,", "D1", "Ia) Sepsis"},
		"no line d":  {"Ia,Ib,Ic,ID\nSepsis,,,D1", "D1", "Ia) Sepsis"},
		"figures":    {"ID,1a,1b,1c,2,1a interval,1c interval\nD1,Sepsis,Pneumonia,Stroke,Diabetes,2 days,3 weeks", "D1", whole},
		"words":      {"Deaths in March\nid;Part II;Cause A;Interval;Cause B;Interval;Cause C;Interval\nD1;Diabetes;Sepsis;2 days;Pneumonia;N/A;Stroke;3 weeks", "D1", whole},
		"lines":      {"id,Line A,Line B,code,Part 2\nD1,\"Septic\nshock\",NULL,,Gout", "D1", "Ia) Septic shock\nII) Gout"},
		"turns":      {"id,cause_1,cause_2,cause_3\nD1,Sepsis,Pneumonia,Stroke", "D1", "Ia) Sepsis\nIb) Pneumonia\nIc) Stroke"},
		"full":       {"id,Part I (a),Part I (b),Other significant conditions\nD1,Unknown,unknown,Gout", "D1", "Ia) Unknown\nII) Gout"},
		"with codes": {"id,DEBIDO A (CAUSA A),CAUSA A (CIE-X),Causa B,Tiempo B,Parte II\nD1,Sepsis,A419,Neumonía,3 días,Gota", "D1", "Ia) Sepsis\nIb) Neumonía; 3 días\nII) Gota"},
		"named":      {"id,Causa directa,Causa intermedia,Causa básica,Otros estados patológicos\nD1,Sepsis,Neumonía,Ictus,Gota", "D1", "Ia) Sepsis\nIb) Neumonía\nIc) Ictus\nII) Gota"},
		"one text":   {"id,text,b\nD1,Sepsis,x", "D1", "Sepsis"},
	} {
		path := filepath.Join(t.TempDir(), "deaths.csv")
		if err := os.WriteFile(path, []byte(c.file+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		rows := 0
		for row, err := range Read(path, Options{Certificates: true}) {
			if rows++; err != nil || row.Refused != nil || row.Report.ID != c.id || row.Report.Text != c.text || len(row.Report.Codes) > 0 {
				t.Errorf("%s: %q has %q and %v (%v, %v)", name, row.Report.ID, row.Report.Text, row.Report.Codes, err, row.Refused)
			}
		}
		if rows != 1 {
			t.Errorf("%s: %d rows", name, rows)
		}
	}
}
