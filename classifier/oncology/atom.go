package oncology

// role is the part that a word plays in the statement of a tumour.
type role uint64

const (
	unknown role = 1 << iota
	filler
	of
	in
	and
	with
	stop
	primary
	unknownPrimary
	metastasis
	metastatic
	secondary
	advanced // a stage that usually means metastases
	spread
	lesion
	extension // direct growth into a neighbour, which is no metastasis
	specimen
	left
	right
	bilateral
	inSitu
	benign
	borderline
	malignant
	grade1
	grade2
	grade3
	grade4
	head
	description
	place
	stagedM1
	stagedM0

	joining   = filler | of | in | and | with
	side      = left | right | bilateral
	behaviour = inSitu | benign | borderline | malignant
	grade     = grade1 | grade2 | grade3 | grade4
	modifier  = filler | description | behaviour | grade | side | metastatic | secondary | advanced
)

var roleNames = map[string]role{
	"ignore": unknown, "filler": filler, "of": of, "in": in, "and": and, "with": with, "stop": stop,
	"primary": primary, "unknown primary": unknownPrimary, "metastasis": metastasis, "metastatic": metastatic,
	"secondary": secondary, "advanced": advanced, "spread": spread, "lesion": lesion, "extension": extension,
	"specimen": specimen, "left": left, "right": right, "bilateral": bilateral,
	"in situ": inSitu, "benign": benign, "borderline": borderline, "malignant": malignant,
	"grade 1": grade1, "grade 2": grade2, "grade 3": grade3, "grade 4": grade4, "head": head, "description": description,
}

// atom is one meaning, however it is worded.
type atom struct {
	name   string
	role   role
	names  []*name // of the morphologies that it anchors
	kin    []*atom // the heads that it may stand for
	site   Site    // what a place means alone; empty for one such as "upper third"
	within []Site  // what it means within other categories
}

func (a *atom) is(roles role) bool { return a.role&roles != 0 }

var (
	otherWord = &atom{role: unknown}
	m1        = &atom{role: stagedM1}
	m0        = &atom{role: stagedM0}
)
