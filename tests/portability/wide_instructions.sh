#!/usr/bin/env bash
# Disassembles a lockstep program built for plain x86-64. It fails if an instruction that some CPU lacks lies outside
# the namespace of its set, if a multiply and an add are fused, or if a set has no code at all.
set -euo pipefail

# Names stay mangled, since objdump cannot read all of those that Clang makes.
objdump --disassemble --no-show-raw-insn "$1" | awk -F '\t' '
    function complain(what) {
        if (!(name in named)) print what ": " $2 " in " name
        named[name]
        has_failed = 1
    }
    /^[0-9a-f]+ <.*>:$/ { name = $0; next }
    $2 ~ /^vf(n?m(add|sub))/ { complain("fused") }
    $2 ~ /%zmm|%k[0-7]|%[xy]mm(1[6-9]|[23][0-9])/ {
        if (name ~ /6detail6avx512/) avx512++; else complain("AVX-512 outside its namespace")
        next
    }
    $2 ~ /^(v[a-z]|andn |bextr|blsi|blsmsk|blsr|bzhi|mulx|pdep|pext |popcnt|rorx|s[ah][lr]x)/ {
        if (name ~ /6detail(4avx2|6avx512)/) avx2++; else complain("AVX2 outside its namespace")
    }
    END {
        printf "%d wide instructions for AVX2 and %d for AVX-512\n", avx2, avx512
        exit has_failed || !avx2 || !avx512
    }'
