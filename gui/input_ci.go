//go:build ci

package gui

import "fyne.io/fyne/v2"

func onInput(fyne.Window, func()) {}
