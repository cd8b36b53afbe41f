#!/usr/bin/env bash
# Regenerates docs/images by performing the manual's walk-throughs in a real window.
# Needs Xvfb, xdotool and ImageMagick (on Debian: xvfb xdotool imagemagick).
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ -z "${IN_XVFB:-}" ]]; then
  cargo build
  IN_XVFB=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1280x720x24' "$0"
fi

GRIDWRIGHT_STATE=$(mktemp -d)
export GRIDWRIGHT_STATE
editor=
stop() { if [[ -n "$editor" ]]; then kill "$editor" && wait "$editor" || true; fi; }
trap 'stop; rm -rf "$GRIDWRIGHT_STATE"' EXIT

start() { # The arguments are true for the dark theme or false for the light one, and a file to open.
  stop
  rm -rf "$GRIDWRIGHT_STATE/unsaved"
  echo "is_dark = $1" >"$GRIDWRIGHT_STATE/preferences.toml"
  target/debug/gridwright-editor "${@:2}" &
  editor=$!
  xdotool search --sync --name Gridwright sleep 2 windowfocus --sync
}
keys() { for key; do xdotool key "$key" sleep 0.25; done; }
run() { keys ctrl+k && xdotool type "$1" && keys Return; }
click() { xdotool mousemove "$1" "$2" sleep 0.2 click 1 sleep 0.3; }
drag() { xdotool mousemove "$1" "$2" sleep 0.2 mousedown 1 sleep 0.2 mousemove "$3" "$4" sleep 0.2 mouseup 1 sleep 0.3; }
shot() {
  xdotool mousemove 900 8 sleep 1.2
  import -window root -depth 8 -strip "docs/images/$1.png"
}
# Prints a cell's screen position. $left and $top are the position of cell 0,0, and $side is a cell's size.
at() { echo "$((left + $1 * side)) $((top + $2 * side))"; }
paint() { # The arguments are the key that chooses a brush, and then the cells to paint.
  keys "$1"
  shift
  for cell; do click $(at "${cell%,*}" "${cell#*,}"); done
}

start true levels/garden/garden.toml
shot editor
keys ctrl+2
shot overview
keys ctrl+3
shot skin
keys ctrl+1 shift+g
sleep 6
shot game-1-generated

start true
keys ctrl+n
click 756 266
left=358 top=194 side=64
keys l
drag $(at 4 1) $(at 4 3)
keys b
paint 5 1,1
paint 3 2,2 1,4
paint 4 6,2 6,3
shot sokoban-1-unsolvable
keys e
click $(at 1 4)
paint 3 2,4
run 'Dead squares'
run Paths
shot sokoban-2-solvable
keys p Down Right h
shot sokoban-3-playing

start false
keys ctrl+n
click 756 325
left=380 top=164 side=67
keys x
paint 1 2,3
paint 4 0,0 0,7
run Jelly
keys r
drag $(at 2 5) $(at 3 6)
click 1150 337
click 1131 486
shot match3-1-painted
click 369 620
run Misses
shot match3-2-tuned
keys p h
shot match3-3-playing
