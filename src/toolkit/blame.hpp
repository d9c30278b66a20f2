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
    const char* const always =
        // What prints a report, and the checks that ask for one.
        "dump_stack* dump_backtrace* show_stack show_trace* show_regs sched_show_task walk_stackframe unwind_* "
        "print_report print_address* print_trailer print_bad* print_circular* print_usage* print_deadlock* "
        "print_unlock* arch_stack_walk stack_trace_* save_stack* save_trace warn warn_* report_bug handle_bug "
        "fixup_bug panic vpanic check_panic_on_warn add_taint die die_* oops_end printk vprintk* nmi_* dump_header "
        "kasan_* asan_* hwasan_* kmsan_* msan_* kcsan_* tsan_* kfence_* ubsan_* handle_null_ptr_deref handle_overflow "
        "phys_addr cfi_* end_report check_memory_region* stack_chk_fail fortify_* usercopy_abort check_heap_object "
        "check_object_size refcount_* list_add* list_del* debug_object* debug_print* debug_check* debug_smp* "
        "debug_spin* debug_mutex* debug_dma_* might_* schedule_bug check_preemption_disabled should_fail* bad_page "
        "report_bad_irq slab_err object_err skb_panic assfail asswarn assertfail sysfs_warn_dup xfs_error_report "
        "xfs_corruption_error check_flush_dependency "
        // The way from a fault to its report.
        "exc_* asm_* irqentry_* do_trap do_error_trap do_invalid_op invalid_op bug_handler call_break_hook "
        "brk_handler do_debug_exception do_kernel_fault do_translation_fault do_mem_abort do_bad_area "
        "arm64_serror_panic do_serror program_check_* el1_* el1h_* "
        // The scheduler, and the ways to wait.
        "schedule schedule_timeout* schedule_preempt* schedule_hrtimeout* schedule_rtlock io_schedule* "
        "preempt_schedule* cond_resched switch_to context_switch finish_task_switch wait_for_comp* wait_for_common* "
        "do_wait_for_common bit_wait* wait_on_bit* out_of_line_wait_on_bit* wait_on_page_* folio_wait_* wait_rcu_gp "
        "synchronize_rcu* flush_work flush_workqueue "
        // Locks, and lockdep.
        "raw_spin_* raw_read_* raw_write_* do_raw_* spin_* rt_spin_* rtlock_* queued_* native_queued_* pv_queued_* "
        "osq_* mutex_* rt_mutex_* ww_mutex_* rwsem_* call_rwsem_* down down_* up_read up_write percpu_down_* "
        "percpu_rwsem_* cpus_read_lock lock_page folio_lock local_bh_* lock_acquire lock_release lock_is_held* "
        "lockdep_* mark_lock* mark_held_locks mark_usage valid_state validate_chain check_prev* check_noncircular "
        "check_deadlock check_irq_usage check_flags register_lock_class assign_lock_key look_up_lock_class "
        "trace_hardirqs_* fs_reclaim_* touch_wq_lockdep_map "
        // These fault on the pointer that they were given.
        "memcpy* memmove memset* memcmp strlen strnlen strcmp strncmp strcpy strncpy pi_mem* pi_str* ";
    // A stall is seen from the timer's interrupt, or from one that another CPU sent.
    const char* const watchdogs =
        "watchdog_* rcu_* check_cpu_stall print_cpu_stall arch_trigger_* dump_cpu_task update_process_times tick_* "
        "apic_* irq_svc hrtimer_interrupt hrtimer_run_queues arch_timer_* riscv_timer_* timer_interrupt decrementer_* "
        "handle_percpu_* generic_handle_* handle_domain_irq handle_irq_desc gic_handle_irq* call_on_irq_stack "
        "do_interrupt_handler sysvec_* instr_sysvec_* smp_apic_* local_apic_* ";
    const char* const allocators =
        "oom_kill_* out_of_memory mem_cgroup_out_of_memory mem_cgroup_oom try_charge* charge_memcg mem_cgroup_charge "
        "fallback_alloc kasprintf alloc_page* alloc_frozen_pages* folio_alloc* get_free_pages* get_zeroed_page* "
        "allocate_slab alloc_slab_page new_slab slab_* cache_* kmem* kmalloc* do_kmalloc* kzalloc* kcalloc* krealloc* "
        "kvmalloc* vmalloc* vzalloc* kstrdup* kvasprintf* pcpu_alloc* create_object ";
    return is_among(name, always) || (why == reason::lockup && is_among(name, watchdogs)) ||
           ((why == reason::out_of_memory || why == reason::leak) && is_among(name, allocators));
}

}  // namespace detail
}  // namespace perfcore
