BUILD ?= build
CFLAGS ?= -O3 -g
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)

VERSION := $(shell sed -n 's/^.define GRUNDY_VERSION "\(.*\)"/\1/p' src/grundy.h)
MAJOR = $(firstword $(subst ., ,$(VERSION)))
TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)

ifeq ($(findstring darwin,$(TARGET))$(findstring macos,$(TARGET)),)
SHARED = libgrundy.so
SONAME = libgrundy.so.$(MAJOR)
SHARED_FLAGS = -shared -Wl,-soname,$(SONAME)
HIDE_NAMES = $(OBJCOPY) --localize-hidden
else
SHARED = libgrundy.dylib
SONAME = libgrundy.$(MAJOR).dylib
SHARED_FLAGS = -dynamiclib -Wl,-install_name,@rpath/$(SONAME)
# Apple's linker hides them by itself.
HIDE_NAMES = :
endif

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wvla -Wundef $(if $(WERROR),-Werror)
OPENMP_FLAG = $(if $(filter no,$(OPENMP)),,-fopenmp)
BASE_CFLAGS = -std=c11 -D_XOPEN_SOURCE=700 $(OPENMP_FLAG) -pthread -fPIC -fvisibility=hidden -Isrc $(WARNINGS)
AVX2_CFLAGS = -mavx2 -mbmi -mbmi2 -mpopcnt
AVX512_CFLAGS = $(AVX2_CFLAGS) -mavx512f -mavx512bw -mavx512vbmi -mavx512vbmi2
COMPILE = $(CC) $(BASE_CFLAGS) $(CPPFLAGS) $(CFLAGS)

BUILD_PACKAGES = gcc libc6-dev
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j "$$(getconf _NPROCESSORS_ONLN)")

# $(call files,FOLDERS,PATTERNS): the files at any depth that match.
files = $(sort $(foreach path,$(wildcard $(1:=/*)),$(filter $(2),$(path)) $(call files,$(path),$(2))))

SOURCES := $(call files,src,%.c)
SOURCES := $(filter-out $(if $(filter x86_64-%,$(TARGET)),,src/kernels/x86/%) \
	$(if $(filter aarch64-% arm64-%,$(TARGET)),,src/kernels/arm/%),$(SOURCES))
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o)
LIBRARY_OBJECTS = $(filter-out $(BUILD)/src/cli/%,$(OBJECTS))

.PHONY: all run build-deps clean
.DELETE_ON_ERROR:

all: $(BUILD)/grundy $(BUILD)/libgrundy.a $(BUILD)/$(SHARED) $(BUILD)/openmp.libs

$(BUILD)/grundy: $(OBJECTS) $(BUILD)/linked$(if $(STATIC),.static,.dynamic)
	$(COMPILE) $(if $(STATIC),-static) $(LDFLAGS) $(OBJECTS) -o $@

# So that a change of STATIC or OPENMP builds again.
$(addprefix $(BUILD)/,linked.static linked.dynamic compiled.threads compiled.alone):
	@mkdir -p $(@D) && rm -f $(basename $@).* && touch $@

# Under -flto, GCC would leave the joined object uncompiled, with names that objcopy cannot see.
FINISH_LTO = $(filter -flto% -O%,$(CFLAGS)) \
	$(shell $(CC) -flinker-output=nolto-rel -E - </dev/null >/dev/null 2>&1 && echo -flinker-output=nolto-rel)

# One object, so that all but the grundy_* names can be made local.
$(BUILD)/libgrundy.a: $(LIBRARY_OBJECTS)
	$(CC) $(if $(filter -flto%,$(CFLAGS)),$(FINISH_LTO)) -r -nostdlib $^ -o $(BUILD)/libgrundy.o
	$(HIDE_NAMES) $(BUILD)/libgrundy.o
	$(AR) rcs $@ $(BUILD)/libgrundy.o

$(BUILD)/$(SHARED): $(LIBRARY_OBJECTS)
	$(COMPILE) $(LDFLAGS) $(SHARED_FLAGS) $^ -o $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $@

# What -fopenmp adds to this compiler's link line, for callers who use another compiler. It is
# noted now, because `make install` may be run without CC.
DRY_RUN = -\#\#\#
link_words = $(subst ",,$(shell $(CC) -pthread $(1) $(DRY_RUN) /dev/null 2>&1))
$(BUILD)/openmp.libs: $(BUILD)/libgrundy.a
	echo $(filter -L% -l%,$(filter-out $(call link_words,), \
		$(call link_words,$(OPENMP_FLAG) $(filter -fopenmp=%,$(CFLAGS))))) >$@

# Only these objects may use wider vectors; the program asks the processor before it calls them.
$(BUILD)/%avx2.o: BASE_CFLAGS += $(AVX2_CFLAGS)
$(BUILD)/%avx512.o: BASE_CFLAGS += $(AVX512_CFLAGS)

$(BUILD)/%.o: %.c Makefile $(BUILD)/compiled.$(if $(OPENMP_FLAG),threads,alone)
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c $< -o $@

include src/install.mk tests/tests.mk bench/bench.mk

run: build-deps
	@$(MAKE) --no-print-directory -s $(JOBS) all
	@bench/demo.sh $(BUILD)/grundy

build-deps:
	@command -v $(CC) >/dev/null || .ci/install $(BUILD_PACKAGES)

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d)
