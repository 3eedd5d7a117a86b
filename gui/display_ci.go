//go:build ci

package gui

import "errors"

// The ci tag builds Fyne without its window system, to test and vet where there are no X headers.
func checkDisplay() error {
	return errors.New("this build has no window system; build without -tags ci")
}
