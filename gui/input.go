//go:build !ci

package gui

import (
	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// onInput calls noticed before a shown window gets a key, a click, a scroll or a move of the pointer.
// Fyne tells those to one widget alone, so this listens on the GLFW window beneath.
func onInput(window fyne.Window, noticed func()) {
	var view *glfw.Window
	window.(interface{ RunWithContext(func()) }).RunWithContext(func() { view = glfw.GetCurrentContext() })
	var (
		key    glfw.KeyCallback
		click  glfw.MouseButtonCallback
		scroll glfw.ScrollCallback
		move   glfw.CursorPosCallback
	)
	key = view.SetKeyCallback(func(w *glfw.Window, k glfw.Key, scancode int, action glfw.Action, held glfw.ModifierKey) {
		noticed()
		key(w, k, scancode, action, held)
	})
	click = view.SetMouseButtonCallback(func(w *glfw.Window, b glfw.MouseButton, action glfw.Action, held glfw.ModifierKey) {
		noticed()
		click(w, b, action, held)
	})
	scroll = view.SetScrollCallback(func(w *glfw.Window, x, y float64) {
		noticed()
		scroll(w, x, y)
	})
	move = view.SetCursorPosCallback(func(w *glfw.Window, x, y float64) {
		noticed()
		move(w, x, y)
	})
}
