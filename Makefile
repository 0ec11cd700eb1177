GO ?= go

.PHONY: build test test-race test-peers test-cluster lint prove fuzz mutants bench pgo dist

build:
	CGO_ENABLED=0 $(GO) build -o bin/lratify ./cmd/lratify

test:
	$(GO) test ./...

# The race detector needs a C compiler.
test-race:
	$(GO) test -race ./check/... ./fast/... ./flat/... ./cmd/...
	$(GO) test -race -run WorkersOverlap ./refine

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "run gofmt on: $$unformatted"; exit 1; }
	$(GO) vet -tags provers,peers,cluster ./...
	$(GO) tool staticcheck -tags provers,peers,cluster ./...
	$(GO) run ./proofs/cmd/subset ./spec ./flat

# Needs coq and acl2.
prove:
	$(GO) run ./proofs/cmd/translate
	$(MAKE) -C proofs/acl2
	$(MAKE) -C proofs/coq
	$(GO) test -tags provers ./proofs/...

# Half of TIME goes to generated cases, and half to the native fuzz targets.
TIME ?= 1m
fuzz:
	$(GO) run ./fuzz/cmd/fuzz -time $(TIME) $(FLAGS)

mutants:
	$(GO) run ./fuzz/cmd/mutants $(FLAGS)

# Needs other checkers on PATH; see docs/testing.md.
test-peers:
	$(GO) test -tags peers -count=1 -run Peers ./cmd/lratify

# Needs root, and Debian's slurmctld, slurmd, slurm-client, munge, parallel and cadical.
test-cluster:
	CI=true $(GO) test -tags cluster -count=1 -run Cluster ./cmd/lratify

# make bench FORMULAS=folder times the proofs that the solvers on PATH write.
bench: build
	$(GO) run ./bench -formulas "$(FORMULAS)" $(FLAGS)

# The profile by which the go command optimises lratify, from the built-in families.
pgo:
	$(GO) run -trimpath ./bench -profile cmd/lratify/default.pgo

# Release archives, in dist/.
dist:
	$(GO) run ./internal/dist
