package workspace

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"icdesk/classifier"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
)

const (
	victimVariable = "ICDESK_VICTIM" // a task, a round and a folder
	queued         = 30
	importRows     = batchReports + 500
)

// A task runs until it is killed, and prints each step once that is confirmed. Its check gets those lines.
type task struct {
	name   string
	within time.Duration // of its start, the kill comes
	step   func(f *fixture, name string, n int)
	check  func(f *fixture, name string, n int)
}

func rowsOf(name string, rows int, codes string) (lines []string) {
	for i := range rows {
		lines = append(lines, fmt.Sprintf(`{"id":"%s-%d","text":"sore knee %s number %d","codes":[%s]}`, name, i, name, i, codes))
	}
	return lines
}

var tasks = []task{{
	"accept", 300 * time.Millisecond,
	func(f *fixture, name string, n int) { f.did(f.Accept(report.Key(n%queued+1), report.Code(name))) },
	func(f *fixture, name string, n int) {
		if r := f.did(f.Report(report.Key(n%queued + 1))); !slices.Contains(r.Codes, report.Code(name)) {
			f.t.Errorf("%s lost %s", r.ID, name)
		}
	},
}, {
	"import", 300 * time.Millisecond,
	func(f *fixture, name string, _ int) { f.importLines(rowsOf(name, importRows, "")...) },
	func(f *fixture, name string, _ int) {
		if again := f.importLines(rowsOf(name, importRows, "")...); again.Unchanged != importRows {
			f.t.Errorf("%s was confirmed, yet: %v", name, again)
		}
	},
}, {
	"refit", 600 * time.Millisecond,
	func(f *fixture, name string, _ int) { f.importLines(rowsOf(name, 10, `"`+name+`"`)...) },
	func(f *fixture, name string, _ int) {
		if probability(f.advice(report.Report{Text: "sore knee " + name}), report.Code(name)) == 0 {
			f.t.Errorf("the model has lost %s", name)
		}
	},
}, {
	"erase", 600 * time.Millisecond,
	func(f *fixture, name string, _ int) {
		r := f.did(f.NewReport("zqxj" + name + "."))
		f.ok(f.autoBackup(f.t.Context(), 0, false))
		_, err := f.Erase(f.t.Context(), []report.Key{r.Key}, unwatched)
		f.ok(err)
	},
	func(f *fixture, name string, _ int) {
		if f.found("zqxj"+name) > 0 {
			f.t.Errorf("%s is back", name)
		}
	},
}}

func stepName(round string, n int) string { return fmt.Sprintf("r%sn%dx", round, n) }

// TestVictim is the process that TestKillsLoseNothing kills.
func TestVictim(t *testing.T) {
	orders := strings.SplitN(os.Getenv(victimVariable), " ", 3)
	if len(orders) < 3 {
		t.Skip("runs only as a child")
	}
	f := &fixture{t: t}
	f.opened(Open(orders[2], "victim "+orders[1], typing(testPassphrase)))
	f.ok(f.Prepare(t.Context(), unwatched))
	chosen := tasks[slices.IndexFunc(tasks, func(k task) bool { return k.name == orders[0] })]
	fmt.Println("ready")
	for n, start := 0, time.Now(); time.Since(start) < time.Minute; n++ {
		chosen.step(f, stepName(orders[1], n), n)
		fmt.Println("confirmed")
	}
}

// kill returns how many steps were confirmed.
func (f *fixture) kill(k task, round string, after time.Duration) int {
	f.t.Helper()
	child := exec.Command(os.Args[0], "-test.run=^TestVictim$")
	child.Env = append(os.Environ(), victimVariable+"="+k.name+" "+round+" "+f.dir, "TMPDIR="+f.t.TempDir())
	pipe, err := child.StdoutPipe()
	f.ok(err)
	child.Stderr = child.Stdout
	f.ok(child.Start())
	out := bufio.NewReader(pipe)
	first, _ := out.ReadString('\n')
	time.AfterFunc(after, func() { _ = child.Process.Kill() })
	rest, _ := io.ReadAll(out)
	_ = child.Wait()
	if first != "ready\n" || strings.ReplaceAll(string(rest), "confirmed\n", "") != "" {
		f.t.Fatalf("the child failed by itself:\n%s%s", first, rest)
	}
	return strings.Count(string(rest), "\n")
}

