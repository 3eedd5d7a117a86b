package exchange

import (
	"os"
	"slices"

	"icdesk/internal/table"
)

// Role is what a column is read as. Besides those below, it can be any other field's name, such as "sex".
type Role string

// The roles that a user can give to a column.
const (
	IDRole      = Role(idField)
	TextRole    = Role(textField)
	CodesRole   = Role(codesField)
	DateRole    = Role(dateField)
	PatientRole = Role(patientField)
	NoRole      = Role(ignoredField)
)

// Roles lists the roles that a user can give to a column.
var Roles = []Role{IDRole, TextRole, CodesRole, DateRole, PatientRole, NoRole}

// Column is a table's column as some options read it.
type Column struct {
	Header  string
	Example string // its first value
	Role    Role
}

// MapColumns tells how a file's table is read, even one that lacks its text column.
// It is empty for what is no table, and for a file that Read would refuse before looking at the columns.
func MapColumns(path string, o Options) []Column {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := table.Open(path, o.codePage())
	if err != nil {
		return nil
	}
	defer file.Close()
	s := newSource(file, o, nil, nil)
	if s.kind != workbookKind && (s.kind != otherKind || !hasExtension(file, tableExtensions) && !s.holdsTable()) {
		return nil
	}
	tables, err := file.Tables(o.score)
	if err != nil || len(tables) == 0 {
		return nil
	}
	t := slices.MaxFunc(tables, func(a, b table.Table) int { return a.Score - b.Score })
	l, _ := newLayout(t, o) // the reader reports any fault
	var columns []Column
	for i, header := range t.Header {
		column := Column{Header: header, Role: l.role(i)}
		if at := slices.IndexFunc(t.Sample, func(row table.Row) bool { return scalar(row.Cells[i]).trimmed() != "" }); at >= 0 {
			column.Example = t.Sample[at].Cells[i]
		}
		if header != "" {
			columns = append(columns, column)
		}
	}
	return columns
}

func (l layout) role(column int) Role {
	for first, further := range l.continuations {
		if first >= 0 && first < column && slices.Contains(further, column) {
			return l.role(first)
		}
	}
	switch {
	case slices.ContainsFunc(l.lines, func(line certificateLine) bool { return line.words == column || line.interval == column }):
		return "certificate line"
	case slices.Contains(l.text, column):
		return TextRole
	case slices.Contains(l.codes, column):
		return CodesRole
	}
	for kind, at := range l.single {
		if at == column {
			return Role(kind)
		}
	}
	return NoRole
}

// With returns the names under which a column takes a role, and the others keep those that they have now.
// A role that is not among Roles is the column's usual one.
func (c Columns) With(now []Column, header string, role Role) Columns {
	without := func(names []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == header })
	}
	joining := func(role Role) (names []string) {
		for _, column := range now {
			if column.Role == role || column.Header == header {
				names = append(names, column.Header)
			}
		}
		return names
	}
	c.Text, c.Codes, c.Ignored = without(c.Text), without(c.Codes), without(c.Ignored)
	for kind, name := range map[Role]*string{IDRole: &c.ID, DateRole: &c.Date, PatientRole: &c.Patient} {
		if kind == role {
			*name = header
		} else if *name == header {
			*name = ""
		}
	}
	switch role {
	case TextRole:
		c.Text = joining(TextRole)
	case CodesRole:
		c.Codes = joining(CodesRole)
	case NoRole:
		c.Ignored = append(c.Ignored, header)
	}
	return c
}
