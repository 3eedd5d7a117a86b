#!/usr/bin/env python3
"""Prints the tables of docs/methods.md: each corpus's train is the history, and its dev is scored."""
import csv
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter

DATA = os.environ.get("ICDESK_DATA", "../shared")
CORPORA = {"codiesp": "es", "codiesp-en": "en", "cantemist": "es", "rumedtop3": "ru", "neiss": "en"}
BODEGOM = ["bodegom " + flags for flags in [
    "", "--distance hamming", "--distance multiset1", "--distance multiset2",
    "--distance interval", "--distance overlap1", "--distance overlap2",
    "--distance interval --normalise", "--distance overlap2 --normalise",
    "--distance multiset1 --representation intervals", "--representation sections",
    "--k 3", "--k 10", "--k 50", "--k 100", "--vote count", "--vote rank",
]]
KLEVERWAL = ["kleverwal " + flags for flags in [
    "", "--scoring count", "--coverage none", "--k 1 --coverage none --propose all",
    "--query or --k 10 --coverage none --propose all", "--query or --k 44 --coverage 1/9 --propose 7",
    "--query or --coverage none", "--query ngram", "--boost-rare 0.25",
]] + ["keyword", "hybrid"]


def cli(*args):
    done = subprocess.run(["bin/icdesk-cli", *args], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def write_keywords(history, path):
    """No corpus has a keyword list. In its place: each word whose reports, 3 or more, have a code 3 times in 10."""
    reports, together = Counter(), Counter()
    with open(history, encoding="utf-8") as lines:
        for report in map(json.loads, lines):
            words = set(re.findall(r"[^\W\d_]{3,}", report["text"].lower()))
            reports.update(words)
            together.update((code, word) for code in set(report["codes"]) for word in words)
    with open(path, "w", encoding="utf-8", newline="") as out:
        kept = sorted(pair for pair, count in together.items() if count >= 3 and count >= 0.3 * reports[pair[1]])
        csv.writer(out).writerows([("code", "keyword"), *kept])


def table(work, corpora, methods, metrics):
    print("|", " / ".join(metrics), "|", " | ".join(corpora), "|")
    print("|---" * (len(corpora) + 1) + "|")
    for method in methods:
        cells = []
        for corpus in corpora:
            test = f"{DATA}/corpora/{corpus}/dev.jsonl"
            scores = json.loads(cli("evaluate", "-w", f"{work}/{corpus}", "--test", test, "--format", "json", "--method", *method.split()))
            cells.append(" / ".join(f"{scores[metric]:.3f}" for metric in metrics))
        print(f"| `{method.strip()}` |", " | ".join(cells), "|", flush=True)
    print()


def main():
    if not os.path.isdir(f"{DATA}/corpora"):
        sys.exit(f"No corpora in {DATA}; set ICDESK_DATA to the folder that holds them.")
    corpora = sys.argv[1:] or list(CORPORA)
    with tempfile.TemporaryDirectory() as work:
        for corpus in corpora:
            folder, history = f"{work}/{corpus}", f"{DATA}/corpora/{corpus}/train.jsonl"
            cli("init", folder, "--language", CORPORA[corpus], "--codebook", "none", "--no-encryption")
            cli("import", "-w", folder, history)
            write_keywords(history, f"{work}/keywords.csv")
            cli("lists", "load", "-w", folder, "keywords", f"{work}/keywords.csv")
        table(work, corpora, BODEGOM + ["kleverwal"], ["top1", "map"])
        table(work, corpora, KLEVERWAL + ["bodegom"], ["precision", "f4"])


main()
