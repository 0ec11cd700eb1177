GO ?= go

# There are two builds. The fast one has vector instructions for the lanes, on x86-64.
# The plain one is what go install gives by default.
FAST = GOEXPERIMENT=simd
PLAIN = GOEXPERIMENT=nosimd

# The packages whose tests ask for the lanes by name, and so are run in both builds.
LANES = ./internal/lanes ./fast ./refine ./fuzz/internal/campaign

.PHONY: build test test-plain test-race test-peers test-cluster lint prove prove-acl2 prove-coqchk prove-tests fuzz mutants bench bench-helpers performance pgo dist

build:
	CGO_ENABLED=0 $(FAST) $(GO) build -o bin/lratify ./cmd/lratify

# make lint runs vet.
test:
	$(FAST) $(GO) test -vet=off ./...

test-plain:
	$(PLAIN) $(GO) test -vet=off $(LANES)

# The race detector needs a C compiler.
test-race:
	$(FAST) $(GO) test -vet=off -race ./check/... ./fast/... ./flat/... ./cmd/... ./internal/tandem
	$(FAST) $(GO) test -vet=off -race -run WorkersOverlap ./refine

lint:
	@unformatted=$$(gofmt -l . | grep -v '^work/'); test -z "$$unformatted" || { echo "run gofmt on: $$unformatted"; exit 1; }
	$(FAST) $(GO) vet -tags provers,peers,cluster ./...
	$(FAST) $(GO) tool staticcheck -tags provers,peers,cluster ./...
	$(PLAIN) $(GO) vet ./internal/lanes
	$(PLAIN) $(GO) tool staticcheck ./internal/lanes
	$(GO) run ./proofs/cmd/subset ./spec ./flat

# Needs coq and acl2. The tests start from the compiled Coq files, and run beside coqchk.
prove:
	$(GO) run ./proofs/cmd/translate
	$(MAKE) -C proofs/coq clean
	$(MAKE) -C proofs/coq -j compile
	$(MAKE) -j prove-acl2 prove-coqchk prove-tests

prove-acl2:
	$(MAKE) -C proofs/acl2

prove-coqchk:
	$(MAKE) -C proofs/coq coqchk

prove-tests:
	MAKEFLAGS= $(GO) test -tags provers ./proofs/...
	MAKEFLAGS= $(GO) test -tags provers -run Provers ./labs/...

# Half of TIME goes to generated cases, and half to the native fuzz targets.
TIME ?= 1m
fuzz:
	$(FAST) $(GO) run ./fuzz/cmd/fuzz -time $(TIME) $(FLAGS)

mutants:
	$(FAST) $(GO) run ./fuzz/cmd/mutants $(FLAGS)

# Needs other checkers on PATH; see docs/testing.md.
test-peers:
	$(FAST) $(GO) test -tags peers -count=1 -run Peers ./cmd/lratify

# Needs root, and Debian's slurmctld, slurmd, slurm-client, munge, parallel and cadical.
test-cluster:
	CI=true $(GO) test -tags cluster -count=1 -run Cluster ./cmd/lratify

# make bench FORMULAS=folder times the proofs that the solvers on PATH write. See docs/benchmark.md for FLAGS.
bench: build bench-helpers
	$(GO) run ./bench -formulas "$(FORMULAS)" $(FLAGS)

bench-helpers:
	CGO_ENABLED=0 $(FAST) $(GO) build -o bin/bench-helpers/ ./bench/api ./bench/parent

# Measures everything, and rewrites the tables and plots of docs/performance.md.
performance:
	$(MAKE) bench FLAGS="-page docs/performance.md $(FLAGS)"

# The profile by which the go command optimises lratify, from the built-in families.
pgo: bench-helpers
	$(FAST) $(GO) run -trimpath ./bench -profile cmd/lratify/default.pgo

# Release archives, in dist/.
dist:
	$(FAST) $(GO) run ./internal/dist
