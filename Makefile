GO ?= go

.PHONY: build test test-race lint prove bench

build:
	$(GO) build -o bin/lratify ./cmd/lratify

test:
	$(GO) test ./...

# The race detector needs a C compiler.
test-race:
	$(GO) test -race ./check/... ./fast/... ./flat/... ./cmd/...

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "run gofmt on: $$unformatted"; exit 1; }
	$(GO) vet -tags provers ./...
	$(GO) tool staticcheck -tags provers ./...
	$(GO) run ./proofs/cmd/subset ./spec ./flat

# Needs coq and acl2.
prove:
	$(GO) run ./proofs/cmd/translate
	$(MAKE) -C proofs/acl2
	$(MAKE) -C proofs/coq
	$(GO) test -tags provers ./proofs/...

# make bench FORMULAS=folder times the proofs that the solvers on PATH write.
bench: build
	$(GO) run ./bench -formulas "$(FORMULAS)"
