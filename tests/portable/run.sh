#!/usr/bin/env bash
# Usage: run.sh BUILD. Tests an aarch64 build, and the native one on an old x86, under qemu-user.
set -euo pipefail

build=$(realpath "$1")
if [ "$(uname -m)" != x86_64 ]; then
    echo "0 passed, 0 failed, 1 skipped (these tests start from an x86-64 machine)"
    exit
fi

# Unpacks aarch64 libraries for the tests, without adding that architecture to the system.
sysroot=$build/aarch64/sysroot
if [ ! -d "$sysroot/usr" ]; then
    mkdir -p "$sysroot/lists/partial"
    apt=(apt-get -qq -o Dir::State::Lists="$sysroot/lists" -o Dir::Cache="$sysroot"
        -o Dir::State::status=/dev/null -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update
    (cd "$sysroot" && "${apt[@]}" download libcmocka-dev libcmocka0 libgmp-dev libgmp10)
    for package in "$sysroot"/*.deb; do
        dpkg-deb --extract "$package" "$sysroot"
    done
fi

libraries=$sysroot/usr/lib/aarch64-linux-gnu
EMULATOR="qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=$libraries" NATIVE=$build/grundy \
    make -s BUILD="$build/aarch64" CC=aarch64-linux-gnu-gcc CFLAGS=-O1 LDFLAGS="-L$libraries" \
    CPPFLAGS="-isystem $sysroot/usr/include -isystem $sysroot/usr/include/aarch64-linux-gnu" \
    test-kernels

EMULATOR='qemu-x86_64 -cpu Nehalem' NATIVE=$build/grundy GRUNDY=$build/grundy \
    tests/run.sh tests/portable/scalar.bats

case $("$build/grundy" --version) in
*avx512*) ;;
*avx2*) make -s BUILD="$1" test-simulated ;;
*) echo "0 passed, 0 failed, 1 skipped (simulating AVX-512 takes AVX2)" ;;
esac
