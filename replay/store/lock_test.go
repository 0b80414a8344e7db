package store

import (
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestALockIsHeldUntilItIsClosed(t *testing.T) {
	path := filepath.Join(t.TempDir(), lockName)
	held, err := lock(path, lockWait)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := lock(path, 20*time.Millisecond); err == nil || !strings.Contains(err.Error(), "holds the lock") {
		t.Errorf("a second lock gave %v", err)
	}
	held.Close()
	held, err = lock(path, lockWait)
	if err != nil {
		t.Fatalf("the attempt that timed out kept the lock: %v", err)
	}
	held.Close()
}
