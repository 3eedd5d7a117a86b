package main

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"icdesk/internal/testkit"
)

func TestEvaluateAgreesWithTheIndependentScorer(t *testing.T) {
	scorer, dir := testkit.Data(t, "tools/score.py"), t.TempDir()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("the scorer needs python3")
	}
	output := func(program string, args ...string) []byte {
		t.Helper()
		command := exec.Command(program, args...)
		command.Dir, command.Stderr = dir, t.Output()
		out, err := command.Output()
		if err != nil {
			t.Fatal(program, args, err)
		}
		return out
	}
	write := func(name string, content []byte) {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"train.jsonl", "dev.jsonl"} {
		all, err := os.ReadFile(testkit.Data(t, "corpora/codiesp-en/"+name))
		if err != nil {
			t.Fatal(err)
		}
		const reports = 40
		write(name, append(bytes.Join(bytes.SplitAfter(all, []byte("\n"))[:reports], nil), `{"id":"uncoded","text":"Asthma.","codes":[]}`...))
	}
	output("icdesk-cli", "init", "w", "--no-encryption")
	output("icdesk-cli", "import", "-w", "w", "train.jsonl")
	for _, method := range []string{"auto", "kleverwal"} {
		write("suggestions.jsonl", output("icdesk-cli", "suggest", "-w", "w", "--method", method, "--format", "jsonl", "dev.jsonl"))
		var want map[string]float64
		var got map[string]json.RawMessage
		_ = json.Unmarshal(output("python3", scorer, "dev.jsonl", "suggestions.jsonl"), &want)
		_ = json.Unmarshal(output("icdesk-cli", "evaluate", "-w", "w", "--method", method, "--format", "json", "--test", "dev.jsonl"), &got)
		for _, measure := range []string{"map", "top1", "top3", "precision", "recall", "f1", "f4", "calibration"} {
			var value float64
			if err := json.Unmarshal(got[measure], &value); err != nil || value == 0 || math.Abs(value-want[measure]) > 0.0001 {
				t.Errorf("%s, %s: %s, and the scorer has %v", method, measure, got[measure], want[measure])
			}
		}
	}
}
