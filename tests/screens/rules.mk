.PHONY: screens
screens: $(BUILD)/tests/screens/test_screens
	REWRITE_SCREENS=1 $<
