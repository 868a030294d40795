# Tests and linters. Included by the top Makefile.

LINT_PACKAGES = clang clang-format clang-tidy libomp-dev libclang-rt-dev shellcheck mypy flake8 black

UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
SUPPORT_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
SUITES = $(UNIT_TESTS) $(wildcard tests/cli/*.bats)
RUN_TESTS = GRUNDY=$(abspath $(BUILD)/grundy) tests/run.sh
SANITIZE = -fsanitize=address,undefined -fno-sanitize-recover=all

C_FILES = $(wildcard src/*.h src/*/*.[ch] tests/*/*.[ch] bench/*/*.[ch] docs/examples/*.c)
SHELL_FILES = $(wildcard .ci/* tests/*.sh tests/*/*.bash tests/*/*.bats bench/*.sh)
PYTHON_FILES = $(wildcard bench/*.py docs/examples/*.py)
TIDY = xargs -n 4 -P "$$(nproc)" sh -c 'clang-tidy --quiet "$$@" -- $(BASE_CFLAGS) -Itests/support $(1)' tidy

.PHONY: test test-large test-sanitized test-programs lint lint-deps format

$(BUILD)/tests/%.o: BASE_CFLAGS += -Itests/support

$(UNIT_TESTS): %: %.o $(SUPPORT_OBJECTS) $(CORE_OBJECTS)
	$(COMPILE) $(LDFLAGS) $^ -o $@ -lcmocka -lgmp

test-programs: all $(UNIT_TESTS) baselines

test: test-programs
	@$(RUN_TESTS) $(SUITES)

test-large: all baselines
	@$(RUN_TESTS) tests/large/*.bats

test-sanitized:
	@SANITIZED=1 $(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZE)' test

lint-deps:
	.ci/install $(LINT_PACKAGES)

lint:
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck -x $(SHELL_FILES)
	black --quiet --check --line-length 100 $(PYTHON_FILES)
	flake8 --max-line-length 100 --extend-ignore E203 $(PYTHON_FILES)
	mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_FILES)
	$(MAKE) -s BUILD=$(BUILD)/lint-gcc CC=gcc CFLAGS='-O2 -Werror' test-programs
	$(MAKE) -s BUILD=$(BUILD)/lint-clang CC=clang CFLAGS='-O1 -Werror' test-programs
	@echo $(filter-out %avx2.c %.h,$(C_FILES)) | $(call TIDY,)
	@echo $(filter %avx2.c,$(SOURCES)) | $(call TIDY,$(AVX2_CFLAGS))

format:
	clang-format -i $(C_FILES)
	black --quiet --line-length 100 $(PYTHON_FILES)
