// Package version names this release.
package version

// Number is shown by both programs, and names the packages.
const Number = "1.0.0"
