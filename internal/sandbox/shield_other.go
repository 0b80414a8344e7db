//go:build unix && !linux

package sandbox

// shield has nothing to do on a system without /proc.
func shield() {}
