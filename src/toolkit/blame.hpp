#pragma once
#include "../api/kinds.hpp"
#include "../bytes/pattern.hpp"
#include "../bytes/scan.hpp"

// What the functions of a kernel's stack tell: which is to blame, and why the stack was printed.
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

/// The reason of the reports that have this caption over a stack, or `other`.
inline reason reason_of_caption(span caption) {
    // A link of lockdep's chain, or a lock's history: `HARDIRQ-ON-W at:`, `... acquired at:`.
    if (after_any_pattern(caption.begin, caption.end, "-> #9\0*-*-@ at:\0... acquired\0... which became\0") != nullptr)
        return reason::locking;
    const char* const accesses = "Allocated by task\0Freed by task\0read *0x\0write *0x\0read-write *0x\0";
    return after_any_pattern(caption.begin, caption.end, accesses) != nullptr ? reason::sanitizer : reason::other;
}

/// The reason of the report that this function prints, or `other`. `has_dumped` says that it led to dump_stack().
inline reason reason_reported_by(span name, bool has_dumped) {
    if (is_among(name, "warn warn_slowpath* ")) return reason::warning;
    if (is_among(name, "die die_* page_fault_oops ")) return reason::oops;
    if (is_among(name, "panic vpanic ")) return reason::panic;
    if (is_among(name, "print_address* kasan_report* kmsan_report kfence_report* ubsan_* ")) return reason::sanitizer;
    if (is_among(name, "watchdog_timer_fn rcu_dump_cpu_stacks ")) return reason::lockup;
    if (is_among(name, "dump_header warn_alloc ")) return reason::out_of_memory;
    if (!has_dumped && is_among(name, "kmemleak_alloc* ")) return reason::leak;
    // These are in the stacks of other reports too.
    const char* const lock_checks = "lock_acquire lock_release lockdep_* might_* schedule_bug spin_bug ";
    return has_dumped && is_among(name, lock_checks) ? reason::locking : reason::other;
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
        "xfs_corruption_error check_flush_dependency BUG spl_panic spl_dumpstack cant_sleep cant_migrate dump_page "
        "is_valid_bugaddr set_alloc_info poison_slab_object qlist_free_all arch_trigger_* pfx_* dev_printk* dev_info "
        "dev_warn dev_err smp_send_stop "
        // The way from a fault to its report.
        "exc_* asm_* irqentry_* do_trap do_error_trap do_invalid_op invalid_op bug_handler call_break_hook "
        "brk_handler do_debug_exception do_kernel_fault do_translation_fault do_mem_abort do_bad_area "
        "arm64_serror_panic do_serror program_check_* bad_mode bad_el0_sync handle_bad_stack bad_stack el1_* el1h_* "
        // The scheduler, and the ways to wait.
        "schedule schedule_timeout* schedule_preempt* schedule_hrtimeout* schedule_rtlock io_schedule* "
        "preempt_schedule* cond_resched switch_to context_switch finish_task_switch wait_for_comp* wait_for_common* "
        "do_wait_for_common bit_wait* wait_on_bit* out_of_line_wait_on_bit* wait_on_page_* folio_wait_* wait_rcu_gp "
        "synchronize_rcu* synchronize_srcu* flush_work flush_workqueue flush_delayed_work start_flush_work "
        "cancel_work* cancel_delayed_work* synchronize_sched cv_wait* msleep* usleep_range* timer_delete_sync "
        "del_timer_sync "
        // Locks, and lockdep.
        "raw_spin_* raw_read_* raw_write_* do_raw_* spin_* rt_spin_* rtlock_* queued_* native_queued_* pv_queued_* "
        "osq_* mutex_* rt_mutex_* ww_mutex_* rwsem_* call_rwsem_* down down_* up_read up_write percpu_down_* "
        "percpu_rwsem_* cpus_read_lock lock_page folio_lock local_bh_* lock_acquire lock_release lock_is_held* "
        "lockdep_* mark_lock* mark_held_locks mark_usage valid_state validate_chain check_prev* check_noncircular "
        "check_deadlock check_irq_usage check_flags register_lock_class assign_lock_key look_up_lock_class "
        "trace_hardirqs_* fs_reclaim_* touch_w* lock_sync lock_sock* kvm_wait pv_wait_* raw_callee_save_* rtnl_lock "
        "rcu_read_lock* rcu_read_unlock* rcu_is_watching preempt_count_* "
        // These fault on the pointer that they were given.
        "memcpy* memmove memset* memcmp strlen strnlen strcmp strncmp strcpy strncpy pi_mem* pi_str* string "
        "string_nocheck vsnprintf vscnprintf snprintf scnprintf sprintf rb_erase* rb_insert* rb_next rb_first "
        "find_first_* find_next_* wake_up wake_up_common* wake_up_process try_to_wake_up complete complete_all kfree "
        "kvfree vfree kmem_cache_free slab_free* free_pages* free_unref_* free_pcp* free_frozen_page* "
        "free_large_kmalloc free_slab free_debug_processing copy_from_user* copy_to_user* copy_user_* arch_copy_* "
        "rep_movs_* clear_page* virt_to_phys ";
    // Outside an oops these serve a user's page fault, and may wait or take locks on their own account.
    const char* const fault_handlers =
        "page_fault* do_page_fault handle_page_fault do_user_addr_fault no_context bad_area* bad_page_fault "
        "kernelmode_fixup_or_oops do_DataAbort dabt_svc ";
    // A stall is seen from the timer's interrupt, or from one that another CPU sent.
    const char* const watchdogs =
        "watchdog_* rcu_sched_clock_irq rcu_dump_cpu_stacks rcu_check_* rcu_pending check_cpu_stall print_cpu_stall "
        "dump_cpu_task update_process_times tick_* apic_* irq_svc hrtimer_interrupt hrtimer_run_queues arch_timer_* "
        "riscv_timer_* timer_interrupt decrementer_* handle_percpu_* generic_handle_* handle_domain_irq "
        "handle_irq_desc gic_handle_irq* call_on_irq_stack do_interrupt_handler sysvec_* instr_sysvec_* smp_apic_* "
        "local_apic_* hv_stimer* xen_timer_* ";
    // A request is its caller's. An allocator that faults has met a damaged heap, whoever called it.
    const char* const allocators =
        "oom_kill_* out_of_memory mem_cgroup_out_of_memory mem_cgroup_oom try_charge* charge_memcg mem_cgroup_charge "
        "fallback_alloc kasprintf alloc_page* alloc_frozen_pages* folio_alloc* get_free_pages* get_zeroed_page* "
        "allocate_slab alloc_slab_page new_slab slab_alloc* slab_p* slab_out_of_memory cache_alloc* cache_grow* "
        "kmem_* kmemleak_* kmalloc* do_kmalloc* kzalloc* kcalloc* krealloc* kvmalloc* vmalloc* vzalloc* kstrdup* "
        "kvasprintf* pcpu_alloc* create_object kmemdup* memdup_user* prep_new_page post_alloc_hook "
        "get_page_from_freelist rmqueue* mem_cgroup_try_charge* pagefault_out_of_memory mempool_alloc* "
        "kobject_set_name* dev_set_name ";
    return is_among(name, always) || (why == reason::lockup && is_among(name, watchdogs)) ||
           is_among(name, why == reason::oops ? fault_handlers : allocators);
}

}  // namespace detail
}  // namespace perfcore
