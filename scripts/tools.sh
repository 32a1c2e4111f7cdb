# shellcheck shell=bash
# Installs what the scripts here need, saying what. Debian's packages go through apt, and all
# else into one folder that is safe to delete.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/tickquad
wasm=wasm32-unknown-unknown
# cargo-generate stops without it.
export USER=${USER:-$(id -un)}

say() { printf '\n== %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2 && exit 1; }
have() { command -v "$1" >/dev/null; }

PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
have cargo || fail "Rust is not installed. Get it from https://rustup.rs"

starters=()
for file in "$root"/template/*/game.toml; do
    starters+=("$(basename "$(dirname "$file")")")
done

need_packages() {
    local package missing=() sudo=()
    if ! have apt-get; then
        say "This is not Debian, so installing the likes of these is left to you: $*"
        return
    fi
    for package; do
        dpkg-query --show --showformat='${Status}\n' "$package" 2>/dev/null |
            grep 'ok installed' >/dev/null || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing with apt: ${missing[*]}"
    if ((EUID != 0)); then
        have sudo || fail "there is no sudo. As root, run: apt-get install ${missing[*]}"
        sudo=(sudo)
    fi
    [[ -n ${apt_is_updated:-} ]] || "${sudo[@]}" apt-get update -qq
    apt_is_updated=yes
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}"
}

# need_game_packages [MORE...]: what a game needs to build, and to open a window.
# shellcheck disable=SC2120
need_game_packages() {
    need_packages gcc libc6-dev pkg-config libasound2-dev libudev-dev \
        libgl1 libgl1-mesa-dri libx11-6 libxi6 libxkbcommon0 "$@"
}

# from_conda_forge FOLDER PACKAGE...
from_conda_forge() {
    say "Installing from conda-forge into $tools/$1: ${*:2}"
    micromamba create --yes --quiet --prefix "$tools/$1" --channel conda-forge "${@:2}"
}

# from_archive FOLDER URL [TAR FLAG...]
from_archive() {
    need_packages ca-certificates curl
    say "Installing into $tools/$1: $2"
    mkdir -p "$tools/$1"
    curl --fail --silent --show-error --location "$2" | tar -xz -C "$tools/$1" "${@:3}"
}

has_wasm_target() { [[ -d $(rustc --print target-libdir --target "$wasm") ]]; }

# Gives this Rust the web target, or else puts one that has it first on PATH.
need_wasm_target() {
    has_wasm_target && return
    if [[ ! -d $tools/rust/lib/rustlib/$wasm ]]; then
        if have rustup; then
            say "Installing with rustup: $wasm"
            timeout 60 rustup target add "$wasm" && return
        fi
        have micromamba || fail "Rust has no web target. Add it with: rustup target add $wasm"
        from_conda_forge rust rust=1.96.0 "rust-std-$wasm=1.96.0"
    fi
    PATH=$tools/rust/bin:$PATH
}

# need_targets TARGET...
need_targets() {
    local target
    for target; do
        [[ -d $(rustc --print target-libdir --target "$target") ]] && continue
        say "Installing with rustup: $target"
        timeout 120 rustup target add "$target"
    done
}

generator_packages=(gcc libc6-dev make pkg-config libssl-dev)

# Sets `generator` to that version of cargo-generate.
need_cargo_generate() {
    local folder=$tools/cargo-generate-$1
    generator=$folder/bin/cargo-generate
    [[ -x $generator ]] && return
    need_packages "${generator_packages[@]}"
    say "Building cargo-generate $1 into $folder, which takes a few minutes"
    # It is quick enough unoptimised, and builds on an older Rust than it asks for.
    CARGO_PROFILE_DEV_DEBUG=false cargo install cargo-generate --version "$1" --root "$folder" \
        --locked --debug --ignore-rust-version --quiet
}

need_actionlint() {
    local version=1.7.12 releases=https://github.com/rhysd/actionlint/releases/download
    PATH=$PATH:$tools/actionlint/bin
    if have actionlint; then
        return
    elif have micromamba; then
        from_conda_forge actionlint "actionlint=$version"
    else
        from_archive actionlint/bin \
            "$releases/v$version/actionlint_${version}_linux_$(dpkg --print-architecture).tar.gz"
    fi
}

# Debian 12's own is too old for the browser tests.
need_node() {
    local version=22.20.0
    PATH=$tools/node/bin:$PATH
    if have npm && printf 'v20.19\n%s\n' "$(node --version)" | sort --version-sort --check=quiet; then
        return
    elif have micromamba; then
        from_conda_forge node nodejs=22
    else
        local name
        name=node-v$version-linux-$(dpkg --print-architecture | sed s/amd64/x64/)
        from_archive node "https://nodejs.org/dist/v$version/$name.tar.gz" --strip-components=1
    fi
    hash -r
}

need_node_modules() {
    need_node
    # npm writes that file when it has installed them all.
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
        (cd "$root" && npm ci --no-audit --no-fund)
}

# Sets `generator` to the first cargo-generate in CARGO_GENERATE, or to any.
need_a_generator() {
    [[ -n ${CARGO_GENERATE:-} ]] && generator=${CARGO_GENERATE%%:*} && return
    generator=$(command -v cargo-generate) || need_cargo_generate 0.23.7
}

# copy_template FOLDER: this checkout, without the target/ that `--path` would take in.
copy_template() {
    mkdir -p "$1"
    find "$root" -mindepth 1 -maxdepth 1 ! -name .git ! -name target ! -name dist ! -name node_modules \
        -exec cp -R {} "$1" \;
}

# generate NAME STARTER FOLDER: makes the project the only thing in FOLDER/project.
generate() {
    need_a_generator
    copy_template "$3/template"
    mkdir -p "$3/project"
    "$generator" generate --silent --path "$3/template" --destination "$3/project" \
        --name="$1" --define "starter=$2" >"$3/log" 2>&1 || fail "$(cat "$3/log")"
    rm -rf "$3/template" "$3/log"
}
