package classifier

import (
	"sync"

	"icdesk/classifier/keyword"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Lists are the user's tables that only the theses' methods read.
type Lists struct {
	Keywords  []keyword.Entry   `json:"keywords,omitempty"`
	TermRules []keyword.Entry   `json:"termRules,omitempty"`
	Regions   []codebook.Region `json:"regions,omitempty"` // in place of the built-in table
}

// readyLists is Lists made ready for use, each when first needed.
type readyLists struct {
	keywords, termRules func() *keyword.List
	groupings           map[codebook.Level]func() *codebook.Grouping
}

func newReadyLists(s Setup) readyLists {
	l := readyLists{
		keywords:  sync.OnceValue(func() *keyword.List { return keyword.NewList(s.Language, s.Lists.Keywords) }),
		termRules: sync.OnceValue(func() *keyword.List { return keyword.NewList(s.Language, s.Lists.TermRules) }),
		groupings: map[codebook.Level]func() *codebook.Grouping{},
	}
	for _, level := range codebook.Levels {
		l.groupings[level] = sync.OnceValue(func() *codebook.Grouping { return s.Shelf.Default().Grouping(level, s.Lists.Regions) })
	}
	return l
}

// Grouping returns the groups of a target, or nil when the target is the code itself.
func (k *Knowledge) Grouping(target codebook.Level) *codebook.Grouping {
	if target == "" || target == codebook.CodeLevel {
		return nil
	}
	return k.groupings[target]()
}

// Labels turns a report's codes into what is suggested for a target, and so into the right answers for it.
func (k *Knowledge) Labels(target codebook.Level, codes []report.Code) []report.Code {
	if grouping := k.Grouping(target); grouping != nil {
		return grouping.Labels(codes)
	}
	return codes
}
