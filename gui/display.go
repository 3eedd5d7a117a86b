//go:build !ci

package gui

import (
	"errors"
	"io"
	"log"

	"github.com/go-gl/glfw/v3.3/glfw"
)

const useCLI = "; icdesk-cli works without one"

var (
	errNoDisplay = errors.New("there is no display to open a window on. Start ICDesk from a desktop session" + useCLI)
	errNoOpenGL  = errors.New("this display has no OpenGL 2 driver. Install one (on Debian, libgl1-mesa-dri)" + useCLI)
)

// checkDisplay opens a hidden window, because Fyne panics without a display and hangs without OpenGL.
func checkDisplay() (err error) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() {
		if recover() != nil { // GLFW only logs that it could not start, and panics at the next call
			err = errNoDisplay
		}
	}()
	if glfw.Init() != nil {
		return errNoDisplay
	}
	defer glfw.Terminate()
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ContextVersionMajor, 2)
	if window, err := glfw.CreateWindow(1, 1, "", nil, nil); err != nil || window == nil { // a platform error is only logged
		return errNoOpenGL
	}
	return nil
}
