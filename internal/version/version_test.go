package version

import (
	"os"
	"strings"
	"testing"
)

func TestTheReleaseIsNamedAlikeEverywhere(t *testing.T) {
	for file, want := range map[string]string{"cmd/icdesk/FyneApp.toml": `Version = "` + Number + `"`, "CHANGELOG.md": "## " + Number} {
		text, err := os.ReadFile("../../" + file)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %s", file, want)
		}
	}
}
