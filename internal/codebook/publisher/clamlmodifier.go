package publisher

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// maxModifiedCodes stops modifiers that multiply without end.
const maxModifiedCodes = 500_000

// WHO and BfArM end a modifier's name with the place of its character.
var modifierPlace = regexp.MustCompile(`_([45])$`)

// modifiersOf lists the ModifiedBy elements in force at a class. Its own replace inherited ones.
func modifiersOf(class *element, inherited []*element) []*element {
	inForce := slices.Clone(inherited)
	for _, child := range class.children {
		if child.name == "ModifiedBy" || child.name == "ExcludeModifier" {
			inForce = slices.DeleteFunc(inForce, func(m *element) bool { return m.attr("code") == child.attr("code") })
		}
		if child.name == "ModifiedBy" {
			inForce = append(inForce, child)
		}
	}
	slices.SortStableFunc(inForce, func(a, b *element) int { return placeOf(a) - placeOf(b) })
	return inForce
}

// placeOf is the place in a code that a modifier fills, or zero if it just follows on.
func placeOf(modifiedBy *element) int {
	if match := modifierPlace.FindStringSubmatch(modifiedBy.attr("code")); match != nil {
		return int(match[1][0] - '0')
	}
	return 0
}

// modify subdivides an entry by each modifier in turn. Preceding names the modifier class that made it.
func (b *clamlBook) modify(parent *codebook.Entry, modifiedBy []*element, preceding string) error {
	if len(modifiedBy) == 0 {
		return nil
	}
	use, rest := modifiedBy[0], modifiedBy[1:]
	place := placeOf(use)
	// Only a full code is passed over, since WHO names the fifth character of I70 as a fourth.
	if place > 0 && len(characters(parent.Code)) >= 5 {
		return b.modify(parent, rest, preceding)
	}
	for _, class := range b.modifiers[use.attr("code")] {
		if b.expanded++; b.expanded > maxModifiedCodes {
			return damaged("its modifiers make more than %d codes", maxModifiedCodes)
		}
		if !applies(class, use, preceding) {
			continue
		}
		entry := describe(class)
		entry.Code, entry.Billable = b.modified(parent.Code, class.attr("code"), place), true
		entry.Title = parent.Title + ": " + entry.Title
		entry.Mark, entry.Limit = cmp.Or(entry.Mark, parent.Mark), cmp.Or(entry.Limit, parent.Limit)
		if b.entries[entry.Code] != nil {
			continue
		}
		b.entries[entry.Code] = &entry
		parent.Billable = parent.Billable && meta(use, "usage") == "optional"
		if err := b.modify(&entry, rest, use.attr("code")+" "+class.attr("code")); err != nil {
			return err
		}
	}
	return nil
}

// modified fills an unused fourth place with X, so that a fifth character is never read as a fourth.
func (b *clamlBook) modified(code report.Code, suffix string, place int) report.Code {
	if place == 5 && len(code) == 3 && len(suffix) == 1 {
		suffix = ".X" + suffix
	}
	return b.code(string(code) + suffix)
}

func applies(class, modifiedBy *element, preceding string) bool {
	for item := range class.all("Meta") {
		if item.attr("name") == "excludeOnPrecedingModifier" && strings.ReplaceAll(item.attr("value"), " ", "") == strings.ReplaceAll(preceding, " ", "") {
			return false
		}
	}
	valid := slices.Collect(modifiedBy.all("ValidModifierClass"))
	return len(valid) == 0 && modifiedBy.attr("all") != "false" ||
		slices.ContainsFunc(valid, func(v *element) bool { return v.attr("code") == class.attr("code") })
}
