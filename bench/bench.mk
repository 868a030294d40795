# Benchmarks. Included by the top Makefile; docs/benchmarks.md explains the variables.

BASELINES = $(patsubst bench/baselines/%.c,$(BUILD)/bench/%,$(wildcard bench/baselines/*.c)) \
	$(patsubst bench/baselines/%.cpp,$(BUILD)/bench/%,$(wildcard bench/baselines/*.cpp))
BENCH_VARIABLES = SIZE THREADS RUNS PATIENCE DIR OUT ONLY GAME INPUT OPTIONS BASE OLD NEW ARM_CC
PYTHON = python3 -B

# The scripts take these from the environment, so that no shell or make reads a user's text.
$(foreach name,$(BENCH_VARIABLES),$(eval unexport $(name)))
$(foreach name,$(BENCH_VARIABLES),$(eval bench bench-compare bench-report: export BENCH_$(name) = $$(value $(name))))
bench: export BENCH_CC = $(CC)
bench: export BENCH_FLAGS = $(strip $(filter-out $(WARNINGS),$(BASE_CFLAGS)) $(CPPFLAGS) $(CFLAGS))

# For .ci/build-commit, which builds another commit as this one is built.
$(foreach name,CC CPPFLAGS CFLAGS LDFLAGS,$(eval bench: export $(name) := $$($(name))))

.PHONY: baselines bench bench-tools bench-compare bench-report

baselines: $(BASELINES)

# The baselines get the program's own compiler and optimisation.
$(BUILD)/bench/%: bench/baselines/%.c $(wildcard bench/baselines/*.h) Makefile
	@mkdir -p $(@D)
	$(COMPILE) -D_GNU_SOURCE $(LDFLAGS) $< -o $@ $(if $(findstring gmp,$*),-lgmp)

$(BUILD)/bench/%: bench/baselines/%.cpp Makefile
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -Wall -Wextra $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $< -o $@

bench-tools:
	@missing=; \
	for tool in python3 hyperfine gnuplot time $(CXX); do \
		env $$tool --version >/dev/null 2>&1 || missing="$$missing $$tool"; \
	done; \
	echo '#include <gmp.h>' | $(CC) $(CPPFLAGS) -E - >/dev/null 2>&1 || missing="$$missing libgmp-dev"; \
	[ -z "$$missing" ] || { echo "The benchmark needs:$$missing. On Debian, run make deps." >&2; exit 1; }

bench: bench-tools
	@$(MAKE) --no-print-directory -s $(JOBS) all baselines
	@$(PYTHON) bench/run.py $(BUILD)

bench-compare:
	@$(PYTHON) bench/compare.py

bench-report:
	@$(PYTHON) bench/report.py $(BUILD)
