package gui

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// The colours and sizes that ICDesk adds to Fyne's.
const (
	colorCard      fyne.ThemeColorName = "card"
	colorMuted     fyne.ThemeColorName = "muted"
	colorNotice    fyne.ThemeColorName = "notice"
	colorUnderline fyne.ThemeColorName = "underline"
	colorWarning                       = theme.ColorNameWarning
	colorClear     fyne.ThemeColorName = "clear"
	colorText                          = theme.ColorNameForeground
	colorAccent                        = theme.ColorNamePrimary

	sizeBody  = theme.SizeNameText
	sizeSmall = theme.SizeNameCaptionText
)

// palette gives each colour as RGBA, for light and for dark.
var palette = map[fyne.ThemeColorName]struct{ light, dark uint32 }{
	colorCard:                          {0xffffffff, 0x1c2329ff},
	colorMuted:                         {0x55636dff, 0xa3b1bbff},
	colorNotice:                        {0xfdf1d3ff, 0x40341aff},
	colorUnderline:                     {0x0b6b7860, 0x5cc8d660},
	colorWarning:                       {0x8a5a00ff, 0xf0c060ff},
	colorClear:                         {0, 0},
	colorText:                          {0x17232bff, 0xe7edf1ff},
	colorAccent:                        {0x0b6b78ff, 0x5cc8d6ff},
	theme.ColorNameBackground:          {0xedf1f3ff, 0x11161aff},
	theme.ColorNameButton:              {0xd8e0e5ff, 0x2e3941ff},
	theme.ColorNameDisabled:            {0x7f8c95ff, 0x77858fff},
	theme.ColorNameDisabledButton:      {0xf0f3f5ff, 0x232b32ff},
	theme.ColorNameError:               {0xb3261eff, 0xff9a90ff},
	theme.ColorNameFocus:               {0x3aa6d860, 0xffffff38},
	theme.ColorNameForegroundOnError:   {0xffffffff, 0x11161aff},
	theme.ColorNameForegroundOnPrimary: {0xffffffff, 0x06262bff},
	theme.ColorNameHover:               {0x17232b0c, 0xffffff10},
	theme.ColorNameInputBackground:     {0xf5f8f9ff, 0x151b20ff},
	theme.ColorNameInputBorder:         {0x84919bff, 0x66747fff},
	theme.ColorNameMenuBackground:      {0xffffffff, 0x242d34ff},
	theme.ColorNameOverlayBackground:   {0xffffffff, 0x1c2329ff},
	theme.ColorNamePlaceHolder:         {0x66747eff, 0x8e9ca6ff},
	theme.ColorNameScrollBar:           {0x17232b50, 0xffffff50},
	theme.ColorNameScrollBarBackground: {0, 0},
	theme.ColorNameSelection:           {0xd9eef1ff, 0x1b3f47ff},
	theme.ColorNameSeparator:           {0xdce3e7ff, 0x2e3941ff},
	theme.ColorNameShadow:              {0x17232b30, 0x00000070},
	theme.ColorNameSuccess:             {0x146c3cff, 0x6fd69bff},
}

var sizes = map[fyne.ThemeSizeName]float32{
	sizeBody:                      14,
	sizeSmall:                     12,
	theme.SizeNameSubHeadingText:  17,
	theme.SizeNameHeadingText:     26,
	theme.SizeNameInputRadius:     6,
	theme.SizeNameSelectionRadius: 6,
	theme.SizeNameInlineIcon:      18,
	theme.SizeNameScrollBar:       10,
}

// appearance is the coder's choice of theme.
type appearance string

const (
	followSystem appearance = ""
	light        appearance = "light"
	dark         appearance = "dark"
)

type deskTheme struct {
	fyne.Theme
	appearance appearance
}

func (t deskTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch t.appearance {
	case light:
		variant = theme.VariantLight
	case dark:
		variant = theme.VariantDark
	}
	pair, ours := palette[name]
	if !ours {
		return t.Theme.Color(name, variant)
	}
	rgba := pair.light
	if variant == theme.VariantDark {
		rgba = pair.dark
	}
	c := color.NRGBA{R: uint8(rgba >> 24), G: uint8(rgba >> 16), B: uint8(rgba >> 8), A: uint8(rgba)}
	if name == colorText {
		// Fyne gives a menu's shortcuts the low byte of 95% of this alpha. From 0xffff that is a faint 0x32; from this, 0xc0.
		r, g, b, _ := c.RGBA()
		return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: 0xff87}
	}
	return c
}

func (t deskTheme) Size(name fyne.ThemeSizeName) float32 {
	if size, ours := sizes[name]; ours {
		return size
	}
	return t.Theme.Size(name)
}

// flatTheme is the current theme without the shadow colour, which Fyne also uses for split bars and scroll edges.
type flatTheme struct{ fyne.Theme }

func (flatTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	if name == theme.ColorNameShadow {
		name = colorClear
	}
	return fyne.CurrentApp().Settings().Theme().Color(name, variant)
}

// Size follows the coder's text size.
func (flatTheme) Size(name fyne.ThemeSizeName) float32 {
	return fyne.CurrentApp().Settings().Theme().Size(name)
}

// sizedTheme is a theme at the coder's text size.
type sizedTheme struct {
	fyne.Theme
	scale float32
}

func (t sizedTheme) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case sizeBody, sizeSmall, theme.SizeNameSubHeadingText, theme.SizeNameHeadingText, theme.SizeNameInlineIcon:
		return float32(int(t.Theme.Size(name)*t.scale + 0.5))
	}
	return t.Theme.Size(name)
}
