package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// takeRecoveryKey runs "recoverykey": it puts the key that was just shown in the environment.
func takeRecoveryKey(ts *testscript.TestScript, _ bool, _ []string) {
	shown := regexp.MustCompile(`Recovery key: (\S+)`).FindStringSubmatch(ts.ReadFile("stderr"))
	if shown == nil {
		ts.Fatalf("no recovery key was shown")
	}
	ts.Setenv(recoveryKeyVariable, shown[1])
}

func TestADayLeavesNothingReadable(t *testing.T) {
	kept, desk := t.TempDir(), t.TempDir() // the user's own files lie on the desk
	home, temporary, w := filepath.Join(kept, "home"), filepath.Join(kept, "tmp"), filepath.Join(kept, "w")
	var rows strings.Builder
	rows.WriteString("id,patient,text,codes\nZQXJID1,zqxjpatient,Zqxjword and a cough.,W61.62XA\nZQXJID2,,Zqxjword again.,\n")
	for i := range 600 { // past the 16 MB at which excelize would unpack to a temporary file
		fmt.Fprintf(&rows, "ZQXJ%d,,zqxjword %d %s,\n", i, i, strings.Repeat("&", 6000))
	}
	for _, err := range []error{os.Mkdir(home, 0o700), os.Mkdir(temporary, 0o700), os.WriteFile(filepath.Join(desk, "zqxj.csv"), []byte(rows.String()), 0o600)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	untouched, _ := os.Stat(temporary)
	for _, line := range []string{
		"init W", "import -w W zqxj.csv", "suggest -w W --text zqxjword", "accept -w W ZQXJID2 W61.62XA", "finalise -w W ZQXJID2",
		"search -w W zqxjword", "export -w W -o out.xlsx", "import -w W out.xlsx", "audit -w W -o audit.csv", "backup -w W W.backup", "restore W.backup W.restored",
	} {
		args := strings.Fields(line)
		for i, arg := range args {
			if rest, isWorkspace := strings.CutPrefix(arg, "W"); isWorkspace && arg != "W61.62XA" {
				args[i] = w + rest
			}
		}
		command := exec.Command("icdesk-cli", args...)
		command.Dir = desk
		command.Env = []string{passphraseVariable + "=zqxj passphrase", "HOME=" + home, "USERPROFILE=" + home, "TMPDIR=" + temporary, "TEMP=" + temporary}
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%.500s", line, err, out)
		}
	}
	if now, _ := os.Stat(temporary); !now.ModTime().Equal(untouched.ModTime()) {
		t.Error("a temporary file came and went")
	}
	planted, files := regexp.MustCompile(`zqxj(word|id|patient)|w61\.?62|zqxj passphrase`), 0
	inspect := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == kept {
			return err
		}
		if info, _ := entry.Info(); info.Mode()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
		if entry.IsDir() || filepath.Dir(path) == desk {
			return nil
		}
		content, err := os.ReadFile(path)
		if files++; planted.Match(bytes.ToLower(append(content, entry.Name()...))) {
			t.Errorf("%s is readable", path)
		}
		return err
	}
	for _, root := range []string{kept, filepath.Join(desk, "out.xlsx"), filepath.Join(desk, "audit.csv")} {
		if err := filepath.WalkDir(root, inspect); err != nil || files < 7 {
			t.Errorf("read %d files: %v", files, err)
		}
	}
}
