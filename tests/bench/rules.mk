# Debian's own Python, which sees python3-scipy, python3-igraph and python3-pandas.
PYTHON ?= /usr/bin/python3

.PHONY: bench
bench: $(BUILD)/linklens $(AFTER_DEPS)
	@$(PYTHON) -B tests/bench --binary $< $(ROWS)
