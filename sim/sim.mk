# Builds the simulator: build/bin/simcc, and what it needs in build/lib/simcc.

SIM_HOME := build/lib/simcc
# Fortified longjmp refuses to change stacks.
SIM_CFLAGS := -std=c11 -D_GNU_SOURCE -U_FORTIFY_SOURCE -O2 -g -Isim/include \
    -Isim/runtime -Wall -Wextra -Wshadow
# The hooks read thread-local variables, so must reach them in one step.
SIM_CFLAGS += -ftls-model=local-exec
SIM_RUNTIME := $(patsubst %.c,build/objects/%.o,$(wildcard sim/runtime/*/*.c))
SIM_LOWER := $(patsubst %.c,build/objects/%.o,$(wildcard sim/lower/*.c))
SIM_DRIVER := $(patsubst sim/driver/%,$(SIM_HOME)/%,$(wildcard sim/driver/*))
SIM_INCLUDES := $(patsubst sim/%,$(SIM_HOME)/%,$(shell find sim/include -type f))
# Toolkit headers that, for a program using the runtime, add nothing to it.
SIM_ALIASES := $(patsubst %,$(SIM_HOME)/include/%.h,builtin_types \
    common_functions cuda_device_runtime_api cuda_texture_types \
    device_types driver_functions \
    host_config sm_20_atomic_functions sm_20_intrinsics sm_30_intrinsics \
    sm_32_atomic_functions sm_35_atomic_functions sm_60_atomic_functions \
    texture_fetch_functions texture_indirect_functions)
SIM_ALIASES := $(filter-out $(SIM_INCLUDES),$(SIM_ALIASES))

# The script is put in place last, so its date stands for the whole simulator.
build/bin/simcc: sim/simcc $(SIM_HOME)/libsim.a $(SIM_HOME)/lower \
    $(SIM_HOME)/device.pch
	@mkdir -p $(@D)
	@cp $< $@
	@echo "built    $@"

# tools/build-simulator writes clang-used.
$(SIM_HOME)/device.pch: sim/simcc $(SIM_HOME)/clang-used $(SIM_DRIVER) \
    $(SIM_INCLUDES) $(SIM_ALIASES)
	@sim/simcc --precompile '$(CURDIR)/$(SIM_HOME)'

# Appended with q, since two layers may each have a file of one name.
$(SIM_HOME)/libsim.a: $(SIM_RUNTIME)
	@mkdir -p $(@D)
	@rm -f $@
	@$(AR) qcs $@ $^

$(SIM_HOME)/lower: $(SIM_LOWER)
	@mkdir -p $(@D)
	@$(CXX) $^ -o $@

$(SIM_DRIVER): $(SIM_HOME)/%: sim/driver/%
	@mkdir -p $(@D)
	@cp $< $@

$(SIM_INCLUDES): $(SIM_HOME)/%: sim/%
	@mkdir -p $(@D)
	@cp $< $@

$(SIM_ALIASES):
	@mkdir -p $(@D)
	@echo '#include <cuda_runtime.h>' >$@

build/objects/sim/%.o: sim/%.c sim/sim.mk
	@mkdir -p $(@D)
	@$(CXX) -x c $(SIM_CFLAGS) -MMD -MP -c $< -o $@

-include $(SIM_RUNTIME:.o=.d) $(SIM_LOWER:.o=.d)
