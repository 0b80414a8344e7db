package cli

import (
	"io"
	"os"
	"testing"
)

func BenchmarkReplay(b *testing.B) { benchmark(b, "replay") }

func BenchmarkScan(b *testing.B) { benchmark(b, "scan") }

// benchmark is for profiles. HOOKTUI_TRANSCRIPT names a large session, and HOOKTUI_HOOKS the hooks.
func benchmark(b *testing.B, command string) {
	transcript, hooks := os.Getenv("HOOKTUI_TRANSCRIPT"), os.Getenv("HOOKTUI_HOOKS")
	if transcript == "" || hooks == "" {
		b.Skip("HOOKTUI_TRANSCRIPT and HOOKTUI_HOOKS are not set")
	}
	for b.Loop() {
		root := rootCommand()
		root.SetArgs([]string{command, transcript, "--hooks", hooks, "--format", "json"})
		root.SetOut(io.Discard)
		root.SetErr(io.Discard)
		if err := root.Execute(); err != nil {
			b.Fatal(err)
		}
	}
}
