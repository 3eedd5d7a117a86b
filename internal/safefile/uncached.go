package safefile

import (
	"io"
	"os"
)

const cachedBytes = 16 << 20

// WriteUncached is Write for a large file that is not read again soon. Left in the system's cache, such a file
// pushes the workspace out of it; and in a virtual machine, finding fresh memory for it takes longer than writing it.
func WriteUncached(path string, fill func(io.Writer) error) error {
	return writeDraft(path, func(draft *os.File) error { return fill(&uncached{file: draft}) })
}

type uncached struct {
	file   *os.File
	cached int
}

func (u *uncached) Write(p []byte) (int, error) {
	n, err := u.file.Write(p)
	if u.cached += n; err == nil && u.cached >= cachedBytes {
		u.cached, err = 0, release(u.file)
	}
	return n, err
}
