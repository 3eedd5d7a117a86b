package workspace

const (
	// readingShare is about how much of an import's time goes into reading reports that are then learned from.
	readingShare = 0.2
	barStep      = 0.001
)

// importBar shares one progress bar between reading and learning, though only the rows show whether there is
// anything to learn. Reading fills all of it until the first history comes, and then slows down to leave room.
type importBar struct {
	show        Progress
	learns      bool
	read, shown float64
}

func (b *importBar) advance(read float64) {
	if read < b.read+barStep && read < 1 {
		return
	}
	pace := 1.0
	if b.learns {
		pace = readingShare
	}
	b.shown, b.read = b.shown+pace*(read-b.read), read
	b.show(b.shown)
}
