#!/usr/bin/env bash
# Scores the command line on the outside corpora with their own scorer: history is train, scored on dev.
# Arguments, if any, are the names of the rows to run.
set -euo pipefail
data=${ICDESK_DATA:-../shared}
cli=bin/icdesk-cli
[ -d "$data/corpora" ] || { echo "No corpora in $data; set ICDESK_DATA to the folder that holds them."; exit 1; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export ICDESK_PASSPHRASE="for measuring only"
wanted=" $* "
fy2017=$data/codebooks/ICD10CM_FY2017_Full_XML.zip

quietly() { "$@" 2>"$work/log" || { cat "$work/log" >&2; return 1; }; }

# row NAME CORPUS HISTORY BOOK TARGET INIT_FLAGS...
row() {
	local name=$1 corpus=$data/corpora/$2 history=$3 book=$4 target=$5 dir=$work/$1
	shift 5
	[[ $wanted == "  " || $wanted == *" $name "* ]] || return 0
	quietly $cli init "$dir" "$@"
	[ "$book" = - ] || quietly $cli codebook import -w "$dir" "$book" >/dev/null
	[ "$history" = - ] || quietly $cli import -w "$dir" "$corpus/$history.jsonl" >/dev/null
	quietly $cli suggest -w "$dir" --format jsonl "$corpus/dev.jsonl" >"$work/out"
	{
		python3 "$data/tools/score.py" "$corpus/dev.jsonl" "$work/out"
		[[ $target != *cancer* ]] || python3 "$data/tools/score.py" "$corpus/dev.jsonl" "$work/out" --cancers
	} | python3 -c '
import json, sys
name, target = sys.argv[1:]
got = {key: value for line in sys.stdin for key, value in json.loads(line).items()}
goals = [goal.split("=") for goal in target.split()]
figures = ", ".join(f"{key} {got[key]:.3f}" + (" (missed)" if got[key] < float(least) else "") for key, least in goals)
print("|", name, "|", figures, "|", ", ".join(map(" ".join, goals)), "|", format(got["calibration"], ".3f"), "|")' "$name" "$target"
}

echo "| Corpus | Measured | Target | Calibration |"
echo "|---|---|---|---|"
row codiesp codiesp train "$fy2017" "map=0.68 f1=0.72 evidence=0.90" --language es
row codiesp-en-fy2017 codiesp-en train "$fy2017" "map=0.60 f1=0.62"
row codiesp-en codiesp-en train - "map=0.53"
row codiesp-en-fy2017-no-history codiesp-en - "$fy2017" "map=0.43"
row codiesp-en-no-history codiesp-en - - "map=0.35"
row cantemist cantemist train - "map=0.82" --language es --codebook none
row rumedtop3 rumedtop3 train - "top1=0.50 top3=0.735" --language ru --codebook icd10
row sinadef sinadef train - "map=0.85 f1=0.77" --language es --codebook icd10
row neiss neiss train - "top1=0.93 f4=0.96" --profile triage --codebook none
row sinadef-lowest sinadef-lowest train - "top1=0.74 cancer_f1=0.83 rare_f1=0.60" --language es --codebook icd10 --profile death-certificate

[[ $wanted == "  " || $wanted == *" cases "* ]] || exit 0
echo
$cli suggest --format jsonl "$data/cases/reports.jsonl" | python3 "$data/tools/cases.py" "$data/cases/reports.jsonl" /dev/stdin
quietly $cli init "$work/cases" --profile death-certificate --codebook icd10
$cli suggest -w "$work/cases" --format jsonl "$data/cases/certificates.jsonl" | python3 "$data/tools/cases.py" "$data/cases/certificates.jsonl" /dev/stdin
