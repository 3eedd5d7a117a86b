package analysis

import (
	"fmt"
	"strings"

	"icdesk/assets/languages"
)

// role is what a phrase does in a sentence. assets/languages/README.md describes each.
type role uint64

const (
	roleBefore role = 1 << iota
	roleAfter
	roleAround
	roleNext
	rolePrefix
	roleList
	roleNarrow
	roleAnswer
	roleRelative
	roleStop
	roleNow
	roleRecent
	roleAcute
	roleVerb
	roleCopula
	rolePlural
	roleAffirm
	roleLink
	roleCause
	rolePlace
	roleAnd
	roleOr
	roleFiller
	roleOpener
	roleFunction
	roleTrouble
	roleTest
	roleSubject
	roleRelapse
	roleHas
	roleSays
	roleBeside
	roleWho
	roleSigned
	roleShortened
	roleDate
	roleSuffix
	roleRemedy
	roleOpens
	roleCloses
	rolePassing
	roleStay
	roleField
)

// rule is what a language pack says about one phrase.
type rule struct {
	roles         role
	before, after Assertion // what it asserts when it stands before, and after, a mention
	section       Section
	heading, bare bool
	label         bool
	whole         bool // a phrase ends here
	longer        bool // a phrase goes on from here
}

var (
	roleNames = map[string]role{
		"before": roleBefore, "after": roleAfter, "around": roleBefore | roleAfter | roleAround, "next": roleBefore | roleNext,
		"prefix": roleBefore | roleNext | rolePrefix, "narrow": roleNarrow, "list": roleList, "answer": roleAnswer, "relative": roleRelative, "stop": roleStop, "now": roleNow | roleStop,
		"recent": roleRecent, "acute": roleAcute, "verb": roleVerb, "copula": roleCopula | roleVerb, "plural": rolePlural,
		"affirm": roleAffirm, "link": roleLink, "cause": roleCause | roleLink, "place": rolePlace, "and": roleAnd,
		"or": roleOr, "filler": roleFiller, "opener": roleOpener, "function": roleFunction, "trouble": roleTrouble,
		"test": roleTest, "subject": roleSubject, "relapse": roleRelapse, "has": roleHas, "says": roleSays,
		"beside": roleBeside, "who": roleWho, "signed": roleSigned, "shortened": roleShortened, "date": roleDate,
		"suffix": roleAfter | roleSuffix, "remedy": roleRemedy, "opens": roleOpens, "closes": roleCloses,
		"passing": rolePassing, "stay": roleStay, "field": roleField, "ignore": 0,
	}
	assertionNames = map[string]Assertion{
		"negated": Negated, "uncertain": Uncertain, "likely": Uncertain | Likely, "queried": Uncertain | Queried,
		"historical": Historical, "resolved": Historical | Resolved, "treated": Treated, "hypothetical": Hypothetical,
		"family": Family, "someone-else": SomeoneElse,
	}
	sectionNames = map[string]Section{
		"other": NoSection, "indication": Indication, "findings": Findings, "conclusion": Conclusion,
		"history": History, "family-history": FamilyHistory, "plan": Plan,
	}
)

// parseClass reads a line such as "[before negated list]". The packs are built in, so a fault in one is a bug.
func parseClass(line string) rule {
	class := rule{whole: true}
	var flags Assertion
	for name := range strings.FieldsSeq(strings.Trim(line, "[]")) {
		roles, isRole := roleNames[name]
		section, isSection := sectionNames[name]
		switch {
		case isRole:
			class.roles |= roles
		case isSection:
			class.section, class.heading = section, true
		case assertionNames[name] != 0:
			flags |= assertionNames[name]
		case name == "bare":
			class.bare = true
		case name == "label":
			class.label = true
		default:
			panic(fmt.Sprintf("language pack: unknown name %q in %s", name, line))
		}
	}
	if class.roles&roleBefore != 0 {
		class.before = flags
	}
	if class.roles&roleAfter != 0 {
		class.after = flags
	}
	return class
}

func (r *rule) merge(class rule) {
	r.roles |= class.roles
	r.before |= class.before
	r.after |= class.after
	r.section = max(r.section, class.section)
	r.heading = r.heading || class.heading
	r.bare = r.bare || class.bare
	r.label = r.label || class.label
	r.whole = true
}

// silenced returns the rule for a phrase that stands where it is no cue.
func (r *rule) silenced() *rule {
	return &rule{roles: r.roles &^ (roleBefore | roleAfter | roleNext | roleList | roleSuffix), whole: true}
}

// grammar is a language's cues and headings.
type grammar struct{ cues, headings phrases }

func (l Language) grammar() *grammar {
	return &grammar{cues: readPhrases(l, "cues"), headings: readPhrases(l, "sections")}
}

func readPhrases(l Language, list string) phrases {
	table := phrases{}
	var class rule
	for _, line := range languages.Lines(string(l), list) {
		if line[0] == '[' {
			class = parseClass(line)
			continue
		}
		for pattern := range strings.SplitSeq(Fold(line), ",") {
			table.add(0, strings.Fields(pattern), class)
		}
	}
	return table
}
