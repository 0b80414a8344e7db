package cli

import (
	"io"
	"os"
	"testing"
)

// BenchmarkReplay is for profiles. HOOKTUI_TRANSCRIPT names a large session, and HOOKTUI_HOOKS the hooks.
func BenchmarkReplay(b *testing.B) {
	transcript, hooks := os.Getenv("HOOKTUI_TRANSCRIPT"), os.Getenv("HOOKTUI_HOOKS")
	if transcript == "" || hooks == "" {
		b.Skip("HOOKTUI_TRANSCRIPT and HOOKTUI_HOOKS are not set")
	}
	for b.Loop() {
		root := rootCommand()
		root.SetArgs([]string{"replay", transcript, "--hooks", hooks, "--format", "json"})
		root.SetOut(io.Discard)
		root.SetErr(io.Discard)
		if err := root.Execute(); err != nil {
			b.Fatal(err)
		}
	}
}
