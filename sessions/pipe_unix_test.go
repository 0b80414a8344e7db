//go:build unix

package sessions_test

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/hooktui/hooktui/sessions"
)

func TestANamedPipeIsRefusedWithoutWaiting(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.jsonl")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Skip(err)
	}
	if _, err := sessions.Open(path, sessions.Options{}); err == nil || !strings.Contains(err.Error(), "named pipe") {
		t.Errorf("got %v", err)
	}
}
