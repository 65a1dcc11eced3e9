# Builds and runs what tools/test/plan.awk planned for one MODE.

# Searching the built-in rules would double the time of a run with nothing to do.
MAKEFLAGS += --no-builtin-rules

OUT := build/$(MODE)
include $(OUT)/plan.mk

HARNESS := tools/test/harness
NEEDS := $(OUT)/toolchain tools/test/compile $(if $(filter sim,$(DEVICE)),build/bin/simcc)

.PHONY: binaries results
binaries: $(BINARIES) ; @:
results: $(RESULTS) ; @:

$(filter %.suite.built,$(BINARIES)): $(OUT)/suite.o

$(OUT)/%.built: $(OUT)/%.recipe $(NEEDS)
	@tools/test/compile $(basename $@)

$(OUT)/%.result: $(OUT)/%.job tools/test/run-job tools/test/expect.awk \
    tools/exercise/budget.awk
	@tools/test/run-job $(basename $@)

$(OUT)/%.o: $(HARNESS)/%.c $(HARNESS)/suite.h $(OUT)/toolchain
	@$(CXX) -x c -c -O1 -Wall -Wextra $(filter -I%,$(CHECK_FLAGS)) $< -o $@
