BUILD ?= build
CFLAGS ?= -O3 -g

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wvla -Wundef
BASE_CFLAGS = -std=c11 -D_GNU_SOURCE -fopenmp -pthread -Isrc $(WARNINGS)
AVX2_CFLAGS = -mavx2 -mbmi -mbmi2 -mpopcnt
COMPILE = $(CC) $(BASE_CFLAGS) $(CPPFLAGS) $(CFLAGS)

BUILD_PACKAGES = gcc libc6-dev
TEST_PACKAGES = bats libcmocka-dev libgmp-dev python3 hyperfine gnuplot-nox fonts-dejavu-core graphviz \
	parallel pkgconf man-db git

SOURCES = $(wildcard src/*/*.c)
ifeq ($(filter x86_64-%,$(shell $(CC) -dumpmachine 2>/dev/null)),)
SOURCES := $(filter-out %avx2.c,$(SOURCES))
endif
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o)
CLI_OBJECTS = $(filter $(BUILD)/src/cli/%,$(OBJECTS))
CORE_OBJECTS = $(filter-out $(CLI_OBJECTS),$(OBJECTS))

.PHONY: all run deps build-deps clean
.DELETE_ON_ERROR:

all: $(BUILD)/grundy

$(BUILD)/grundy: $(OBJECTS)
	$(COMPILE) $(LDFLAGS) $^ -o $@

# Only these objects may use AVX2; the program asks the processor before it calls them.
$(BUILD)/%avx2.o: BASE_CFLAGS += $(AVX2_CFLAGS)

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c $< -o $@

include tests/tests.mk bench/bench.mk

run: build-deps
	@$(MAKE) --no-print-directory all
	@bench/demo.sh $(BUILD)/grundy

build-deps:
	@command -v $(CC) >/dev/null || .ci/install $(BUILD_PACKAGES)

deps:
	.ci/install $(BUILD_PACKAGES) $(TEST_PACKAGES)

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
