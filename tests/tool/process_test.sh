#!/bin/sh
# What only a real process shows: pipes, files and exit statuses. Usage: process_test.sh PERFCORE
set -eu
perfcore=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
call=' 1)   0.210 us    |  take_lock();'

expect() {
    [ "$2" = "$3" ] && return
    echo "$1: got '$2', expected '$3'" >&2
    exit 1
}

# Leaves the status in $scratch/status and the messages in $scratch/errors.
run() {
    status=0
    "$perfcore" "$@" 2>"$scratch/errors" || status=$?
    echo "$status" >"$scratch/status"
}

echo "$call" >"$scratch/trace"
expect "a file" "$(run fold "$scratch/trace")" "take_lock 210"
expect "standard input" "$(run fold - <"$scratch/trace")" "take_lock 210"

run check --max take_lock=1ns "$scratch/trace" >/dev/null
expect "a failed check" "$(cat "$scratch/status")" 1

for unreadable in "$scratch/missing" "$scratch"; do
    run top "$unreadable"
    expect "reading $unreadable" "$(cat "$scratch/status") $(grep -c "^perfcore: $unreadable: " "$scratch/errors")" "2 1"
done

# shellcheck disable=SC2094 # That is the mistake which is tested.
run restore "$scratch/trace" >>"$scratch/trace"
expect "appending to the input" "$(cat "$scratch/status") $(grep -c 'also the output' "$scratch/errors")" "2 1"
expect "the input after that" "$(cat "$scratch/trace")" "$call"

# The input never ends, so this only returns if the tool notices that its reader has gone.
yes "$call" 2>/dev/null | run events - | head -n 1 >/dev/null
expect "a closed pipe" "$(cat "$scratch/status" "$scratch/errors")" 0

# The writer holds the pipe open until the reader has seen the call.
mkfifo "$scratch/seen"
{ echo "$call"; cat "$scratch/seen" >/dev/null; } | run events - | { grep -q '"ns":210'; echo >"$scratch/seen"; }
expect "a live pipe" "$(cat "$scratch/status" "$scratch/errors")" 0

# Nothing shows that this stack has ended, but that the log goes quiet. Without that, the reader gives up.
dump='Call Trace:
 rail_enable+0xa/0x20
 rail_probe+0x61/0xd0'
{ echo "$dump"; cat "$scratch/seen" >/dev/null; } | run events - |
    { timeout 60 sed '/"stack_end"/q' >"$scratch/events" || true; echo >"$scratch/seen"; }
expect "a quiet log" "$(grep -c -e rail_probe -e stack_end "$scratch/events") $(cat "$scratch/status" "$scratch/errors")" "2 0"

# Usage: expect_same_when_stalled COMMAND START REST
expect_same_when_stalled() {
    expect "$1 on a stalled pipe" "$({ echo "$2"; sleep 1; echo "$3"; } | run "$1" -)" \
        "$(printf '%s\n' "$2" "$3" | run "$1" -)"
}
expect_same_when_stalled fold "$dump" ' do_one_initcall+0x41/0x200'
expect_same_when_stalled events "$(printf 'app 10 1.000000: 300 cycles:\n\t11be scan+0x19 (/opt/app)')" \
    "$(printf '\t1337 main+0x4a (/opt/app)')"

if [ -w /dev/full ]; then
    run fold "$scratch/trace" >/dev/full
    expect "a full disk" "$(cat "$scratch/status") $(grep -c 'cannot write the output' "$scratch/errors")" "2 1"
else
    echo "skipped: a full disk, for want of /dev/full"
fi
