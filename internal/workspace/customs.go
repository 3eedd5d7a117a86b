package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"icdesk/classifier"
	"icdesk/classifier/analysis"
	"icdesk/classifier/fusion"
	"icdesk/internal/report"
	"icdesk/store"
)

// Customs are the settings of a workspace that its coders can change.
type Customs struct {
	Setting       report.CareSetting        `json:"setting,omitempty"` // empty means outpatient
	Abbreviations []classifier.Abbreviation `json:"abbreviations,omitempty"`
	Phrases       []classifier.Phrase       `json:"phrases,omitempty"`
}

const customsDocument store.Document[Customs] = "customs"

// Customs returns a copy of the workspace's customs. It does not wait, so the window may call it at any time.
func (w *Workspace) Customs() Customs {
	c := *w.customs.Load()
	c.Abbreviations, c.Phrases = slices.Clone(c.Abbreviations), slices.Clone(c.Phrases)
	if c.Setting == "" {
		c.Setting = report.CareSettings[0]
	}
	return c
}

// PutAbbreviation adds one, in place of any with its short form.
func (c *Customs) PutAbbreviation(a classifier.Abbreviation) {
	a.Short, a.Long = strings.TrimSpace(a.Short), strings.TrimSpace(a.Long)
	putNamed(&c.Abbreviations, a, shortForm)
}

// PutPhrase adds one, in place of any with its words.
func (c *Customs) PutPhrase(p classifier.Phrase) {
	p.Text = strings.TrimSpace(p.Text)
	putNamed(&c.Phrases, p, phraseWords)
}

// RemoveAbbreviation reports whether there was one with that short form.
func (c *Customs) RemoveAbbreviation(short string) bool {
	return removeNamed(&c.Abbreviations, short, shortForm)
}

// RemovePhrase reports whether there was one with those words.
func (c *Customs) RemovePhrase(words string) bool { return removeNamed(&c.Phrases, words, phraseWords) }

func shortForm(a classifier.Abbreviation) string { return a.Short }
func phraseWords(p classifier.Phrase) string     { return p.Text }

// putNamed keeps the items in alphabetical order.
func putNamed[T any](items *[]T, item T, name func(T) string) {
	removeNamed(items, name(item), name)
	*items = append(*items, item)
	slices.SortFunc(*items, func(a, b T) int { return cmp.Compare(strings.ToLower(name(a)), strings.ToLower(name(b))) })
}

func removeNamed[T any](items *[]T, unwanted string, name func(T) string) bool {
	before := len(*items)
	*items = slices.DeleteFunc(*items, func(item T) bool { return strings.EqualFold(name(item), strings.TrimSpace(unwanted)) })
	return len(*items) < before
}

// checkCustoms refuses what could never match, rather than keep a setting that does nothing.
func (w *Workspace) checkCustoms(c Customs) (err error) {
	if !slices.Contains(report.CareSettings, c.Setting) {
		return fmt.Errorf("%q is not a care setting", c.Setting)
	}
	wordless := func(text string) bool { return len(analysis.For(w.settings.Language).Analyze(text).Tokens) == 0 }
	for _, a := range c.Abbreviations {
		switch {
		case wordless(a.Short) || strings.ContainsAny(a.Short, ",>"):
			return fmt.Errorf("the short form %q needs a letter or a digit, and cannot hold a comma or >", a.Short)
		case wordless(a.Long):
			return fmt.Errorf("say in words what %q stands for", a.Short)
		}
	}
	for i, p := range c.Phrases {
		if wordless(p.Text) {
			return fmt.Errorf("the phrase for %s has no words", p.Code)
		}
		if c.Phrases[i].Code, err = w.ParseCode(string(p.Code)); err != nil {
			return fmt.Errorf("the phrase %q: %w", p.Text, err)
		}
	}
	return nil
}

// SetCustoms changes the customs. They shape the very next suggestion.
func (w *Workspace) SetCustoms(c Customs) error {
	c.Abbreviations, c.Phrases = slices.Clone(c.Abbreviations), slices.Clone(c.Phrases)
	if err := w.checkCustoms(c); err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	old := w.Customs()
	rereads := !slices.Equal(old.Abbreviations, c.Abbreviations)
	if !rereads && old.Setting == c.Setting && slices.Equal(old.Phrases, c.Phrases) {
		return nil
	}
	entry := w.entry(CustomsChanged)
	entry.Note = fmt.Sprintf("%v, was %v", c, old)
	err := w.commit(func(tx *store.Tx, plan *fitPlan) error {
		err := errors.Join(customsDocument.Save(tx, c), tx.Record(entry))
		if *plan = plan.renewed(tx.Sequence()); rereads {
			plan.Setup = plan.Sequence
		}
		return err
	})
	if err == nil {
		w.customs.Store(&c)
		w.renewKnowledge()
	}
	return err
}

// renewKnowledge puts changed code books or customs to use. The caller holds w.mu, or is still opening the workspace.
func (w *Workspace) renewKnowledge() {
	c := w.Customs()
	setup := classifier.Setup{Language: w.settings.Language, Shelf: w.Shelf(), Setting: c.Setting, Abbreviations: c.Abbreviations, Phrases: c.Phrases, Lists: w.lists}
	setup.Certificates, setup.TumourTerms = w.HoldsCertificates(), w.terms
	if w.store != nil {
		setup.SNOMED, setup.Phrasebook = w.snomedConcepts, w.phrasebookOf(w.plan.Setup)
	}
	if w.settings.Profile == TriageProfile {
		setup.Aim = fusion.MissNone
	}
	w.knowledge = classifier.NewKnowledge(setup)
	if w.known.Store(w.knowledge); w.learner == nil || w.learner.stamp.Setup != w.plan.Setup {
		w.learner = nil
		return
	}
	w.learner.Knowledge = w.knowledge
	w.refitIfDue()
}

// CareSetting is the one that applies to a report. It does not wait.
func (w *Workspace) CareSetting(r report.Report) report.CareSetting {
	return cmp.Or(r.Setting, w.customs.Load().Setting, report.CareSettings[0])
}

// SetCareSetting gives one open report a care setting of its own. Empty means the workspace's.
func (w *Workspace) SetCareSetting(key report.Key, setting report.CareSetting) (report.Report, error) {
	return w.change(key, w.entry(SettingChosen), func(r *report.Report) error {
		if r.Setting == setting {
			return nil
		}
		r.Setting = setting
		return w.work(r)
	})
}
