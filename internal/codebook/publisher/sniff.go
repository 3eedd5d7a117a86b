package publisher

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
)

// Likeness is how much a file looks like a code book.
type Likeness int

// The likenesses.
const (
	Unlike     Likeness = iota
	BrokenList          // a table that is not plainly of reports, but does not read as a list
	LikeList            // it reads as a list, as a table of short reports can too
	Published           // a publisher's file, even if damaged or for another classification
)

// Sniff tells what a file, folder or zip looks like.
func Sniff(ctx context.Context, path string, o Options) Likeness {
	var files finder
	defer files.close()
	err := files.addPath(ctx, path)
	var use []recognised
	if err == nil {
		use, _, err = choose(path, files.found, o)
	}
	switch {
	case err != nil && slices.Contains([]string{".zip", ".xml"}, strings.ToLower(filepath.Ext(path))):
		return Published // so that the message is the code book reader's
	case err != nil:
		return Unlike
	case use[0].parse != nil:
		return Published
	}
	switch _, err := use[0].read(ctx, o); {
	case err == nil:
		return LikeList
	case errors.Is(err, errReports) || !use[0].tabular():
		return Unlike
	}
	return BrokenList
}
