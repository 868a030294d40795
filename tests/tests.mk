# Tests, fuzzers and linters. Included by the top Makefile.

TEST_PACKAGES = bats libcmocka-dev libgmp-dev python3 hyperfine gnuplot-nox fonts-dejavu-core \
	graphviz parallel pkgconf man-db time git strace valgrind python3-pandas python3-networkx \
	python3-numpy python3-build python3-setuptools python3-wheel python3-venv
LINT_PACKAGES = clang clang-format clang-tidy libomp-dev libclang-rt-dev shellcheck mypy flake8 black
SLURM_PACKAGES = slurmctld slurmd slurm-client iproute2
PORTABLE_PACKAGES = musl-tools qemu-user $(if $(filter x86_64,$(shell uname -m)),gcc-aarch64-linux-gnu libc6-dev-arm64-cross libsimde-dev)

UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
SUPPORT_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
CLI_SUITES = $(wildcard tests/cli/*.bats)
PROJECT_SUITES = $(wildcard tests/project/*.bats)
RUN_TESTS = GRUNDY=$(abspath $(BUILD)/grundy) tests/run.sh
SANITIZE = -fsanitize=address,undefined -fno-sanitize-recover=all

FUZZ_SECONDS = 600
FUZZ_NAMES = $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZERS = $(FUZZ_NAMES:%=$(BUILD)/tests/fuzz/%)

C_FILES = $(wildcard src/*.[ch] src/*/*.[ch] src/*/*/*.[ch] tests/*/*.[ch] bench/*/*.[ch] docs/*/*.c)
SHELL_FILES = $(wildcard .ci/* tests/*.sh tests/*/*.sh tests/*/*.bash tests/*/*.bats bench/*.sh)
PYTHON_SOURCES = $(wildcard src/python/*/*.py bench/*.py bench/*/*.py docs/*/*.py)
PYTHON_FILES = $(PYTHON_SOURCES) setup.py $(wildcard tests/*/*.py)
# A quarter of the default, which takes minutes on the parser alone.
ANALYZER_DEPTH = -Xclang -analyzer-config -Xclang max-nodes=56000
TIDY = xargs -n 4 -P "$$(nproc)" sh -c 'clang-tidy --quiet "$$@" -- $(BASE_CFLAGS) -Itests/support $(ANALYZER_DEPTH) $(1)' tidy

.PHONY: deps test test-large test-release test-sanitized test-portable test-programs \
	test-simulated test-musl test-findings fuzz fuzz-build fuzzers lint ci-deps format

$(BUILD)/tests/%.o: BASE_CFLAGS += -Itests/support -D_GNU_SOURCE

$(BUILD)/tests/unit/allocation_test: override LDFLAGS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc

$(UNIT_TESTS): %: %.o $(SUPPORT_OBJECTS) $(LIBRARY_OBJECTS)
	$(COMPILE) $(LDFLAGS) $^ -o $@ -lcmocka -lgmp

deps:
	.ci/install $(BUILD_PACKAGES) $(TEST_PACKAGES)

test-programs: all $(UNIT_TESTS) baselines

test:
	@$(MAKE) --no-print-directory -s $(JOBS) test-programs
	@$(RUN_TESTS) $(UNIT_TESTS) $(CLI_SUITES) $(PROJECT_SUITES)

test-large: all baselines
	@.ci/install $(SLURM_PACKAGES) || echo "Slurm could not be installed, so its test is skipped."
	@$(RUN_TESTS) tests/large/*.bats

test-release:
	@$(MAKE) --no-print-directory -s $(JOBS) all
	@$(RUN_TESTS) tests/release/release.bats

test-sanitized:
	@SANITIZED=1 $(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZE)' PROJECT_SUITES= test

test-portable: all
	+@tests/portable/run.sh $(BUILD)

test-musl: baselines
	@$(MAKE) -s BUILD=$(BUILD)/musl CC=musl-gcc OPENMP=no all
	@ln -sfn ../bench $(BUILD)/musl/bench
	@ONE_THREAD=1 GRUNDY=$(abspath $(BUILD)/musl/grundy) tests/run.sh $(CLI_SUITES)

# The AVX-512 kernel's differential tests, on a processor that has only AVX2.
SIMULATED_TESTS = $(patsubst %,$(BUILD)/simulated/tests/unit/%_test,kernel tidy wand pipeline stream)
test-simulated:
	@$(MAKE) -s BUILD=$(BUILD)/simulated CFLAGS='-O1 -w -Wno-psabi -include tests/portable/simulated/processor.h' \
		AVX512_CFLAGS='$(AVX2_CFLAGS) -Itests/portable/simulated' $(SIMULATED_TESTS)
	@$(RUN_TESTS) $(SIMULATED_TESTS)

$(FUZZERS): %: %.o $(LIBRARY_OBJECTS)
	$(COMPILE) -fsanitize=fuzzer $(LDFLAGS) $^ -o $@

fuzzers: $(FUZZERS)

fuzz: $(FUZZ_NAMES:%=fuzz-%)

fuzz-build: all
	@$(MAKE) -s BUILD=$(BUILD)/fuzz CC=clang CFLAGS='-O1 -g -fsanitize=fuzzer-no-link $(SANITIZE)' fuzzers

test-findings: fuzz-build
	@$(RUN_TESTS) tests/fuzz/findings.bats

fuzz-%: fuzz-build
	@tests/fuzz/run.sh $(BUILD)/fuzz/tests/fuzz/$* $(FUZZ_SECONDS) $(BUILD)/grundy

ci-deps:
	.ci/install $(LINT_PACKAGES) $(PORTABLE_PACKAGES)

lint:
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck -x $(SHELL_FILES)
	black --quiet --check --line-length 100 $(PYTHON_FILES)
	flake8 --max-line-length 100 --extend-ignore E203 $(PYTHON_FILES)
	mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_SOURCES)
	$(MAKE) -s BUILD=$(BUILD)/lint-gcc CC=gcc CFLAGS='-O2 -Werror' test-programs
	$(MAKE) -s BUILD=$(BUILD)/lint-clang CC=clang CFLAGS='-O1 -Werror' test-programs
	@echo $(filter-out %avx2.c %avx512.c %neon.c %.h tests/% bench/%,$(C_FILES)) | $(call TIDY,)
	@echo $(filter tests/%.c bench/%.c,$(C_FILES)) | $(call TIDY,-D_GNU_SOURCE)
	@echo $(filter %avx2.c,$(SOURCES)) | $(call TIDY,$(AVX2_CFLAGS))
	@echo $(filter %avx512.c,$(SOURCES)) | $(call TIDY,$(AVX512_CFLAGS))
	@echo $(filter %neon.c,$(C_FILES)) | $(call TIDY,--target=aarch64-linux-gnu)

format:
	clang-format -i $(C_FILES)
	black --quiet --line-length 100 $(PYTHON_FILES)
