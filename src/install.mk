# Installation and the source archive. Included by the top Makefile.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib

# The recipes take these from the environment, so that any folder name stays one word.
install uninstall: export prefix = $(PREFIX)
install uninstall: export libdir = $(LIBDIR)
install uninstall: export root = $(DESTDIR)$(PREFIX)
install uninstall: export lib = $(DESTDIR)$(LIBDIR)

DOCUMENTS = README.md $(wildcard docs/*.md docs/examples/*.* data/*.* data/rules/* bench/report/*)

.PHONY: install uninstall dist

$(BUILD)/grundy.man $(BUILD)/grundy.bash: $(BUILD)/grundy.%: $(BUILD)/grundy
	$(EMULATOR) $< --generate $* >$@

install: all $(BUILD)/grundy.man $(BUILD)/grundy.bash
	install -D $(BUILD)/grundy "$$root/bin/grundy"
	install -D -m 644 src/grundy.h "$$root/include/grundy.h"
	install -D -m 644 $(BUILD)/grundy.man "$$root/share/man/man1/grundy.1"
	install -D -m 644 $(BUILD)/grundy.bash "$$root/share/bash-completion/completions/grundy"
	install -D -m 644 -t "$$lib" $(BUILD)/libgrundy.a $(BUILD)/$(SONAME)
	ln -sf $(SONAME) "$$lib/libgrundy.so"
	printf '%s\n' "prefix=$$prefix" "libdir=$$libdir" '' 'Name: grundy' 'Version: $(VERSION)' \
		'Description: Winners, Grundy values and moves of impartial games' \
		'Cflags: "-I$${prefix}/include"' 'Libs: "-L$${libdir}" -lgrundy' \
		'Libs.private: -fopenmp -pthread' | install -D -m 644 /dev/stdin "$$lib/pkgconfig/grundy.pc"
	@for file in $(DOCUMENTS); do install -D -m 644 $$file "$$root/share/doc/grundy/$$file" || exit; done

uninstall:
	rm -f "$$root/bin/grundy" "$$root/include/grundy.h" "$$root/share/man/man1/grundy.1" \
		"$$root/share/bash-completion/completions/grundy" "$$lib/pkgconfig/grundy.pc" \
		"$$lib/libgrundy.a" "$$lib/libgrundy.so" "$$lib/$(SONAME)"
	rm -rf "$$root/share/doc/grundy"

dist:
	@mkdir -p $(BUILD)
	tar --create --gzip --file $(BUILD)/grundy-$(VERSION).tar.gz --exclude __pycache__ --sort name \
		--owner 0 --group 0 --numeric-owner --transform 's,^,grundy-$(VERSION)/,' \
		Makefile README.md src bench data tests docs .ci .clang-format .clang-tidy
