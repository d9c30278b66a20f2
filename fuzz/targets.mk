# Builds the targets for a fuzzing engine, in the current folder. build.sh runs it.
# Needs ROOT, OUT, CXX, CXXFLAGS and LIB_FUZZING_ENGINE. HEADER_DIR takes perfcore.hpp from elsewhere.
HEADER_DIR ?= $(ROOT)
VPATH = $(ROOT)

formats = perf_report perf_diff perf_script function_graph ftrace_events folded \
    call_trace initcalls perf_stat bpf_stacks function_profile
lean = lean_default lean_full lean_small
text = $(formats) detection configurations live_console collapsed
parser_targets = $(text) c_interface $(lean)
targets = $(parser_targets) round_trip tool toolkit

# The headers take most of the time, so the files of each of these folders are compiled as one.
tool_folders = $(addprefix examples/tool/,cli commands io model readers render)
joined_folders = fuzz/generator $(tool_folders)

parsers = $(patsubst %,fuzz/parsers/%_scan.o,native word byte)
harness = $(addprefix fuzz/harness/,event.o invariants.o reading.o)
guards = $(if $(findstring address,$(CXXFLAGS) $(SANITIZER)),-DPERFCORE_DETAIL_GUARD_ZONES)
# Tracing comparisons takes a third of the time, and libFuzzer learns little from those of single bytes.
untraced = $(if $(findstring fuzzer-no-link,$(CXXFLAGS)),-fno-sanitize-coverage=trace-cmp)
# Without __OPTIMIZE__ the header forces no inlining, which would take minutes to instrument.
compile = $(CXX) -std=c++17 $(CXXFLAGS) -U__OPTIMIZE__ $(guards) $(untraced) -I$(HEADER_DIR) -I$(ROOT)/examples/tool -MMD -MP -c $< -o $@

.PHONY: all parser_targets $(targets)
.SECONDARY:
.DELETE_ON_ERROR:
all: $(targets)
parser_targets: $(parser_targets)
$(targets): %: $(OUT)/% $(OUT)/%.dict $(OUT)/%.options $(OUT)/%_seed_corpus.zip

# The branches of the checks tell the engine nothing, and tracing them takes longer than the parser does.
$(harness) fuzz/harness/accounting.o fuzz/harness/one_grammar.o: compile += -fno-sanitize=fuzzer-no-link

$(joined_folders:%=%.cpp): %.cpp: $(ROOT)/%
	@mkdir -p $(@D)
	printf '#include "%s"\n' $(filter-out %/main.cpp,$(sort $(wildcard $</*.cpp))) >$@
%.o: %.cpp
	@mkdir -p $(@D)
	$(compile)
$(targets:%=entry_%.o): entry_%.o: fuzz/entry.cpp
	$(compile) -DFUZZ_TARGET=$*

$(targets:%=$(OUT)/%): $(OUT)/%: entry_%.o
	$(CXX) $(CXXFLAGS) $^ $(LIB_FUZZING_ENGINE) -o $@
$(addprefix $(OUT)/,$(filter-out $(lean),$(parser_targets)) round_trip): $(parsers) $(harness) fuzz/harness/agreement.o
$(addprefix $(OUT)/,$(lean)): fuzz/targets/lean.o fuzz/parsers/native_scan.o $(harness)
$(addprefix $(OUT)/,$(text)): fuzz/targets/text.o fuzz/harness/accounting.o fuzz/harness/one_grammar.o
$(OUT)/c_interface: fuzz/targets/c_interface.o fuzz/parsers/c_interface.o
$(OUT)/round_trip: fuzz/targets/round_trip.o fuzz/generator.o
$(OUT)/toolkit: fuzz/targets/toolkit.o
$(OUT)/tool: fuzz/targets/tool.o fuzz/harness/well_formed.o $(tool_folders:%=%.o)

# A target for one format has that format's words and seeds. The others that read text have all.
formats_of = $(or $(filter $(subst lean_small,function_graph,$1),$(formats)),$(formats))
files_of = $(wildcard $(addprefix $(ROOT)/fuzz/,$1))
seeds_of = $(if $(filter round_trip,$1),seeds/round_trip/*,$(patsubst %,seeds/%/*,$(call formats_of,$1)) corpus/* regressions/*)

$(OUT)/%.dict: $(call files_of,dictionaries/*.dict)
	cat $(call files_of,$(patsubst %,dictionaries/%.dict,common $(call formats_of,$*))) >$@
max_len = $(if $(filter $(lean),$*),512,$(if $(filter round_trip,$*),1024,4096))
# The entropic schedule spends four fifths of the time on its own books here.
$(OUT)/%.options: $(ROOT)/fuzz/targets.mk
	printf '[libfuzzer]\nmax_len = %s\ntimeout = 10\nentropic = 0\n' $(max_len) >$@
$(OUT)/%_seed_corpus.zip: $(call files_of,seeds/*/* corpus/* regressions/*)
	rm -f $@
	cd $(ROOT)/fuzz && zip -q $@ $(call seeds_of,$*)

-include $(wildcard *.d */*.d */*/*.d)
