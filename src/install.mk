# Installation and the source archive. Included by the top Makefile.

# The folders have GNU's names. PREFIX and LIBDIR are other spellings of two.
PREFIX ?= /usr/local
LIBDIR ?= $(exec_prefix)/lib
prefix = $(PREFIX)
exec_prefix = $(prefix)
bindir = $(exec_prefix)/bin
libdir = $(LIBDIR)
includedir = $(prefix)/include
datarootdir = $(prefix)/share
datadir = $(datarootdir)
docdir = $(datarootdir)/doc/grundy
mandir = $(datarootdir)/man
man1dir = $(mandir)/man1
pkgconfigdir = $(libdir)/pkgconfig
completiondir = $(datadir)/bash-completion/completions

# Most shells leave the ~ of PREFIX=~/.local as it is. Here ^^ marks the start of the name.
tilde = $(filter ~%,$(firstword $(subst /, / ,$(1))))
home = $(or $(wildcard $(call tilde,$(1))),$(error $(call tilde,$(1)) is no home folder))
expanded = $(if $(call tilde,$(1)),$(subst ^^$(call tilde,$(1)),$(call home,$(1)),^^$(1)),$(1))
staged = $(call expanded,$(DESTDIR))$(call expanded,$(1))
final = $(if $(DESTDIR)$(filter /% ~%,$(firstword $(1)/)),,$(CURDIR)/)$(call expanded,$(1))

# The recipes take these from the environment, so that any folder name stays one word.
install uninstall: export to_bin = $(call staged,$(bindir))
install uninstall: export to_lib = $(call staged,$(libdir))
install uninstall: export to_include = $(call staged,$(includedir))
install uninstall: export to_doc = $(call staged,$(docdir))
install uninstall: export to_man = $(call staged,$(man1dir))
install uninstall: export to_pkgconfig = $(call staged,$(pkgconfigdir))
install uninstall: export to_completion = $(call staged,$(completiondir))
install: export final_prefix = $(call final,$(prefix))
install: export final_lib = $(call final,$(libdir))
install: export final_include = $(call final,$(includedir))

DOCUMENTS = README.md $(wildcard docs/*.md docs/examples/*.* data/*.* data/rules/* data/problems/* bench/report/*)

.PHONY: install uninstall dist

$(BUILD)/grundy.man $(BUILD)/grundy.bash: $(BUILD)/grundy.%: $(BUILD)/grundy
	$(EMULATOR) $< --generate $* >$@

# Only GNU's `install` makes the folders on the way.
install: all $(BUILD)/grundy.man $(BUILD)/grundy.bash
	install -d "$$to_bin" "$$to_include" "$$to_man" "$$to_completion" "$$to_lib" "$$to_pkgconfig"
	install $(BUILD)/grundy "$$to_bin"
	install -m 644 src/grundy.h "$$to_include"
	install -m 644 $(BUILD)/grundy.man "$$to_man/grundy.1"
	install -m 644 $(BUILD)/grundy.bash "$$to_completion/grundy"
	install -m 644 $(BUILD)/libgrundy.a $(BUILD)/$(SONAME) "$$to_lib"
	ln -sf $(SONAME) "$$to_lib/$(SHARED)"
	printf '%s\n' "prefix=$$final_prefix" "libdir=$$final_lib" "includedir=$$final_include" '' \
		'Name: grundy' 'Version: $(VERSION)' \
		'Description: Winners, Grundy values and moves of impartial games' \
		'Cflags: "-I$${includedir}"' 'Libs: "-L$${libdir}" -lgrundy' \
		"Libs.private: $$(cat $(BUILD)/openmp.libs) -ldl -pthread" >"$$to_pkgconfig/grundy.pc"
	chmod 644 "$$to_pkgconfig/grundy.pc"
	@for folder in $(sort $(dir $(DOCUMENTS))); do install -d "$$to_doc/$$folder" || exit; done
	@for file in $(DOCUMENTS); do install -m 644 $$file "$$to_doc/$$file" || exit; done

# docdir may be shared with other packages, so only what was put there goes.
uninstall:
	rm -f "$$to_bin/grundy" "$$to_include/grundy.h" "$$to_man/grundy.1" "$$to_completion/grundy" \
		"$$to_pkgconfig/grundy.pc" "$$to_lib/libgrundy.a" "$$to_lib/$(SHARED)" "$$to_lib/$(SONAME)"
	@for file in $(DOCUMENTS); do rm -f "$$to_doc/$$file" || exit; done
	@(cd "$$to_doc" && rmdir -p $(sort $(dir $(DOCUMENTS))); rmdir "$$to_doc") 2>/dev/null || true

dist:
	@mkdir -p $(BUILD)
	tar --create --gzip --file $(BUILD)/grundy-$(VERSION).tar.gz --exclude __pycache__ --sort name \
		--owner 0 --group 0 --numeric-owner --transform 's,^,grundy-$(VERSION)/,' \
		Makefile README.md pyproject.toml setup.py MANIFEST.in src bench data tests docs .ci .clang-format .clang-tidy
