# Tests, fuzzers and linters. Included by the top Makefile.

TEST_PACKAGES = bats libcmocka-dev libgmp-dev python3 hyperfine gnuplot-nox fonts-dejavu-core \
	graphviz parallel pkgconf man-db time git strace valgrind python3-pandas python3-networkx \
	python3-numpy python3-build python3-setuptools python3-wheel python3-venv g++
LINT_PACKAGES = clang-format clang-tidy libomp-dev shellcheck mypy flake8 black
SLOW_PACKAGES = clang libclang-rt-dev musl-tools
SLURM_PACKAGES = slurmctld slurmd slurm-client iproute2
PORTABLE_PACKAGES = qemu-user $(if $(filter x86_64,$(shell uname -m)),gcc-aarch64-linux-gnu libc6-dev-arm64-cross libsimde-dev)

C_FILES := $(call files,src tests bench docs,%.c %.h)
SHELL_FILES = $(wildcard .ci/*) $(call files,tests bench docs,%.sh %.bash %.bats)
PYTHON_SOURCES = $(call files,src bench docs,%.py)
PYTHON_FILES = $(PYTHON_SOURCES) setup.py $(call files,tests,%.py)

# $(call built,FOLDER,SUFFIX): what the C files in that folder become.
built = $(patsubst %.c,$(BUILD)/%$(2),$(filter $(1)/%.c,$(C_FILES)))
# These take minutes under the sanitizers, so there they run only with SLOW=1.
LONG_TESTS = $(patsubst %,\%/%_test,formula graph lone_heaps octal plan subtraction vector) \
	$(patsubst %,\%/%.bats,formula_problems recognition saved setter)
LEFT_OUT = $(if $(SLOW),,$(if $(SANITIZED),$(LONG_TESTS)))
UNIT_TESTS = $(filter-out $(LEFT_OUT),$(call built,tests/unit))
# Those that an emulated or simulated kernel runs.
KERNEL_TESTS = $(filter $(if $(SLOW),%,%/kernel_test %/tidy_test %/wand_test),$(UNIT_TESTS))
SUPPORT_OBJECTS = $(call built,tests/support,.o)
REPLAY = $(BUILD)/tests/fuzz/replay
FUZZERS = $(filter-out $(REPLAY),$(call built,tests/fuzz))
FUZZ_SECONDS = 600

CLI_SUITES = $(filter-out $(LEFT_OUT),$(call files,tests/cli,%.bats))
PROJECT_SUITES = $(call files,tests/project,%.bats)
RUN_TESTS = GRUNDY=$(abspath $(BUILD)/grundy) tests/run.sh
SANITIZE = -fsanitize=address,undefined -fno-sanitize-recover=all
# The tests start the program thousands of times, and this saves a third of each start.
QUICK_START = -no-pie $(if $(findstring clang,$(CC)),,-static-libasan -static-libubsan)
SUBMAKE = $(MAKE) --no-print-directory -s $(JOBS)

.PHONY: deps ci-deps test-programs test test-silent test-sanitized test-portable test-kernels \
	test-simulated test-slow test-musl test-large fuzz fuzz-build fuzzers format

deps:
	.ci/install $(BUILD_PACKAGES) $(TEST_PACKAGES)

ci-deps:
	.ci/install $(BUILD_PACKAGES) $(TEST_PACKAGES) $(LINT_PACKAGES) $(PORTABLE_PACKAGES)

$(BUILD)/tests/%.o: BASE_CFLAGS += -Itests/support -D_GNU_SOURCE

%/allocation_test %/allocation_test.simulated: override LDFLAGS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc

$(UNIT_TESTS): %: %.o $(SUPPORT_OBJECTS) $(LIBRARY_OBJECTS)
	$(COMPILE) $(LDFLAGS) $^ -o $@ -lcmocka -lgmp

$(FUZZERS:=.replay): %.replay: %.o $(REPLAY).o $(LIBRARY_OBJECTS)
	$(COMPILE) $(LDFLAGS) $^ -o $@

test-programs: all $(UNIT_TESTS) $(FUZZERS:=.replay) baselines

# The longest suites come first, so that no core waits for one at the end.
test:
	+@$(SUBMAKE) test-programs
	@$(RUN_TESTS) $(PROJECT_SUITES) $(UNIT_TESTS) $(CLI_SUITES) tests/fuzz/findings.bats

test-silent: baselines
	@tests/silent.sh $(BUILD) $(CLI_SUITES) tests/portable/scalar.bats tests/large/large.bats

test-sanitized:
	+@SANITIZED=1 $(if $(SLOW),,GRUNDY_SHARED=) $(SUBMAKE) BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g1 $(SANITIZE)' \
		LDFLAGS='$(QUICK_START)' PROJECT_SUITES= test

test-portable:
	+@$(SUBMAKE) all
	+@tests/portable/run.sh $(BUILD)

test-kernels:
	+@$(SUBMAKE) $(BUILD)/grundy $(KERNEL_TESTS)
	@$(RUN_TESTS) $(KERNEL_TESTS) tests/portable/scalar.bats

# The AVX-512 kernel on a processor that has only AVX2. The other objects are the usual ones.
SIMULATED_SOURCES := $(filter %avx512.c,$(SOURCES)) $(shell grep -l __builtin_cpu_supports $(SOURCES))
SIMULATED_OBJECTS = $(SIMULATED_SOURCES:%.c=$(BUILD)/%.simulated.o)

$(BUILD)/%avx512.simulated.o: BASE_CFLAGS += $(AVX2_CFLAGS) -Itests/portable/simulated
$(SIMULATED_OBJECTS): $(BUILD)/%.simulated.o: %.c $(BUILD)/%.o $(wildcard tests/portable/simulated/*)
	$(COMPILE) -O1 -g0 -w -Wno-psabi -include tests/portable/simulated/processor.h -c $< -o $@

$(KERNEL_TESTS:=.simulated): %.simulated: %.o $(SUPPORT_OBJECTS) $(SIMULATED_OBJECTS) \
		$(filter-out $(SIMULATED_OBJECTS:.simulated.o=.o),$(LIBRARY_OBJECTS))
	$(COMPILE) $(LDFLAGS) $^ -o $@ -lcmocka -lgmp

test-simulated:
	+@$(SUBMAKE) $(KERNEL_TESTS:=.simulated)
	@$(RUN_TESTS) $(KERNEL_TESTS:=.simulated)

test-slow: ci-deps
	.ci/install $(SLOW_PACKAGES)
	+@for target in test test-silent test-sanitized test-portable test-musl lint fuzz-build; do \
		SLOW=1 $(SUBMAKE) $$target || exit; \
	done

test-musl: baselines
	+@$(SUBMAKE) BUILD=$(BUILD)/musl CC=musl-gcc OPENMP=no all
	@ln -sfn ../bench $(BUILD)/musl/bench
	@ONE_THREAD=1 GRUNDY=$(abspath $(BUILD)/musl/grundy) tests/run.sh $(CLI_SUITES)

test-large: all baselines
	@.ci/install $(SLURM_PACKAGES) || echo "Slurm could not be installed, so its test is skipped."
	@$(RUN_TESTS) $(call files,tests/large,%.bats)

$(FUZZERS): %: %.o $(LIBRARY_OBJECTS)
	$(COMPILE) -fsanitize=fuzzer $(LDFLAGS) $^ -o $@

fuzzers: $(FUZZERS)

fuzz: $(addprefix fuzz-,$(notdir $(FUZZERS)))

fuzz-build: all
	.ci/install $(LINT_PACKAGES) $(SLOW_PACKAGES)
	+@$(SUBMAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='-O1 -g -fsanitize=fuzzer-no-link $(SANITIZE)' fuzzers

fuzz-%: fuzz-build
	@tests/fuzz/run.sh $(BUILD)/fuzz/tests/fuzz/$* $(FUZZ_SECONDS) $(BUILD)/grundy

# `make tidy/FILE` checks one file. clang-tidy reports clang's own warnings too.
TIDY_TARGETS = $(addprefix tidy/,$(SOURCES) $(filter-out $(SOURCES) src/kernels/x86/%,$(filter %.c,$(C_FILES))))
LINTERS = lint-shell lint-python lint-format $(TIDY_TARGETS)
# The analyzer's default depth takes minutes on the parser alone.
ANALYZER_NODES = $(if $(SLOW),56000,8000)

.PHONY: lint $(LINTERS)

lint:
	+@$(SUBMAKE) --keep-going --output-sync $(LINTERS)

lint-shell:
	shellcheck -x $(SHELL_FILES)

lint-python:
	black --quiet --check --diff --line-length 100 $(PYTHON_FILES)
	flake8 --max-line-length 100 --extend-ignore E203 $(PYTHON_FILES)
	mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_SOURCES)

lint-format:
	clang-format --dry-run --Werror $(C_FILES)

tidy/tests/% tidy/bench/%: BASE_CFLAGS += -Itests/support -D_GNU_SOURCE
tidy/%avx2.c: BASE_CFLAGS += $(AVX2_CFLAGS)
tidy/%avx512.c: BASE_CFLAGS += $(AVX512_CFLAGS)
tidy/%neon.c: BASE_CFLAGS += --target=aarch64-linux-gnu

# Without carets, it does not count the warnings that it hides in system headers.
$(TIDY_TARGETS): tidy/%:
	clang-tidy --quiet $* -- $(BASE_CFLAGS) -fno-caret-diagnostics \
		-Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES)

format:
	clang-format -i $(C_FILES)
	black --quiet --line-length 100 $(PYTHON_FILES)

-include $(call built,tests,.d)
