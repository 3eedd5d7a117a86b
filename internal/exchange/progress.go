package exchange

// firstPassShare is about how much of a file's time goes into the survey of its table or its messages.
const firstPassShare = 0.4

// Progress is told how far a reading has come, from 0 to 1. An error from it ends a pass that yields no rows.
type Progress func(done float64) error

func (p Progress) tell(done float64) error {
	if p == nil {
		return nil
	}
	return p(done)
}

// passes splits the progress into that of the first pass and that of the second.
func (p Progress) passes() (first, second Progress) {
	return func(done float64) error { return p.tell(firstPassShare * done) },
		func(done float64) error { return p.tell(firstPassShare + (1-firstPassShare)*done) }
}

// step is the progress of step n of so many equal ones, counted from 0.
func (p Progress) step(n, steps int) Progress {
	return func(done float64) error { return p.tell((float64(n) + done) / float64(steps)) }
}
