package safefile

import (
	"os"

	"golang.org/x/sys/unix"
)

// release flushes what has been written, and lets the system's cache reuse its memory.
func release(file *os.File) error {
	err := file.Sync()
	_ = unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED) // only advice
	return err
}
