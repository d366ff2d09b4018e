# The tests again, in builds of their own: under sanitizers, and compiled by clang.
SANITIZE := -O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all
THREADED_TESTS := pool worker

.PHONY: test-address test-thread test-clang
test-address: $(AFTER_DEPS)
	$(MAKE) BUILD=$(BUILD)/address CFLAGS='$(SANITIZE) -fsanitize=address,undefined' test

test-thread: $(AFTER_DEPS)
	$(MAKE) BUILD=$(BUILD)/thread CFLAGS='$(SANITIZE) -fsanitize=thread' \
		TESTS='$(THREADED_TESTS:%=$(BUILD)/thread/tests/unit/test_%)' test

test-clang: $(AFTER_DEPS)
	$(MAKE) BUILD=$(BUILD)/clang CC=clang test

$(BUILD)/tests/unit/test_allocation: override LDFLAGS += $(foreach function,\
	calloc realloc reallocarray posix_memalign,-Wl,--wrap=$(function))
