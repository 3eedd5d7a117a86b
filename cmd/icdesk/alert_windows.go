package main

import "golang.org/x/sys/windows"

// alert uses a message box, because the packaged app has no console.
func alert(message string) {
	_, _ = windows.MessageBox(0, windows.StringToUTF16Ptr("ICDesk: "+message), windows.StringToUTF16Ptr("ICDesk"), windows.MB_ICONERROR)
}
