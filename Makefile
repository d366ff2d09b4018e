VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PREFIX ?= /usr/local
# conda's pkg-config would take it for its own.
unexport PREFIX

LIBRARIES := ncursesw lapacke openblas igraph gsl jansson
TEST_LIBRARIES := cmocka vterm
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wvla -Wundef -Wwrite-strings $(if $(CI)$(STRICT),-Werror)

# Asked once, on first use, so that `make deps` can install the libraries first.
package_flags = $(patsubst -I%,-isystem %,$(filter -I%,$(shell $(PKG_CONFIG) --cflags $(1))))
LIBRARY_FLAGS = $(eval LIBRARY_FLAGS := $(call package_flags,$(LIBRARIES)))$(LIBRARY_FLAGS)
LIBRARY_LINKS = $(shell $(PKG_CONFIG) --define-variable=GSL_CBLAS_LIB=-lopenblas --libs $(LIBRARIES))
LANGUAGE = -std=c11 -D_GNU_SOURCE -DLINKLENS_VERSION='"$(VERSION)"' -Iinclude $(LIBRARY_FLAGS)
# Names what is being made, unless V=1 asks for whole commands or -s for nothing.
SAY = $(if $(V)$(findstring s,$(firstword -$(MAKEFLAGS))),,@echo $@;)
COMPILE = $(SAY) $(CC) $(LANGUAGE) $(WARNINGS) -pthread -fno-math-errno -ftree-vectorize -MMD -MP \
	$(CPPFLAGS) $(CFLAGS)
LINK = $(SAY) $(CC) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARY_LINKS) -lm $(LDLIBS)

SOURCES := $(filter-out src/main.c,$(shell find src -name '*.c' | sort))
SAMPLES := $(shell find samples -type f ! -name '*.md' | LC_ALL=C sort)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/samples.o
SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/*/test_*.c)))
CODE := $(shell find src include tests -name '*.[ch]' | sort)

MANUALS := linklens.1 linklens-formats.5 linklens-methods.7
DIST := linklens-$(VERSION)

.PHONY: all run deps test lint format manual install uninstall dist clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/linklens

run: $(BUILD)/linklens
	$(BUILD)/linklens

# Installs what the other goals on the command line need; alone, what the build and tests need.
deps:
	@PKG_CONFIG='$(PKG_CONFIG)' CC='$(CC)' sh .ci/deps $(or $(filter-out deps,$(MAKECMDGOALS)),test)
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

$(BUILD)/linklens: $(BUILD)/src/main.o $(BUILD)/liblinklens.a
	$(LINK)

$(BUILD)/liblinklens.a: $(OBJECTS)
$(BUILD)/libsupport.a: $(SUPPORT)
$(BUILD)/liblinklens.a $(BUILD)/libsupport.a:
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/%.o: %.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(BUILD)/samples.c: src/app/embed_samples.sh $(SAMPLES) | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(SAY) sh $< $(SAMPLES) >$@

$(BUILD)/samples.o: $(BUILD)/samples.c
	$(COMPILE) -c -o $@ $<

TEST_FLAGS = -Itests -DLINKLENS_BINARY='"$(BUILD)/linklens"' $(call package_flags,$(TEST_LIBRARIES))
$(BUILD)/tests/%.o: tests/%.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(COMPILE) $(TEST_FLAGS) -c -o $@ $<

$(TESTS): %: %.o $(BUILD)/libsupport.a $(BUILD)/liblinklens.a
	$(LINK) $(shell $(PKG_CONFIG) --libs $(TEST_LIBRARIES))

test: $(BUILD)/linklens $(TESTS)
	@failed=; for test in $(TESTS); do $$test || failed="$$failed $$test"; done; \
	if [ -n "$$failed" ]; then echo "failed:$$failed"; exit 1; fi

lint: $(CODE:%=$(BUILD)/lint/%.ok) $(BUILD)/linklens.1
	sh tests/check_layers.sh
	cd man && mandoc -Tlint $(MANUALS)
	@cmp -s $(BUILD)/linklens.1 man/linklens.1 || { echo 'run `make manual`' >&2; exit 1; }

$(BUILD)/lint/%.h.ok: %.h .clang-format | $(AFTER_DEPS)
	@clang-format --dry-run --Werror $<
	@mkdir -p $(@D) && touch $@

$(BUILD)/lint/%.c.ok: %.c .clang-format .clang-tidy | $(AFTER_DEPS)
	@clang-format --dry-run --Werror $<
	@echo clang-tidy $<
	@clang-tidy --quiet $< -- $(LANGUAGE) $(TEST_FLAGS) -fno-caret-diagnostics
	@mkdir -p $(@D) && touch $@

format:
	clang-format -i $(CODE)

# The manual's lists of keys and commands come from the program's own tables.
manual: $(BUILD)/linklens.1
	cp $< man/linklens.1

$(BUILD)/linklens.1: man/linklens.1 $(BUILD)/linklens
	$(SAY) awk '/^\.\\" end of/ { skip = 0 } !skip { print } \
		/^\.\\" output of/ { skip = 1; fflush(); if (system("$(BUILD)/linklens " $$NF)) exit 1 }' $< >$@

$(BUILD)/completion.bash: $(BUILD)/linklens
	$< --print-completion >$@

ROOT = $(DESTDIR)$(PREFIX)
COMPLETION = $(ROOT)/share/bash-completion/completions/linklens
install: $(BUILD)/linklens $(BUILD)/completion.bash
	install -D -m 755 $(BUILD)/linklens '$(ROOT)/bin/linklens'
	install -D -m 644 $(BUILD)/completion.bash '$(COMPLETION)'
	for page in $(MANUALS); do \
		install -D -m 644 man/$$page '$(ROOT)'/share/man/man$${page##*.}/$$page || exit; done

uninstall:
	rm -f '$(ROOT)/bin/linklens' '$(COMPLETION)'
	for page in $(MANUALS); do rm -f '$(ROOT)'/share/man/man$${page##*.}/$$page; done

dist:
	tar -czf $(DIST).tar.gz --transform 's,^,$(DIST)/,' --sort name --owner 0 --group 0 \
		--exclude __pycache__ Makefile README.md CHANGELOG.md src include tests samples man \
		.ci .clang-format .clang-tidy

clean:
	rm -rf $(BUILD)

-include $(wildcard tests/*/rules.mk)
-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
