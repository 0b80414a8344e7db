// Package hush keeps Bubble Tea from questioning the terminal while the program starts.
//
// Bubble Tea's init asks for the background colour and waits for the answer: a round trip in every subcommand, and five
// seconds on a terminal that never replies. It does not ask when CI is set. Go initialises packages that are ready in
// the order of their import paths, so this one, which must import nothing but os, comes before
// github.com/muesli/termenv and therefore before Bubble Tea.
package hush

import "os"

var wasSet, was = false, ""

func init() {
	was, wasSet = os.LookupEnv("CI")
	os.Setenv("CI", "1")
}

// Undo puts the environment back. Call it from the init of a package that imports Bubble Tea.
func Undo() {
	if wasSet {
		os.Setenv("CI", was)
	} else {
		os.Unsetenv("CI")
	}
}
