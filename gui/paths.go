package gui

import (
	"os"
	"path/filepath"
	"strings"
)

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// expandPath reads a typed path: without the quotes that file managers add, and from the home folder unless absolute.
func expandPath(typed string) string {
	path := strings.Trim(strings.TrimSpace(typed), `"`)
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	home, _ := os.UserHomeDir() // without one, the path is relative to where ICDesk started
	return filepath.Join(home, strings.TrimPrefix(path, "~/"))
}
