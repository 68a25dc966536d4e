# build and run need only Go. test and bench also use Chromium or Chrome, from PATH or $CHROME.

# Without a golangci-lint on PATH, lint builds one first.
OWN_LINTER := build/cache/bin/golangci-lint
GOLANGCI_LINT ?= $(or $(shell command -v golangci-lint),$(OWN_LINTER))
WASM_PACKAGES := ./wasm/... ./build/browser/testpage/...
WASM := GOOS=js GOARCH=wasm
# The released programs are built with -trimpath. With it everywhere, nothing is compiled twice.
export GOFLAGS += -trimpath

.PHONY: build dist test-hosts run generate test soak fuzz lint bench screenshot translations conformance clean

# build/dist/index.html and build/dist/kafka-sandbox. ARGS=-fast compresses lightly.
build: generate
	@go run ./build/site $(ARGS)

# build/dist/kafka-sandbox.zip, and its files in build/dist/site for a static host.
dist: generate
	@go run ./build/site -dist $(ARGS)

# Builds, then serves the page on loopback. ARGS='-port 9000' chooses the port.
run: generate
	@go run ./build/site -serve $(ARGS)

# Compiles the .vugu templates into the committed _gen.go files.
generate:
	@go run ./build/site/generate

# Some tests run the Go tools, whose inputs the test cache cannot see, hence -count=1. The browser tests run
# from their own folder, where Go shows what they print if they have to skip.
test:
	go test -count=1 $$(go list ./... | grep -v '/build/browser$$')
	cd build/browser && go test

# The random test of Kafka's promises, on many more seeds than test runs.
SEEDS ?= 10000
soak:
	go test ./engine -run TestChaos -timeout 0 -chaos.seeds $(SEEDS)

# Go's fuzzer on every target in turn. It keeps what fails under the package's testdata, where test runs it.
FUZZTIME ?= 5m
fuzz:
	@grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z]*' engine ui | while IFS=': ' read -r file _ target; do \
		echo "$$target in $$file"; \
		go test "./$${file%/*}" -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 2s || exit 1; \
	done

# The sandbox in MkDocs, reveal.js, a SCORM runtime and Firefox, axe-core on every screen, and actionlint on the
# workflow. Needs npm, Python 3 and firefox-esr or $FIREFOX. ARGS='-run TestAxe' chooses tests.
HOSTS := build/cache/hosts

test-hosts: $(HOSTS)/installed
	$(HOSTS)/bin/actionlint
	cd build/hosts && CI=true go test -tags hosts -timeout 20m $(ARGS)

$(HOSTS)/installed: build/hosts/package.json build/hosts/requirements.txt
	mkdir -p $(HOSTS)
	cp build/hosts/package.json $(HOSTS)/
	npm install --prefix $(HOSTS) --ignore-scripts --no-audit --no-fund
	python3 -m venv $(HOSTS)/python
	$(HOSTS)/python/bin/pip install --quiet --requirement build/hosts/requirements.txt
	GOBIN="$(CURDIR)/$(HOSTS)/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
	touch $@

lint: $(filter $(OWN_LINTER),$(GOLANGCI_LINT))
	go vet -tags hosts ./...
	$(WASM) go vet $(WASM_PACKAGES)
	$(GOLANGCI_LINT) run ./...
	$(WASM) $(GOLANGCI_LINT) run $(WASM_PACKAGES)

$(OWN_LINTER):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

# ARGS=-h lists the options of these two.
bench: generate
	@go run ./build/bench $(ARGS)

screenshot: generate
	@go run ./build/browser/screenshot $(ARGS)

# Stamps new translations, and lists those that are missing, stale or malformed. ARGS=ru chooses a language.
translations:
	@go run ./build/translations $(ARGS)

# Records the answers of a real Kafka again. Needs Java 17, Maven and Python 3.
conformance:
	go run ./build/vectors/record
	go run ./build/conformance/record $(SCENARIOS)
	go run ./build/conformance/record -speeds
	go run ./build/conformance/exported

clean:
	rm -rf build/dist
