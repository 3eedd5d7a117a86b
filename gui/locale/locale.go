// Package locale keeps Fyne from printing warnings where the system's locale names no language.
// Fyne reads the locale while its packages initialise. Go initialises this one before them,
// because it imports less than they do.
package locale

import (
	"cmp"
	"os"
	"strings"
)

func init() {
	if strings.HasPrefix(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")), "C.") && os.Getenv("LANGUAGE") == "" {
		_ = os.Setenv("LANGUAGE", "en")
	}
}
