//go:build linux

package main

var windowRows = []row{{"window", (*bench).window}, {"editor", (*bench).editor}}

var windowSteps = []struct{ metric, title string }{
	{"open", "Open, to the first suggestion"},
	{"next", "Next report, with its suggestions"},
	{"keystroke", "Keystroke to refreshed suggestions, with the typing pause"},
	{"accept", "Accept to changed suggestions"},
	{"queue", "List all reports in the queue"},
	{"first-codes", "First code search, with the typing pause"},
	{"codes", "Later code searches, with the typing pause"},
}

func (b *bench) windowTimes(a archive) metrics {
	return b.benchmark("./gui", "Window", 1, "ICDESK_WORKSPACE="+b.workspace(a).dir)
}

func (b *bench) window() {
	for _, a := range []archive{{kind: reports, count: b.scaled(1000)}, b.full(reports), b.full(certificates)} {
		m := b.windowTimes(a)
		for _, step := range windowSteps {
			line(step.title, a.String(), duration(m.seconds(step.metric)), duration(m.seconds(step.metric+"-p95")))
		}
	}
}

func (b *bench) editor() {
	m := b.benchmark("./gui/editor", "Keystroke", 26)
	line("Keystroke in 100 KB of text", "", "mean "+duration(m["editor-ms/key"]/1000), "")
	line("The same in Fyne's Entry", "", "mean "+duration(m["entry-ms/key"]/1000)+", "+times(m["times-faster"])+" the time", "")
}
