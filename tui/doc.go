// Package tui holds all of hooktui that faces the terminal. It exports nothing: the commands are in
// [github.com/hooktui/hooktui/tui/cli], and the debugger's screen is built from the packages under tui/internal.
//
// The root model, in app, owns only the size, the focus, the selection and the overlays. Each pane is a package
// that owns its state and its keys, and that sees the rest of the screen through package pane alone. Whatever
// reads a transcript or runs a hook does so in a command, off the goroutine that draws.
package tui
