package gui

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/classifier"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

// customKind is what a customList holds.
type customKind struct {
	title, noun, hint string
	length            func() int
	words             func(index int) (name, meaning string)
	edit              func(index int) // noRow adds one
	remove            func(index int)
}

// customList is the coders' own abbreviations, or their phrases.
type customList struct {
	customKind
	view                fyne.CanvasObject
	list                *list
	counter             *text
	empty               *emptyState
	add, change, delete *button
}

func newCustomList(d *desk, kind customKind) *customList {
	c := &customList{customKind: kind, counter: small(""), empty: newEmptyState()}
	c.list = newList(kind.length, func() (fyne.CanvasObject, func(int)) {
		name, meaning := body("").bold(), small("")
		return column(0, name, meaning), func(i int) {
			first, second := kind.words(i)
			name.set(first)
			meaning.set(second)
		}
	})
	c.add = newButton("Add "+kind.noun+"…", theme.ContentAddIcon(), func() { kind.edit(noRow) })
	c.change = newButton("Change…", nil, func() { kind.edit(c.list.current) })
	c.delete = newButton("Remove", nil, func() {
		at := c.list.current
		name, _ := kind.words(at)
		d.confirm("Remove the "+kind.noun+"?", "ICDesk will no longer know “"+name+"” from this list.", "Remove", func() { kind.remove(at) })
	})
	c.list.onKey = func(_ int, key fyne.KeyName) {
		if isEnter(key) {
			c.change.Tapped(nil)
		} else if key == fyne.KeyDelete || key == fyne.KeyBackspace {
			c.delete.Tapped(nil)
		}
	}
	c.view = titledCard(body(kind.title), c.counter, nil,
		above(inset(gap, gap, across(c.add, c.change, c.delete)), container.NewStack(c.list, c.empty.Container)))
	return c
}

func (c *customList) load() {
	all := c.length()
	c.list.mark(min(max(c.list.current, 0), all-1))
	c.counter.set(count(all, c.noun))
	c.empty.showIf(all == 0, "None yet", c.hint)
	setEnabled(c.change, all > 0)
	setEnabled(c.delete, all > 0)
}

// saveForm leaves the form open, with the cause, if the change is refused.
func (s *settingsScreen) saveForm(m *modal, problem problemLabel, edit func(*workspace.Customs)) {
	s.change(edit, func(err error) {
		if err != nil {
			problem.tell(err)
		} else {
			m.close()
		}
	})
}

func (s *settingsScreen) abbreviationKind() customKind {
	return customKind{
		title: "Own abbreviations", noun: "abbreviation", hint: "Explain your department's shorthand, and ICDesk reads it as the full words.",
		length: func() int { return len(s.customs.Abbreviations) },
		words:  func(i int) (string, string) { return s.customs.Abbreviations[i].Short, s.customs.Abbreviations[i].Long },
		edit:   s.editAbbreviation,
		remove: func(i int) {
			old := s.customs.Abbreviations[i]
			s.change(func(c *workspace.Customs) { c.RemoveAbbreviation(old.Short) }, s.tellFailure)
		},
	}
}

func (s *settingsScreen) editAbbreviation(index int) {
	var old classifier.Abbreviation
	if index != noRow {
		old = s.customs.Abbreviations[index]
	}
	m, problem := s.desk.newModal("Own abbreviation", "Cancel"), newProblemLabel(nil)
	short, long := newField("CAP"), newField("community-acquired pneumonia")
	short.SetText(old.Short)
	long.SetText(old.Long)
	save := m.offer("Save", func() {
		a := classifier.Abbreviation{Short: short.Text, Long: long.Text}
		s.saveForm(m, problem, func(c *workspace.Customs) {
			c.RemoveAbbreviation(old.Short)
			c.PutAbbreviation(a)
		})
	})
	short.OnSubmitted = func(string) { s.desk.window.Canvas().Focus(long) }
	long.OnSubmitted = func(string) { save.Tapped(nil) }
	m.show(inset(gap, gap, column(12, labelled("Short form", short), labelled("Stands for", long), problem.text)), short)
}

func (s *settingsScreen) phraseKind() customKind {
	return customKind{
		title: "Own phrases", noun: "phrase", hint: "Tie words to a code, and ICDesk suggests it wherever they appear.",
		length: func() int { return len(s.customs.Phrases) },
		words: func(i int) (string, string) {
			p := s.customs.Phrases[i]
			return p.Text, facts(string(p.Code), s.desk.workspace.Title(report.Report{}, p.Code))
		},
		edit: s.editPhrase,
		remove: func(i int) {
			old := s.customs.Phrases[i]
			s.change(func(c *workspace.Customs) { c.RemovePhrase(old.Text) }, s.tellFailure)
		},
	}
}

func (s *settingsScreen) editPhrase(index int) {
	var old classifier.Phrase
	if index != noRow {
		old = s.customs.Phrases[index]
	}
	m, problem := s.desk.newModal("Own phrase", "Cancel"), newProblemLabel(nil)
	words := newField("As they appear in reports")
	words.SetText(old.Text)
	code := newCodePicker(s.desk, codeQuestion{typed: string(old.Code), chosen: func(chosen report.Code) {
		p := classifier.Phrase{Text: words.Text, Code: chosen}
		s.saveForm(m, problem, func(c *workspace.Customs) {
			c.RemovePhrase(old.Text)
			c.PutPhrase(p)
		})
	}})
	code.list.onTap = nil // the words may still be to come
	save := m.whenClosed(code.searching.drop).offer("Save", func() {
		if code.submit(); code.answered == code.search.Text && code.list.current == noRow {
			problem.tell(errors.New("search for the phrase's code, and choose it in the list"))
		}
	})
	words.OnSubmitted = func(string) { s.desk.window.Canvas().Focus(code.search) }
	code.search.OnSubmitted = func(string) { save.Tapped(nil) }
	form := above(column(12, labelled("Words", words), labelled("Code", code.search)), code.results)
	m.show(m.shell.roomy(720, 420, inset(gap, gap, container.NewBorder(nil, problem.text, nil, nil, form))), words)
}
