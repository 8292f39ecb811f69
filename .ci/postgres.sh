# shellcheck shell=bash
# Source this file, then call start_postgres for a throwaway PostgreSQL and stop_postgres to remove it.
# The server listens only on a socket in a private folder. Tests find it through WQRUN_TEST_POSTGRES.

postgres_bin() {
    find /usr/lib/postgresql -name initdb -printf '%h\n' 2>/dev/null | sort -V | tail -n 1 || true
}

# PostgreSQL refuses to run as root.
as_postgres_owner() {
    if [ "$(id -u)" -eq 0 ]; then
        (cd / && runuser -u postgres -- "$@")
    else
        "$@"
    fi
}

install_postgres() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" -eq 0 ] || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install -y -qq postgresql >/dev/null
}

start_postgres() {
    [ -n "$(postgres_bin)" ] || install_postgres || return
    # A socket's path has room for about 100 bytes, so the folder is in /tmp whatever TMPDIR says.
    postgres_dir=$(as_postgres_owner mktemp -d /tmp/wqrun-postgres.XXXXXX) || return
    as_postgres_owner "$(postgres_bin)/initdb" --pgdata "$postgres_dir/data" --username wqrun --auth scram-sha-256 \
        --pwfile "$(write_postgres_password)" --encoding UTF8 --locale C --no-sync >/dev/null || return
    as_postgres_owner "$(postgres_bin)/pg_ctl" start --silent --wait --pgdata "$postgres_dir/data" --log "$postgres_dir/log" \
        --options "-c listen_addresses= -c unix_socket_directories=$postgres_dir -c fsync=off" || {
        cat "$postgres_dir/log" >&2
        return 1
    }
    WQRUN_TEST_POSTGRES="postgres://wqrun:$(cat "$postgres_dir/password")@/postgres?host=$postgres_dir"
    export WQRUN_TEST_POSTGRES
}

write_postgres_password() {
    od -An -N16 -tx1 /dev/urandom | tr -d ' \n' | as_postgres_owner tee "$postgres_dir/password" >/dev/null
    echo "$postgres_dir/password"
}

stop_postgres() {
    [ -n "${postgres_dir:-}" ] || return 0
    as_postgres_owner "$(postgres_bin)/pg_ctl" stop --silent --mode immediate --pgdata "$postgres_dir/data" || true
    rm -rf "$postgres_dir"
    unset postgres_dir WQRUN_TEST_POSTGRES
}
