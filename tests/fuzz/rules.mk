# `make fuzz` runs libFuzzer on each parser, and `make fuzz-table` on one. An input that fails is
# left in $(BUILD)/fuzz/; once mended, it belongs in tests/fuzz/inputs/, which `make test` replays.
FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang
FUZZ_TARGETS := table npy generator commands workspace
FUZZ_BUILD = $(BUILD)/fuzz
# Absolute, since two of the targets work in another folder.
FUZZ_FINDINGS = $(abspath $(FUZZ_BUILD))
FUZZ_CFLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

.PHONY: fuzz $(FUZZ_TARGETS:%=fuzz-%)
fuzz: $(FUZZ_TARGETS:%=fuzz-%)

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%:
	$(MAKE) BUILD=$(FUZZ_BUILD) CC='$(FUZZ_CC)' CFLAGS='$(FUZZ_CFLAGS)' $(FUZZ_BUILD)/fuzzer-$*
	@mkdir -p $(FUZZ_BUILD)/corpus/$*
	OPENBLAS_NUM_THREADS=1 $(FUZZ_BUILD)/fuzzer-$* -max_total_time=$(FUZZ_SECONDS) -max_len=2048 \
		-timeout=60 -dict=tests/fuzz/words.dict -artifact_prefix=$(FUZZ_FINDINGS)/$*- \
		$(FUZZ_BUILD)/corpus/$* tests/fuzz/inputs/$*

$(BUILD)/fuzzer-%: tests/fuzz/driver.c $(BUILD)/libsupport.a $(BUILD)/liblinklens.a
	$(LINK) -Iinclude -Itests -DFUZZ_TARGET=fuzz_$* -fsanitize=fuzzer
