#pragma once
#include "types.h"

// What each event holds. The C++ class of the same name says what the values mean.
#ifdef __cplusplus
extern "C" {
#endif

uint64_t perfcore_section_line(const perfcore_section_t* event);
perfcore_format_t perfcore_section_format(const perfcore_section_t* event);
perfcore_printer_t perfcore_section_printer(const perfcore_section_t* event);
perfcore_text_t perfcore_section_name(const perfcore_section_t* event);
perfcore_maybe_u64_t perfcore_section_period(const perfcore_section_t* event);
perfcore_maybe_u64_t perfcore_section_samples(const perfcore_section_t* event);
perfcore_bool_t perfcore_section_samples_are_rounded(const perfcore_section_t* event);
perfcore_maybe_u64_t perfcore_section_lost(const perfcore_section_t* event);
size_t perfcore_section_column_count(const perfcore_section_t* event);
perfcore_text_t perfcore_section_column_title(const perfcore_section_t* event, size_t index);
perfcore_column_role_t perfcore_section_column_role(const perfcore_section_t* event, size_t index);

uint64_t perfcore_symbol_line(const perfcore_symbol_t* event);
perfcore_text_t perfcore_symbol_name(const perfcore_symbol_t* event);
perfcore_bool_t perfcore_symbol_name_is_cut(const perfcore_symbol_t* event);
perfcore_text_t perfcore_symbol_comm(const perfcore_symbol_t* event);
perfcore_text_t perfcore_symbol_dso(const perfcore_symbol_t* event);
/// '\0' if the row has none.
char perfcore_symbol_level(const perfcore_symbol_t* event);
perfcore_maybe_u64_t perfcore_symbol_address(const perfcore_symbol_t* event);
perfcore_maybe_i32_t perfcore_symbol_tid(const perfcore_symbol_t* event);
perfcore_maybe_i32_t perfcore_symbol_children(const perfcore_symbol_t* event);
perfcore_maybe_i32_t perfcore_symbol_self(const perfcore_symbol_t* event);
perfcore_maybe_i32_t perfcore_symbol_baseline(const perfcore_symbol_t* event);
perfcore_maybe_i32_t perfcore_symbol_delta(const perfcore_symbol_t* event);
perfcore_maybe_u64_t perfcore_symbol_samples(const perfcore_symbol_t* event);
perfcore_maybe_u64_t perfcore_symbol_period(const perfcore_symbol_t* event);
uint32_t perfcore_symbol_depth(const perfcore_symbol_t* event);
perfcore_bool_t perfcore_symbol_is_subtotal(const perfcore_symbol_t* event);
perfcore_maybe_decimal_t perfcore_symbol_value(const perfcore_symbol_t* event);
perfcore_text_t perfcore_symbol_unit(const perfcore_symbol_t* event);
perfcore_maybe_u32_t perfcore_symbol_cpu(const perfcore_symbol_t* event);
perfcore_maybe_u64_t perfcore_symbol_time_ns(const perfcore_symbol_t* event);
perfcore_maybe_u64_t perfcore_symbol_nanoseconds(const perfcore_symbol_t* event);
perfcore_maybe_u64_t perfcore_symbol_self_nanoseconds(const perfcore_symbol_t* event);
size_t perfcore_symbol_column_count(const perfcore_symbol_t* event);
perfcore_text_t perfcore_symbol_column_title(const perfcore_symbol_t* event, size_t index);
perfcore_text_t perfcore_symbol_column_value(const perfcore_symbol_t* event, size_t index);
perfcore_column_role_t perfcore_symbol_column_role(const perfcore_symbol_t* event, size_t index);

uint64_t perfcore_sample_line(const perfcore_sample_t* event);
perfcore_text_t perfcore_sample_name(const perfcore_sample_t* event);
perfcore_text_t perfcore_sample_comm(const perfcore_sample_t* event);
perfcore_maybe_i32_t perfcore_sample_pid(const perfcore_sample_t* event);
perfcore_maybe_i32_t perfcore_sample_tid(const perfcore_sample_t* event);
perfcore_maybe_i32_t perfcore_sample_tgid(const perfcore_sample_t* event);
perfcore_maybe_u32_t perfcore_sample_cpu(const perfcore_sample_t* event);
perfcore_maybe_u64_t perfcore_sample_time_ns(const perfcore_sample_t* event);
perfcore_maybe_u64_t perfcore_sample_period(const perfcore_sample_t* event);
perfcore_text_t perfcore_sample_payload(const perfcore_sample_t* event);
perfcore_reason_t perfcore_sample_reason(const perfcore_sample_t* event);
perfcore_text_t perfcore_sample_heading(const perfcore_sample_t* event);

uint64_t perfcore_frame_line(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_name(const perfcore_frame_t* event);
perfcore_bool_t perfcore_frame_name_is_cut(const perfcore_frame_t* event);
uint32_t perfcore_frame_depth(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_dso(const perfcore_frame_t* event);
perfcore_maybe_u32_t perfcore_frame_cpu(const perfcore_frame_t* event);
perfcore_maybe_i32_t perfcore_frame_pid(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_comm(const perfcore_frame_t* event);
perfcore_maybe_u64_t perfcore_frame_time_ns(const perfcore_frame_t* event);
perfcore_maybe_i32_t perfcore_frame_task(const perfcore_frame_t* event);
perfcore_maybe_u32_t perfcore_frame_track(const perfcore_frame_t* event);
perfcore_frame_kind_t perfcore_frame_kind(const perfcore_frame_t* event);
perfcore_maybe_i32_t perfcore_frame_percent(const perfcore_frame_t* event);
perfcore_maybe_u64_t perfcore_frame_count(const perfcore_frame_t* event);
perfcore_maybe_u64_t perfcore_frame_address(const perfcore_frame_t* event);
perfcore_maybe_u64_t perfcore_frame_offset(const perfcore_frame_t* event);
perfcore_bool_t perfcore_frame_inlined(const perfcore_frame_t* event);
perfcore_bool_t perfcore_frame_unreliable(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_source(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_arguments(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_caller(const perfcore_frame_t* event);

uint64_t perfcore_stack_end_line(const perfcore_stack_end_t* event);
perfcore_maybe_u64_t perfcore_stack_end_period(const perfcore_stack_end_t* event);
perfcore_maybe_decimal_t perfcore_stack_end_weight(const perfcore_stack_end_t* event);
perfcore_text_t perfcore_stack_end_comm(const perfcore_stack_end_t* event);

uint64_t perfcore_duration_line(const perfcore_duration_t* event);
perfcore_text_t perfcore_duration_name(const perfcore_duration_t* event);
perfcore_bool_t perfcore_duration_name_is_cut(const perfcore_duration_t* event);
uint32_t perfcore_duration_depth(const perfcore_duration_t* event);
perfcore_text_t perfcore_duration_dso(const perfcore_duration_t* event);
perfcore_maybe_u32_t perfcore_duration_cpu(const perfcore_duration_t* event);
perfcore_maybe_i32_t perfcore_duration_pid(const perfcore_duration_t* event);
perfcore_text_t perfcore_duration_comm(const perfcore_duration_t* event);
perfcore_maybe_u64_t perfcore_duration_time_ns(const perfcore_duration_t* event);
perfcore_maybe_i32_t perfcore_duration_task(const perfcore_duration_t* event);
perfcore_maybe_u32_t perfcore_duration_track(const perfcore_duration_t* event);
perfcore_maybe_u64_t perfcore_duration_nanoseconds(const perfcore_duration_t* event);
perfcore_maybe_u64_t perfcore_duration_self_nanoseconds(const perfcore_duration_t* event);
perfcore_text_t perfcore_duration_retval(const perfcore_duration_t* event);
perfcore_bool_t perfcore_duration_is_leaf(const perfcore_duration_t* event);
perfcore_bool_t perfcore_duration_is_matched(const perfcore_duration_t* event);

uint64_t perfcore_note_line(const perfcore_note_t* event);
perfcore_note_kind_t perfcore_note_kind(const perfcore_note_t* event);
perfcore_text_t perfcore_note_text(const perfcore_note_t* event);
perfcore_maybe_u32_t perfcore_note_cpu(const perfcore_note_t* event);
perfcore_maybe_i32_t perfcore_note_pid(const perfcore_note_t* event);
perfcore_text_t perfcore_note_comm(const perfcore_note_t* event);
perfcore_maybe_u64_t perfcore_note_time_ns(const perfcore_note_t* event);
perfcore_maybe_u64_t perfcore_note_lost(const perfcore_note_t* event);
perfcore_reason_t perfcore_note_reason(const perfcore_note_t* event);

uint64_t perfcore_problem_line(const perfcore_problem_t* event);
perfcore_problem_code_t perfcore_problem_code(const perfcore_problem_t* event);
const char* perfcore_problem_message(const perfcore_problem_t* event);
uint64_t perfcore_problem_offset(const perfcore_problem_t* event);
perfcore_text_t perfcore_problem_encoding(const perfcore_problem_t* event);

#ifdef __cplusplus
}
#endif