// ICDESK_KILLS says how many kills each task gets. Every other workspace is encrypted.
func TestKillsLoseNothing(t *testing.T) {
	const perWorkspace = 5
	kills, err := strconv.Atoi(cmp.Or(os.Getenv("ICDESK_KILLS"), "2"))
	if err != nil {
		t.Fatal(err)
	}
	for i, k := range tasks {
		t.Run(k.name, func(t *testing.T) {
			f, random, total := &fixture{t: t}, rand.New(rand.NewPCG(7, uint64(i))), 0
			for n := range kills {
				if n%perWorkspace == 0 {
					f.opened(Create(t.TempDir(), ownLabels, Protection{testPassphrase, n/perWorkspace%2 == 0}, ""))
					f.importLines(rowsOf("queued", queued, "")...)
					f.ok(f.Close())
				}
				round := strconv.Itoa(n)
				confirmed := f.kill(k, round, time.Duration(random.Int64N(int64(k.within))))
				total += confirmed
				f.opened(Open(f.dir, "", typing(testPassphrase)))
				f.ok(f.BackUpIfDue(t.Context()))
				f.checkAftermath(k, round, confirmed)
				f.ok(f.Close())
			}
			t.Logf("%d kills, %d confirmed steps", kills, total)
		})
	}
}

func (f *fixture) checkAftermath(k task, round string, confirmed int) {
	if v := f.verify(); v.Remarks != nil {
		f.t.Errorf("after the kill: %v", v.Remarks)
	}
	for n := range confirmed {
		k.check(f, stepName(round, n), n)
	}
	switch cutShort := stepName(round, confirmed); k.name {
	case "import", "refit": // can be run again
		k.step(f, cutShort, confirmed)
		k.check(f, cutShort, confirmed)
	case "erase": // has happened wholly or not at all
		erased, err := f.Audit(f.t.Context(), AuditFilter{Coder: "victim " + round, Action: Erased}, confirmed+1)
		f.ok(err)
		for n := range max(confirmed, len(erased)) {
			if holding := f.holding("zqxj"+stepName(round, n), f.dir); holding != nil {
				f.t.Errorf("step %d is erased, yet in %v", n, holding)
			}
		}
	}
}

func TestInterruptedCreationCanBeRunAgain(t *testing.T) {
	f := &fixture{t: t}
	dir := filepath.Dir(f.file(".icdesk-123.part", "half a store"))
	if _, err := Open(dir, "", nil); !errors.Is(err, ErrNotWorkspace) {
		t.Errorf("opening it: %v", err)
	}
	f.opened(Create(dir, ownLabels, Protection{NoEncryption: true}, ""))
	if f.ok(f.Close()); len(f.files(dir)) != 1 {
		t.Error("the draft is still there")
	}
}

// TestEverythingAtOnce is for `make race`.
func TestEverythingAtOnce(t *testing.T) {
	const rounds = 4
	f, ctx := newFixture(t, ownLabels), t.Context()
	f.importLines(slices.Concat(rowsOf("queued", queued, ""), rowsOf("coded", 10, `"knee"`))...)
	var work, beside sync.WaitGroup
	done := make(chan struct{})
	check := func(errs ...error) {
		if err := errors.Join(errs...); err != nil {
			t.Error(err)
		}
	}
	meanwhile := func(step func(n int)) {
		beside.Go(func() {
			for n := 0; ; n++ {
				select {
				case <-done:
					return
				case <-time.After(10 * time.Millisecond):
					step(n)
				}
			}
		})
	}
	meanwhile(func(n int) { // typing
		text := "sore knee" + strings.Repeat(" pain", n%9)
		_, suggestErr := f.Suggest(report.Report{Key: queued, Text: text}, classifier.Options{})
		_, saveErr := f.SaveText(queued, text)
		check(suggestErr, saveErr)
	})
	meanwhile(func(int) {
		found, searchErr := f.Search(ctx, Query{Text: "knee", Limit: 5}, unwatched)
		_, verifyErr := f.Verify(ctx, unwatched)
		check(searchErr, verifyErr, f.RecordView(report.Report{}, found.Keys()...), f.autoBackup(ctx, 0, false), f.Assess(ctx, unwatched))
	})
	work.Go(func() { // enough for a refit in the background
		for key := range report.Key(refitChanges + 2) {
			_, acceptErr := f.Accept(key+1, "knee")
			_, finalErr := f.Finalise(key+1, "")
			check(acceptErr, finalErr)
		}
	})
	for n := range rounds {
		path := f.file("more.jsonl", strings.Join(rowsOf(stepName("0", n), 5, `"elbow"`), "\n"))
		work.Go(func() {
			_, importErr := f.Import(ctx, []string{path}, exchange.Options{}, unwatched)
			erasure, eraseErr := f.Erase(ctx, []report.Key{report.Key(queued + 1 + n)}, unwatched)
			check(importErr, eraseErr, erasure.Unfinished)
		})
	}
	work.Wait()
	close(done)
	beside.Wait()
	counts, err := f.Counts(Filter{})
	if f.ok(err); counts[report.Final] != 10+refitChanges+2+rounds*(5-1) || f.found("knee") != f.verify().Reports {
		t.Errorf("counts: %v; found: %d", counts, f.found("knee"))
	}
}
