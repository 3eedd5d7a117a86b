//go:build !linux

package safefile

import "os"

func release(*os.File) error { return nil }
