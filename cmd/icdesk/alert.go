//go:build !windows

package main

import (
	"fmt"
	"os"
)

// alert says why there is no window.
func alert(message string) { fmt.Fprintln(os.Stderr, "icdesk:", message) }
