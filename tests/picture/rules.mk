.PHONY: picture
picture: $(BUILD)/linklens $(BUILD)/tests/picture/picture
	$(BUILD)/tests/picture/picture $(BUILD)/linklens >$(BUILD)/explorer.svg
	mv $(BUILD)/explorer.svg man/explorer.svg

$(BUILD)/tests/picture/picture: %: %.o $(BUILD)/liblinklens.a
	$(LINK) $(shell $(PKG_CONFIG) --libs vterm)
