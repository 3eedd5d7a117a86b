package workspace

// Progress is told how far long work has come, from 0 to 1, on the goroutine that does the work.
type Progress func(done float64)

// stretch reports a step's progress as a part of the whole.
func stretch(whole Progress, start, length float64) Progress {
	return func(done float64) { whole(start + length*done) }
}

// evenShare is stretch for step n of so many equal ones, counted from 0.
func evenShare(whole Progress, n, steps int) Progress {
	return func(done float64) { whole((float64(n) + done) / float64(steps)) }
}
