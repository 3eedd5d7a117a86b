// Package icon holds ICDesk's icon. icon.svg is the original, and icon.png its rendering at 256 pixels.
package icon

import _ "embed" // for the image

// PNG is the icon in the form that window managers and packaging take.
//
//go:embed icon.png
var PNG []byte
