.PHONY: test-install
test-install: $(AFTER_DEPS)
	MAKE='$(MAKE)' bash tests/install/check.sh $(DIST)
