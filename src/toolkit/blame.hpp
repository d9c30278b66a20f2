#pragma once
#include "../api/kinds.hpp"
#include "../bytes/scan.hpp"

// Which function of a kernel's stack is to blame.
namespace perfcore {
namespace detail {

/// Without the `.isra.0`, `.cold` or `.llvm.123` that a compiler added, or the dot that PowerPC puts in front.
inline span without_compiler_suffix(span name) {
    if (peek(name.begin, name.end) == '.') ++name.begin;
    return span{name.begin, find_byte(name.begin, name.end, '.')};
}

/// Whether a name, less its leading underscores, is in a list. Each entry ends in a space; `*` ends a mere start.
inline bool is_among(span name, const char* list) {
    name.begin = skip_any_of(name.begin, name.end, "_");
    while (*list != '\0') {
        const char* p = name.begin;
        for (; p != name.end && *p == *list && *list != ' '; ++p) ++list;
        if (*list == '*' || (*list == ' ' && p == name.end)) return true;
        while (*list++ != ' ') {
        }
    }
    return false;
}

/// Whether a function only reports, checks or waits for its caller.
inline bool is_blameless(span name, reason why) {
    const char* const reporting =
        "dump_stack* dump_backtrace* show_stack show_trace* show_regs sched_show_task walk_stackframe unwind_* "
        "arch_stack_walk stack_trace_* save_stack* warn warn_slowpath* warn_printk report_bug handle_bug panic vpanic "
        "nmi_panic check_panic_on_warn add_taint die die_* oops_end print_* printk vprintk* "
        "kasan_* asan_* hwasan_* kmsan_* msan_* kcsan_* tsan_* kfence_* ubsan_* handle_overflow check_memory_region* "
        "stack_chk_fail fortify_* usercopy_abort check_heap_object check_object_size refcount_* list_add* list_del* "
        "debug_* might_* schedule_bug check_preemption_disabled should_fail* bad_page assertfail ";
    const char* const exceptions =
        "exc_* asm_* do_trap do_error_trap do_invalid_op invalid_op bug_handler call_break_hook brk_handler "
        "do_debug_exception do_kernel_fault do_translation_fault do_mem_abort do_bad_area el1_* el1h_* ";
    const char* const scheduler =
        "schedule schedule_timeout* schedule_preempt* schedule_hrtimeout* schedule_rtlock io_schedule* "
        "preempt_schedule* "
        "cond_resched switch_to context_switch finish_task_switch wait_for_comp* wait_for_common* do_wait_for_common "
        "bit_wait* wait_on_bit* out_of_line_wait_on_bit* ";
    const char* const locks =
        "lock_acquire lock_release lock_is_held* lockdep_* mark_lock* mark_held_locks mark_usage valid_state "
        "validate_chain check_prev* check_noncircular check_deadlock check_irq_usage check_wait_context "
        "register_lock_class "
        "assign_lock_key look_up_lock_class trace_hardirqs_* raw_spin_* raw_read_* raw_write_* do_raw_* spin_* "
        "rt_spin_* "
        "queued_* native_queued_* pv_queued_* osq_* mutex_* rt_mutex_* ww_mutex_* rwsem_* down down_* up_read up_write "
        "percpu_down_* percpu_rwsem_* ";
    const char* const bytes = "memcpy* memmove memset* memcmp strlen strnlen strcmp strncmp strcpy strncpy pi_* ";
    // A stall is seen from the timer's interrupt, or from one that another CPU sent.
    const char* const watchdogs =
        "watchdog_* rcu_* check_cpu_stall nmi_* arch_trigger_* dump_cpu_task update_process_times tick_* "
        "hrtimer_interrupt "
        "hrtimer_run_queues arch_timer_* riscv_timer_* timer_interrupt handle_percpu_* generic_handle_* "
        "handle_domain_irq "
        "handle_irq_desc gic_handle_irq* call_on_irq_stack do_interrupt_handler sysvec_* instr_sysvec_* apic_* "
        "smp_apic_* "
        "local_apic_* irq_svc ";
    const char* const allocators =
        "warn_alloc dump_header oom_kill_* out_of_memory mem_cgroup_out_of_memory alloc_pages* alloc_frozen_pages* "
        "folio_alloc* get_free_pages* get_zeroed_page* allocate_slab alloc_slab_page new_slab slab_* kmem* kmalloc* "
        "do_kmalloc* kzalloc* kcalloc* krealloc* kvmalloc* vmalloc* vzalloc* kstrdup* create_object ";
    if (is_among(name, reporting) || is_among(name, exceptions) || is_among(name, scheduler)) return true;
    if (is_among(name, locks) || is_among(name, bytes)) return true;
    if (why == reason::lockup) return is_among(name, watchdogs);
    return (why == reason::out_of_memory || why == reason::leak) && is_among(name, allocators);
}

}  // namespace detail
}  // namespace perfcore
