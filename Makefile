BUILD_PACKAGES := gcc libc6-dev pkg-config libgl-dev libx11-dev libxcursor-dev libxrandr-dev \
	libxinerama-dev libxi-dev libxxf86vm-dev libgl1-mesa-dri
E2E_PACKAGES := xvfb xdotool openbox imagemagick
LINTER_VERSION := v2.15.0
LINTER := bin/golangci-lint-$(LINTER_VERSION)

# Property tests draw the same cases on every run.
export RAPID_SEED ?= 1
export RAPID_NOFAILFILE := true

.PHONY: run app cli test race crash lint e2e screenshots screens quality theses gains bench package build-packages

run: app
	bin/icdesk

app: build-packages
	go build -o bin/icdesk ./cmd/icdesk

cli:
	CGO_ENABLED=0 go build -o bin/icdesk-cli ./cmd/icdesk-cli

test: build-packages
	go test ./...

race: build-packages
	go test -race -run TestEverythingAtOnce ./internal/workspace ./gui

# 280 kills and 20,000 flipped bits; `make test` runs a few of each.
crash:
	ICDESK_KILLS=70 go test -count=1 -v -timeout 30m -run TestKillsLoseNothing ./internal/workspace
	ICDESK_THOROUGH=1 go test -count=1 -v -run TestDamageIsReportedOrHarmless ./store

# Drives the real window under Xvfb.
e2e: app cli
	@scripts/need-packages.sh $(E2E_PACKAGES)
	ICDESK_E2E=$(CURDIR)/bin go test -count=1 ./e2e

screenshots:
	ICDESK_SCREENSHOTS=$(CURDIR)/docs/screenshots $(MAKE) e2e

# A picture of every screen and dialog, at each size and in each theme. ONLY names some, such as 1366-dark.
SCREENS ?= bin/screens
screens: build-packages
	ICDESK_SCREENS="$(abspath $(SCREENS))" go test -count=1 -timeout 30m -run 'TestEveryScreenFits/$(ONLY)' ./gui

# Into dist/. ONLY is linux or windows.
package: build-packages
	@scripts/package.sh $(ONLY)

# These read the corpora in ICDESK_DATA (default ../shared). ONLY names some rows.
quality: cli
	@scripts/need-packages.sh python3
	@scripts/quality.sh $(ONLY)

theses: cli
	@go run ./internal/theses $(ONLY)

gains:
	@go run ./internal/gains $(ONLY)

# SIZE is the reports in the largest archive, INPUTS a folder that keeps generated archives, and FINISH_PEERS=1 never stops a peer.
bench: cli build-packages
	@scripts/need-packages.sh time python3-sklearn fasttext
	@go run ./internal/bench $(if $(SIZE),-size $(SIZE)) $(if $(INPUTS),-inputs "$(INPUTS)") $(if $(FINISH_PEERS),-finish-peers) $(ONLY)

lint: build-packages $(LINTER)
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "gofmt would change: $$unformatted"; exit 1; }
	go vet ./...
	$(LINTER) run

$(LINTER):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
	mv bin/golangci-lint $@

build-packages:
	@scripts/need-packages.sh $(BUILD_PACKAGES)
