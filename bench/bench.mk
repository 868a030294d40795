# Benchmarks. Included by the top Makefile.

BASELINES = $(patsubst bench/baselines/%.c,$(BUILD)/bench/%,$(wildcard bench/baselines/*.c))

.PHONY: baselines bench

baselines: $(BASELINES)

# The baselines get the program's own compiler and flags.
$(BUILD)/bench/%: bench/baselines/%.c $(wildcard bench/baselines/*.h) Makefile
	@mkdir -p $(@D)
	$(COMPILE) $(LDFLAGS) $< -o $@ $(if $(findstring gmp,$*),-lgmp)

bench: all baselines
	@python3 bench/ratios.py $(BUILD)
