# Goes before the API examples. As a reader would, each call stops at an error or a failed job, and
# waits for the job that it started.
curl() {
    local reply job
    reply=$(mktemp reply.XXXXXX)
    command curl --noproxy '*' --silent --show-error --fail-with-body "$@" >"$reply" || {
        cat "$reply" >&2
        return 1
    }
    cat "$reply"
    grep -qE '"state": ?"(queued|running)"' "$reply" || return 0
    job=$(grep -oE '"id": ?[0-9]+' "$reply" | sed -n '1s/[^0-9]//gp')
    while grep -qE '"state": ?"(queued|running)"' "$reply"; do
        sleep 0.2
        command curl --noproxy '*' --silent --fail -H "Authorization: Bearer $TOKEN" \
            "$SITE/api/jobs/$job/" >"$reply" || return 1
    done
    grep -qE '"state": ?"done"' "$reply" || {
        cat "$reply" >&2
        return 1
    }
}
