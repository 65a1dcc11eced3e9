# Builds and runs what tools/test/plan.awk planned for one MODE. It makes only
# what is missing, since tools/test/run-all has removed what was out of date.

# Searching the built-in rules would double the time of a run with nothing to do.
MAKEFLAGS += --no-builtin-rules

OUT := build/$(MODE)
include $(OUT)/plan.mk

.PHONY: binaries results
binaries: $(BINARIES) ; @:
results: $(RESULTS) ; @:

$(filter %.suite.built,$(BINARIES)): | $(OUT)/suite.o

$(OUT)/%.built:
	@tools/test/compile $(basename $@) --remember

$(OUT)/%.result:
	@tools/test/run-job $(basename $@) --remember

$(OUT)/%.o:
	@$(CXX) -x c -c -O1 -Wall -Wextra $(filter -I%,$(CHECK_FLAGS)) tools/test/harness/$*.c -o $@
