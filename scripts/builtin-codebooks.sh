#!/bin/sh
# Regenerates the built-in code books in assets/codebooks. Needs micromamba.
set -eu
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

micromamba create --yes --quiet --prefix "$work/r" --override-channels -c conda-forge r-comorbidity=1.1.0
LC_ALL=C.UTF-8 "$work/r/bin/Rscript" scripts/builtin-codebooks.R "$work"
for table in icd10cm-2022 nchs-2011; do
	gzip -9 -n <"$work/$table.tsv" >"assets/codebooks/$table.tsv.gz"
done
