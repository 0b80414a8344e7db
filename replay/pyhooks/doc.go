// Package pyhooks loads captain-hook's Python hook files, unchanged.
//
// The files run in a child Python against embedded stand-ins for captain_hook and cc_transcript, so nothing needs
// installing. Python only declares hooks and runs their callbacks; the engine decides and renders. Side effects are
// refused, which prevents accidents but is no sandbox: loading a file runs its code.
package pyhooks
