// Package testkit holds what the tests of several packages share.
package testkit

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Data returns the path of a file in the outside data folder, which is ICDESK_DATA or else
// ../shared beside the checkout. It skips the test when the file is absent.
func Data(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("ICDESK_DATA")
	if !filepath.IsAbs(root) {
		if root == "" {
			root = "../shared"
		}
		_, here, _, _ := runtime.Caller(0)
		root = filepath.Join(filepath.Dir(here), "..", "..", root)
	}
	path := filepath.Join(root, name)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("%s is absent; set ICDESK_DATA to the folder that holds it", name)
	}
	return path
}
